/* The per-snapshot dataflows visit the graph snapshot by snapshot, so each snapshot has a lane that collects its
 * visits, and the lanes are replayed in order at the end of the layer. RACE mostly reads all that such a visit reads or
 * nothing, so its own lanes hold only the visits that differ. FLAG's lane is short: it lets the meter look ahead. */
#include "model/analytic/profile/references.h"

#define FLAG_LANE_WORDS 4096

/* What RACE reads of a per-snapshot visit. A part is the next visit in its own lane. */
enum { RACE_NONE, RACE_PART, RACE_SAME };

/* A lane is a row of these. */
typedef struct {
    uint32_t count;
    uint8_t level;
    uint8_t race, race_level; /* in a snapshot's lane */
    uint32_t vectors[];
} Visit;

#define HEADER_WORDS (sizeof(Visit) / sizeof(uint32_t))

typedef struct {
    Visit *first, *open;
} Lane;

struct CoshReferences {
    CoshReuseMeter *meters[COSH_DATAFLOWS];
    uint32_t *words[COSH_DATAFLOWS];
    Lane flag, snapshot[COSH_MAX_WINDOW], race[COSH_MAX_WINDOW];
    CoshReferenceCursors cursors;
};

static uint64_t lane_words(const CoshGraph *graph, const CoshWindow *window, uint32_t snapshot)
{
    uint64_t edges = graph->edges_per_snapshot[window->first_snapshot + snapshot];
    return edges + (1 + HEADER_WORDS) * MIN(edges, window->target_count) + HEADER_WORDS;
}

CoshReferences *cosh_references_new(const CoshWorkload *workload, GError **error)
{
    const CoshGraph *graph = workload->graph;
    uint64_t count = 0, most_words = 0;
    for (uint32_t window = 0; window < graph->window_count; window++) {
        uint64_t words = 0;
        for (uint32_t snapshot = 0; snapshot < graph->windows[window].snapshot_count; snapshot++)
            words += lane_words(graph, &graph->windows[window], snapshot);
        most_words = MAX(most_words, words);
        count += workload->traversals[window].edges_total + workload->traversals[window].lists;
    }
    uint64_t flag_words = FLAG_LANE_WORDS + workload->most_edges + COSH_MAX_WINDOW + 2 * HEADER_WORDS;
    g_autoptr(CoshReferences) references = g_new0(CoshReferences, 1);
    uint32_t **words = references->words;
    /* RACE's lanes are seldom filled, and on huge pages each would take one of those all the same. */
    bool built = (words[COSH_DATAFLOW_FLAG] = cosh_try_array(flag_words, sizeof(uint32_t), error)) &&
                 (words[COSH_DATAFLOW_SNAPSHOT] = cosh_try_array(most_words, sizeof(uint32_t), error)) &&
                 (words[COSH_DATAFLOW_RACE] = cosh_try_resize(NULL, most_words, sizeof(uint32_t), error));
    for (int dataflow = 0; built && dataflow < COSH_DATAFLOWS; dataflow++)
        built = (references->meters[dataflow] =
                     cosh_reuse_meter_new(workload, (uint64_t)workload->network.layers * count, error));
    return built ? g_steal_pointer(&references) : NULL;
}

void cosh_references_free(CoshReferences *references)
{
    for (int dataflow = 0; references && dataflow < COSH_DATAFLOWS; dataflow++) {
        cosh_reuse_meter_free(references->meters[dataflow]);
        g_free(references->words[dataflow]);
    }
    g_free(references);
}

/* Gives its cursor. */
static uint32_t *open_lane(Lane *lane, uint32_t *words)
{
    lane->first = lane->open = (Visit *)words;
    return lane->open->vectors;
}

static void end_visit(Lane *lane, uint32_t **cursor, uint32_t level)
{
    *lane->open = (Visit){.count = (uint32_t)(*cursor - lane->open->vectors), .level = (uint8_t)level};
    lane->open = (Visit *)*cursor;
    *cursor = lane->open->vectors;
}

