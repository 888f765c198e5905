/* The graph is read target by target, once, for all the dataflows. */
#include "model/analytic/profile/profile.h"

#include "model/analytic/hbm_times.h"
#include "model/analytic/profile/references.h"

/* Consecutive visits of one dataflow. */
typedef struct {
    CoshRecentVisits recent;
    bool later;           /* in a later layer or, under RACE, snapshot */
    uint64_t last_access; /* of the lists */
} Lane;

typedef struct {
    CoshProfile *profile;
    CoshVersions *versions;
    CoshNeighbourhood *target;
    bool *projected;
    CoshReferences *references;
    CoshLevels snapshot, race, kept[COSH_RATE_BANDS], fallen[COSH_RATE_BANDS];

    Lane flag_lane, fallen_lane, snapshot_lanes[COSH_MAX_WINDOW], race_lanes[COSH_MAX_WINDOW];
    CoshReferenceCursors *cursors;
    CoshTargetVisits visits;
} Reader;

static void reader_free(Reader *reader)
{
    cosh_references_free(reader->references);
    for (int band = 0; band < COSH_RATE_BANDS; band++) {
        cosh_levels_clear(&reader->kept[band]);
        cosh_levels_clear(&reader->fallen[band]);
    }
    cosh_levels_clear(&reader->snapshot);
    cosh_levels_clear(&reader->race);
    g_free(reader->projected);
    cosh_neighbourhood_free(reader->target);
    cosh_versions_free(reader->versions);
    g_free(reader);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

static Reader *reader_new(const CoshWorkload *workload, GError **error)
{
    g_autoptr(Reader) reader = g_new0(Reader, 1);
    reader->projected = g_new0(bool, (size_t)workload->network.layers * workload->graph->vertex_type_count);
    bool built = (reader->versions = cosh_versions_new(workload, error)) &&
                 (reader->target = cosh_neighbourhood_new(reader->versions, error)) &&
                 (reader->references = cosh_references_new(workload, error));
    return built ? g_steal_pointer(&reader) : NULL;
}

/* An access that the visit before has just asked for is not repeated. */
static void read_lists(Lane *lane, uint64_t first_word, CoshVisits *visit)
{
    const uint64_t access_words = COSH_ACCESS_BYTES / COSH_ID_BYTES;
    uint64_t first = first_word / access_words, last = (first_word + (uint64_t)visit->list_words - 1) / access_words;
    uint64_t first_row = first / COSH_ROW_ACCESSES, last_row = last / COSH_ROW_ACCESSES;
    visit->list_accesses = (double)(last - first + (first != lane->last_access));
    visit->list_rows = (double)(last_row - first_row + (first_row != lane->last_access / COSH_ROW_ACCESSES));
    lane->last_access = last;
}

/* Gives the visit's level. */
static uint32_t add_visit(Lane *lane, uint64_t first_word, CoshVisits *visit, CoshLevels *levels)
{
    read_lists(lane, first_word, visit);
    uint32_t level = cosh_level_of(&lane->recent, lane->later, visit->partials);
    cosh_levels_add(levels, level, visit);
    return level;
}

/* Reads the loaded target, which has this index in the window, and gives its work. */
static CoshRateWork read_target(Reader *reader, uint32_t index)
{
    CoshTargetVisits *visits = &reader->visits;
    cosh_count_visits(reader->target, visits, reader->cursors);
    cosh_dense_profile_add_target(&reader->profile->dense, reader->target);

    double rate = cosh_target_change_rate(reader->versions->window, index);
    uint32_t band = cosh_rate_band(cosh_rate_step(rate));
    uint64_t word = reader->versions->traversal->first_word[index];
    uint32_t level = add_visit(&reader->flag_lane, word, &visits->flag, &reader->kept[band]);
    cosh_references_end_flag_visit(reader->references, level);

    bool whole = reader->profile->scope == COSH_PROFILE_WHOLE;
    CoshRateWork work = {visits->flag.partials, visits->flag.filtered_ids, -visits->flag.results};
    for (CoshSnapshotMask left = reader->target->live; left; left &= left - 1) {
        uint32_t t = cosh_mask_first(left);
        CoshVisits *snapshot = &visits->snapshot[t], *race = &visits->race[t];
        work.saved_results += snapshot->results;

        if (whole) {
            /* A target that falls back is filtered, and its visits follow one another. */
            snapshot->filtered_ids = snapshot->partials;
            snapshot->filtered = 1;
            read_lists(&reader->fallen_lane, word, snapshot);
            cosh_levels_add(&reader->fallen[band], level, snapshot);
        }

        snapshot->filtered = snapshot->filtered_ids = snapshot->repeats = 0;
        uint32_t snapshot_level = add_visit(&reader->snapshot_lanes[t], word, snapshot, &reader->snapshot);
        word += (uint64_t)snapshot->list_words;
        uint32_t race_level =
            whole ? add_visit(&reader->race_lanes[t], word - (uint64_t)race->list_words, race, &reader->race) : 0;
        cosh_references_end_snapshot_visits(reader->references, t, snapshot_level, race_level);
    }
    cosh_rates_add(&reader->profile->target_rates, rate, &work);
    return work;
}

/* Where little changes, the tasks in flight span whole snapshots. So a later one starts as if it followed visits like
 * the window's mean, of which those that change are the longer ones. */
static Lane later_race_lane(const CoshTraversal *traversal)
{
    const double changed_over_mean = 3, least_changed_share = 0.02;
    double edges = per((double)traversal->edges_total, (double)traversal->lists);
    double changed_share = CLAMP(traversal->change_rate * edges, least_changed_share, 1);
    CoshRecentVisits recent = {COSH_RECENT_TASKS * changed_over_mean * edges, COSH_RECENT_TASKS / changed_share};
    return (Lane){.recent = recent, .later = true, .last_access = UINT64_MAX};
}

static void read_layer(Reader *reader)
{
    const CoshVersions *versions = reader->versions;
    const CoshWindow *window = versions->window;
    CoshProfile *profile = reader->profile;
    profile->aggregate_phases += window->target_count > 0;
    double vectors = (double)MAX(versions->end_vector - versions->first_vector, versions->traversal->vertex_count);
    profile->largest_phase_vectors = MAX(profile->largest_phase_vectors, vectors);
    cosh_dense_profile_add_layer(&profile->dense, versions, reader->projected);

    reader->flag_lane = reader->fallen_lane = (Lane){.later = versions->layer > 0, .last_access = UINT64_MAX};
    for (uint32_t t = 0; t < window->snapshot_count; t++) {
        reader->snapshot_lanes[t] = reader->flag_lane;
        reader->race_lanes[t] = t > 0 ? later_race_lane(versions->traversal) : reader->flag_lane;
    }
    reader->cursors = cosh_references_begin_layer(reader->references, versions);
    for (uint32_t position = 0; position < window->target_count; position++) {
        const uint32_t *order = versions->traversal->order + position;
        cosh_neighbourhood_load_first(reader->target, order, window->target_count - position, versions->snapshots);
        CoshRateWork work = read_target(reader, *order);
        cosh_rates_add(&profile->window_rates, versions->traversal->change_rate, &work);
    }
    cosh_references_end_layer(reader->references, versions, profile->scope);
}

static void finish_stream(Reader *reader, CoshDataflow dataflow, const CoshLevels *parts, size_t count,
                          uint8_t stratum_of[COSH_LEVELS])
{
    CoshStream *stream = &reader->profile->streams[dataflow];
    cosh_choose_strata(parts, count, stratum_of);
    for (size_t i = 0; i < count; i++)
        cosh_histogram_add(&stream->visits, &parts[i], stratum_of);
    for (uint32_t stratum = 0; stratum < COSH_STRATA; stratum++)
        for (uint32_t size = 0; size < COSH_SIZE_CLASSES; size++)
            stream->partials += stream->visits.cells[stratum][size].partials;
    cosh_reuse_meter_read(cosh_references_meter(reader->references, dataflow), stratum_of, stream->reuse);
}

static void finish(Reader *reader)
{
    CoshProfile *profile = reader->profile;
    uint8_t stratum_of[COSH_LEVELS];
    finish_stream(reader, COSH_DATAFLOW_SNAPSHOT, &reader->snapshot, 1, stratum_of);
    if (profile->scope == COSH_PROFILE_WHOLE)
        finish_stream(reader, COSH_DATAFLOW_RACE, &reader->race, 1, stratum_of);
    finish_stream(reader, COSH_DATAFLOW_FLAG, reader->kept, COSH_RATE_BANDS, stratum_of);
    for (uint32_t band = 0, back = COSH_RATE_BANDS - 1; band < COSH_RATE_BANDS; band++, back--) {
        profile->kept[band + 1] = profile->kept[band];
        cosh_histogram_add(&profile->kept[band + 1], &reader->kept[band], stratum_of);
        profile->fallen[back] = profile->fallen[back + 1];
        cosh_histogram_add(&profile->fallen[back], &reader->fallen[back], stratum_of);
    }
    cosh_rates_sum(&profile->window_rates);
    cosh_rates_sum(&profile->target_rates);
}

CoshProfile *cosh_profile_new(const CoshWorkload *workload, CoshProfileScope scope, GError **error)
{
    g_autoptr(Reader) reader = reader_new(workload, error);
    if (!reader)
        return NULL;
    reader->profile = g_atomic_rc_box_new0(CoshProfile);
    reader->profile->scope = scope;
    while (cosh_versions_advance(reader->versions))
        read_layer(reader);
    finish(reader);
    return reader->profile;
}
