/* The graph is read target by target, once. The per-snapshot dataflows visit it snapshot by snapshot, so each snapshot
 * has a lane that collects its visits, and the lanes are replayed in order at the end of the layer. */
#include "model/analytic/profile/profile.h"

#include "model/analytic/hbm_times.h"

#define HEADER_WORDS 2 /* before the references of a visit in a lane: their number, and its level */

/* Consecutive visits of one dataflow. */
typedef struct {
    CoshRecentVisits recent;
    uint64_t last_access;    /* of the lists */
    uint32_t *first, *visit; /* its references: where they begin, and the header of the next visit */
} Lane;

typedef struct {
    CoshProfile *profile;
    CoshVersions *versions;
    CoshNeighbourhood *target;
    bool *projected;
    CoshReuseMeter *meters[COSH_DATAFLOWS];
    uint32_t *references[COSH_DATAFLOWS];
    CoshLevels snapshot, race, kept[COSH_RATE_BANDS], fallen[COSH_RATE_BANDS];

    Lane flag_lane, fallen_lane, snapshot_lanes[COSH_MAX_WINDOW], race_lanes[COSH_MAX_WINDOW];
    CoshReferenceCursors cursors;
    CoshTargetVisits visits;
} Reader;

static void reader_free(Reader *reader)
{
    for (int dataflow = 0; dataflow < COSH_DATAFLOWS; dataflow++) {
        cosh_reuse_meter_free(reader->meters[dataflow]);
        g_free(reader->references[dataflow]);
    }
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

static uint64_t lane_words(const CoshGraph *graph, const CoshWindow *window, uint32_t snapshot)
{
    uint64_t edges = graph->edges_per_snapshot[window->first_snapshot + snapshot];
    return edges + (1 + HEADER_WORDS) * MIN(edges, window->target_count) + HEADER_WORDS;
}

static Reader *reader_new(const CoshWorkload *workload, GError **error)
{
    const CoshGraph *graph = workload->graph;
    uint64_t layers = (uint64_t)workload->network.layers, references = 0, most_words = 0;
    for (uint32_t window = 0; window < graph->window_count; window++) {
        uint64_t words = 0;
        for (uint32_t snapshot = 0; snapshot < graph->windows[window].snapshot_count; snapshot++)
            words += lane_words(graph, &graph->windows[window], snapshot);
        most_words = MAX(most_words, words);
        references += layers * (workload->traversals[window].edges_total + workload->traversals[window].lists);
    }
    g_autoptr(Reader) reader = g_new0(Reader, 1);
    reader->projected = g_new0(bool, layers * graph->vertex_type_count);
    bool built = (reader->versions = cosh_versions_new(workload, error)) &&
                 (reader->target = cosh_neighbourhood_new(reader->versions, error));
    for (int dataflow = 0; built && dataflow < COSH_DATAFLOWS; dataflow++) {
        /* FLAG's visits are measured as they come. */
        uint64_t words = dataflow == COSH_DATAFLOW_FLAG ? workload->most_edges + COSH_MAX_WINDOW : most_words;
        built = (reader->meters[dataflow] = cosh_reuse_meter_new(workload, references, error)) &&
                (reader->references[dataflow] = cosh_try_array(words, sizeof(uint32_t), error));
    }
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

/* Ends the visit whose references reach up to *cursor, and makes room for the next one's header. */
static void end_visit(Lane *lane, uint32_t **cursor, CoshLevels *levels, uint32_t layer, const CoshVisits *visit)
{
    uint32_t level = cosh_level_of(&lane->recent, layer, visit->partials);
    cosh_levels_add(levels, level, visit);
    if (visit->partials == 0)
        return;
    lane->visit[0] = (uint32_t)(*cursor - lane->visit - HEADER_WORDS);
    lane->visit[1] = level;
    lane->visit = *cursor;
    *cursor += HEADER_WORDS;
}

/* Reads the loaded target, which has this index in the window, and gives its work. */
static CoshRateWork read_target(Reader *reader, uint32_t index)
{
    CoshTargetVisits *visits = &reader->visits;
    uint32_t *flag_references = reader->cursors.flag = reader->references[COSH_DATAFLOW_FLAG];
    cosh_count_visits(reader->target, visits, &reader->cursors);
    cosh_dense_profile_add_target(&reader->profile->dense, reader->target);

    double rate = cosh_target_change_rate(reader->versions->window, index);
    uint32_t band = cosh_rate_band(cosh_rate_step(rate)), layer = reader->versions->layer;
    uint32_t level = cosh_level_of(&reader->flag_lane.recent, layer, visits->flag.partials);
    uint64_t word = reader->versions->traversal->first_word[index];
    read_lists(&reader->flag_lane, word, &visits->flag);
    cosh_levels_add(&reader->kept[band], level, &visits->flag);
    cosh_reuse_meter_visit(reader->meters[COSH_DATAFLOW_FLAG], level, flag_references,
                           (uint32_t)(reader->cursors.flag - flag_references), reader->cursors.flag);

    CoshRateWork work = {visits->flag.partials, visits->flag.filtered_ids, -visits->flag.results};
    for (CoshSnapshotMask left = reader->target->live; left; left &= left - 1) {
        uint32_t t = cosh_mask_first(left);
        CoshVisits *snapshot = &visits->snapshot[t], *race = &visits->race[t];
        work.saved_results += snapshot->results;

        /* A target that falls back is filtered, and its visits follow one another. */
        snapshot->filtered_ids = snapshot->partials;
        snapshot->filtered = 1;
        read_lists(&reader->fallen_lane, word, snapshot);
        cosh_levels_add(&reader->fallen[band], level, snapshot);

        snapshot->filtered = snapshot->filtered_ids = snapshot->repeats = 0;
        read_lists(&reader->snapshot_lanes[t], word, snapshot);
        end_visit(&reader->snapshot_lanes[t], &reader->cursors.snapshot[t], &reader->snapshot, layer, snapshot);

        word += (uint64_t)snapshot->list_words;
        read_lists(&reader->race_lanes[t], word - (uint64_t)race->list_words, race);
        end_visit(&reader->race_lanes[t], &reader->cursors.race[t], &reader->race, layer, race);
    }
    cosh_rates_add(&reader->profile->target_rates, rate, &work);
    return work;
}

static void open_lanes(const CoshVersions *versions, uint32_t *references, Lane *lanes, uint32_t **cursors)
{
    for (uint32_t t = 0; t < versions->window->snapshot_count; t++) {
        lanes[t] = (Lane){.last_access = UINT64_MAX, .first = references, .visit = references};
        cursors[t] = references + HEADER_WORDS;
        references += lane_words(versions->workload->graph, versions->window, t);
    }
}

static void replay_lanes(const Lane *lanes, uint32_t count, CoshReuseMeter *meter)
{
    for (const Lane *lane = lanes; lane < lanes + count; lane++)
        for (const uint32_t *visit = lane->first; visit < lane->visit; visit += HEADER_WORDS + visit[0])
            cosh_reuse_meter_visit(meter, visit[1], visit + HEADER_WORDS, visit[0], lane->visit);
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
    for (int dataflow = 0; dataflow < COSH_DATAFLOWS; dataflow++)
        cosh_reuse_meter_project(reader->meters[dataflow], versions->first_vector, versions->end_vector);

    reader->flag_lane = reader->fallen_lane = (Lane){.last_access = UINT64_MAX};
    open_lanes(versions, reader->references[COSH_DATAFLOW_SNAPSHOT], reader->snapshot_lanes, reader->cursors.snapshot);
    open_lanes(versions, reader->references[COSH_DATAFLOW_RACE], reader->race_lanes, reader->cursors.race);
    for (uint32_t position = 0; position < window->target_count; position++) {
        const uint32_t *order = versions->traversal->order + position;
        cosh_neighbourhood_load_first(reader->target, order, window->target_count - position, versions->snapshots);
        CoshRateWork work = read_target(reader, *order);
        cosh_rates_add(&profile->window_rates, versions->traversal->change_rate, &work);
    }
    replay_lanes(reader->snapshot_lanes, window->snapshot_count, reader->meters[COSH_DATAFLOW_SNAPSHOT]);
    replay_lanes(reader->race_lanes, window->snapshot_count, reader->meters[COSH_DATAFLOW_RACE]);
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
    cosh_reuse_meter_read(reader->meters[dataflow], stratum_of, stream->reuse);
}

static void finish(Reader *reader)
{
    CoshProfile *profile = reader->profile;
    uint8_t stratum_of[COSH_LEVELS];
    finish_stream(reader, COSH_DATAFLOW_SNAPSHOT, &reader->snapshot, 1, stratum_of);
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

CoshProfile *cosh_profile_new(const CoshWorkload *workload, GError **error)
{
    g_autoptr(Reader) reader = reader_new(workload, error);
    if (!reader)
        return NULL;
    reader->profile = g_atomic_rc_box_new0(CoshProfile);
    while (cosh_versions_advance(reader->versions))
        read_layer(reader);
    finish(reader);
    return reader->profile;
}
