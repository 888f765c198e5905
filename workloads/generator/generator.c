/* Plays the plan: at each snapshot some edges leave, then others join or come back. */
#include "workloads/generator/generator.h"

#include "model/random/hash.h"
#include "model/random/pcg32.h"
#include "workloads/generator/plan.h"
#include "workloads/generator/population.h"

#include <math.h>

/* Vertices seen grow as this power of the edges seen (Heaps' law); an assumption. */
#define ARRIVAL_EXPONENT 0.7

typedef struct {
    gsl_rng *rng;
    CoshPopulation *population;
    CoshPlan *plan;
    uint64_t seed;
    double return_share; /* of the joins that replace an edge, those that try an earlier one first */
    CoshSpan *spans;     /* one for each join; a present edge's lasts to the end until it leaves */
    uint32_t *present;   /* spans in the current snapshot */
    uint32_t *latest;    /* an open-addressing table from an edge to 1 + its latest span */
    uint32_t span_count, present_count, table_size;
} History;

static void history_clear(History *history)
{
    g_clear_pointer(&history->population, cosh_population_free);
    gsl_rng_free(history->rng);
    g_free(history->plan);
    g_free(history->spans);
    g_free(history->present);
    g_free(history->latest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(History, history_clear)

CoshGenerator cosh_generator_default(void)
{
    return (CoshGenerator){
#define GENERATOR_KEY(name, kind, initial, ...) .name = (initial),
#include "workloads/generator/generator_keys.def"
#undef GENERATOR_KEY
    };
}

/* Young edges leave sooner than old ones, and some targets are far more restless than others. */
static double fragility(const History *history, const CoshSpan *span, uint32_t snapshot)
{
    double restless = cosh_hash_unit(cosh_mix(history->seed + span->dst));
    return (0.05 + restless * restless) * (0.5 + 1.0 / (snapshot - span->first));
}

/* Selection sampling, weighted: one pass that removes exactly `leaves` edges. */
static void remove_edges(History *history, uint32_t snapshot, uint32_t leaves)
{
    if (!leaves)
        return;
    double weight_left = 0;
    for (uint32_t i = 0; i < history->present_count; i++)
        weight_left += fragility(history, &history->spans[history->present[i]], snapshot);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < history->present_count; i++) {
        CoshSpan *span = &history->spans[history->present[i]];
        double weight = fragility(history, span, snapshot);
        bool must_leave = leaves == history->present_count - i;
        if (must_leave || (leaves && gsl_rng_uniform(history->rng) * weight_left < leaves * weight)) {
            span->last = (uint16_t)(snapshot - 1);
            leaves--;
        } else {
            history->present[kept++] = history->present[i];
        }
        weight_left -= weight;
    }
    history->present_count = kept;
}

static uint32_t *find_latest(const History *history, CoshSpan edge)
{
    uint64_t hash = cosh_hash(edge.relation, (uint64_t)edge.src << 32 | edge.dst);
    uint32_t slot = (uint32_t)((hash >> 32) * history->table_size >> 32);
    for (; history->latest[slot]; slot = slot + 1 < history->table_size ? slot + 1 : 0) {
        const CoshSpan *span = &history->spans[history->latest[slot] - 1];
        if (span->src == edge.src && span->dst == edge.dst && span->relation == edge.relation)
            break;
    }
    return &history->latest[slot];
}

/* An edge of this snapshot or the one before cannot join: that would be no change. */
static bool try_join(History *history, CoshSpan edge, uint32_t snapshot)
{
    uint32_t *latest = find_latest(history, edge);
    if (edge.src == edge.dst || (*latest && history->spans[*latest - 1].last + 1U >= snapshot))
        return false;
    edge.first = (uint16_t)snapshot;
    edge.last = (uint16_t)(history->plan->snapshot_count - 1);
    history->present[history->present_count++] = history->span_count;
    history->spans[history->span_count++] = edge;
    *latest = history->span_count;
    return true;
}

/* Looks at a few of the first `earlier` spans for one that has ended. */
static bool try_return(History *history, uint32_t snapshot, uint32_t earlier)
{
    for (int attempt = 0; attempt < 8; attempt++) {
        CoshSpan span = history->spans[gsl_rng_uniform_int(history->rng, earlier)];
        if (span.last + 1U < snapshot)
            return try_join(history, span, snapshot);
    }
    return false;
}

static void add_edges(History *history, uint32_t snapshot, CoshPlanStep step)
{
    CoshPopulation *population = history->population;
    uint32_t earlier = history->span_count;
    double return_share = history->return_share * fmin(1, step.leaves / fmax(1, step.joins));
    cosh_population_admit(population,
                          pow((double)(earlier + step.joins) / history->plan->join_count, ARRIVAL_EXPONENT));
    for (uint32_t left = step.joins; left > 0; left--) {
        bool needed = cosh_population_needs(population, left);
        if (snapshot > 1 && !needed && gsl_rng_uniform(history->rng) < return_share &&
            try_return(history, snapshot, earlier))
            continue;
        CoshRankEdge edge;
        uint32_t attempt = 0;
        do
            edge = cosh_population_propose(population, attempt++, left);
        while (!try_join(history, cosh_population_span(population, edge), snapshot));
        cosh_population_accept(population, edge);
    }
}

static bool start_history(History *history, const CoshGenerator *generator, GError **error)
{
    history->rng = cosh_rng_new((uint64_t)generator->seed, 0);
    history->seed = cosh_mix((uint64_t)generator->seed);
    /* Links that flap come back often; events, which rarely outlast a snapshot, seldom repeat. */
    history->return_share = 0.02 + 0.6 * pow(1 - generator->churn, 4);
    history->population = cosh_population_new(generator, history->rng, error);
    if (!history->population)
        return false;
    history->plan = cosh_plan_new(generator, cosh_population_possible_edges(history->population), error);
    if (!history->plan)
        return false;
    history->table_size = 3 * history->plan->join_count;
    history->spans = cosh_try_array(history->plan->join_count, sizeof *history->spans, error);
    if (history->spans)
        history->present = cosh_try_array(history->plan->peak_edges, sizeof *history->present, error);
    if (history->present)
        history->latest = cosh_try_array(history->table_size, sizeof *history->latest, error);
    return history->latest != NULL;
}

CoshGraph *cosh_generate(const CoshGenerator *generator, GError **error)
{
    g_auto(History) history = {0};
    if (!start_history(&history, generator, error))
        return NULL;
    for (uint32_t t = 0; t < history.plan->snapshot_count; t++) {
        remove_edges(&history, t, history.plan->steps[t].leaves);
        add_edges(&history, t, history.plan->steps[t]);
    }
    g_clear_pointer(&history.present, g_free);
    g_clear_pointer(&history.latest, g_free);

    CoshGraphShape shape = cosh_population_shape(history.population);
    shape.snapshot_count = history.plan->snapshot_count;
    shape.window = generator->window ? (uint32_t)generator->window : COSH_MAX_WINDOW;
    return cosh_graph_new(&shape, history.spans, history.span_count, error);
}