static const Visit *next_visit(const Visit *visit)
{
    return (const Visit *)(visit->vectors + visit->count);
}

static void replay(const Lane *lane, CoshReuseMeter *meter)
{
    for (const Visit *visit = lane->first; visit < lane->open; visit = next_visit(visit))
        cosh_reuse_meter_visit(meter, visit->level, visit->vectors, visit->count, (const uint32_t *)lane->open);
}

static void replay_race(const Lane *lane, const Lane *own_lane, CoshReuseMeter *meter)
{
    const Visit *own = own_lane->first;
    for (const Visit *visit = lane->first; visit < lane->open; visit = next_visit(visit)) {
        if (visit->race == RACE_SAME) {
            cosh_reuse_meter_visit(meter, visit->race_level, visit->vectors, visit->count,
                                   (const uint32_t *)lane->open);
        } else if (visit->race == RACE_PART) {
            cosh_reuse_meter_visit(meter, own->level, own->vectors, own->count, (const uint32_t *)own_lane->open);
            own = next_visit(own);
        }
    }
}

CoshReferenceCursors *cosh_references_begin_layer(CoshReferences *references, const CoshVersions *versions)
{
    for (int dataflow = 0; dataflow < COSH_DATAFLOWS; dataflow++)
        cosh_reuse_meter_project(references->meters[dataflow], versions->first_vector, versions->end_vector);
    CoshReferenceCursors *cursors = &references->cursors;
    cursors->flag = open_lane(&references->flag, references->words[COSH_DATAFLOW_FLAG]);
    uint64_t offset = 0;
    for (uint32_t t = 0; t < versions->window->snapshot_count; t++) {
        cursors->snapshot[t] = open_lane(&references->snapshot[t], references->words[COSH_DATAFLOW_SNAPSHOT] + offset);
        cursors->race[t] = open_lane(&references->race[t], references->words[COSH_DATAFLOW_RACE] + offset);
        offset += lane_words(versions->workload->graph, versions->window, t);
    }
    return cursors;
}

void cosh_references_end_flag_visit(CoshReferences *references, uint32_t level)
{
    uint32_t **cursor = &references->cursors.flag, *words = references->words[COSH_DATAFLOW_FLAG];
    end_visit(&references->flag, cursor, level);
    if (*cursor - words > FLAG_LANE_WORDS) {
        replay(&references->flag, references->meters[COSH_DATAFLOW_FLAG]);
        *cursor = open_lane(&references->flag, words);
    }
}

void cosh_references_end_snapshot_visits(CoshReferences *references, uint32_t snapshot, uint32_t level,
                                         uint32_t race_level)
{
    Visit *visit = references->snapshot[snapshot].open;
    end_visit(&references->snapshot[snapshot], &references->cursors.snapshot[snapshot], level);
    Lane *race = &references->race[snapshot];
    uint32_t **cursor = &references->cursors.race[snapshot];
    ptrdiff_t count = *cursor - race->open->vectors;
    visit->race = count == visit->count ? RACE_SAME : count ? RACE_PART : RACE_NONE;
    visit->race_level = (uint8_t)race_level;
    if (visit->race == RACE_PART)
        end_visit(race, cursor, race_level);
    else
        *cursor = race->open->vectors;
}

void cosh_references_end_layer(CoshReferences *references, const CoshVersions *versions, CoshProfileScope scope)
{
    replay(&references->flag, references->meters[COSH_DATAFLOW_FLAG]);
    for (uint32_t t = 0; t < versions->window->snapshot_count; t++)
        replay(&references->snapshot[t], references->meters[COSH_DATAFLOW_SNAPSHOT]);
    for (uint32_t t = 0; scope == COSH_PROFILE_WHOLE && t < versions->window->snapshot_count; t++)
        replay_race(&references->snapshot[t], &references->race[t], references->meters[COSH_DATAFLOW_RACE]);
}

const CoshReuseMeter *cosh_references_meter(const CoshReferences *references, CoshDataflow dataflow)
{
    return references->meters[dataflow];
}
