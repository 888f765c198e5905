/* However the model is tabulated and the grid is walked, the results are those of cosh_estimate. */
#include "explorer/sweep/engine/walk.h"
#include "explorer/sweep/verdict.h"
#include "model/random/hash.h"
#include "tests/support/sweeps.h"
#include "workloads/text/value.h"

/* `count` values around the default, or all of them. */
static void append_axis(GString *text, const CoshKey *key, int count)
{
    bool numeric = key->kind <= COSH_KIND_REAL;
    g_string_append_printf(text, "  %s: [", key->name);
    for (int i = 0; i < (numeric ? count : (int)key->max + 1); i++) {
        double value = CLAMP(MAX(key->default_value, 0.5) * pow(64, (i + 0.5) / count - 0.7), key->min, key->max);
        g_autofree char *typed = cosh_value_format(key, !numeric                      ? i
                                                        : key->kind == COSH_KIND_REAL ? value
                                                                                      : ceil(value));
        g_string_append_printf(text, "%s%s", i ? ", " : "", typed);
    }
    g_string_append(text, "]\n");
}

static CoshSweep *read_sweep(const GString *text)
{
    test_write_sweep("%s", text->str);
    CoshSweep *sweep = cosh_sweep_read("sweep.yaml", &(CoshOptions){0}, NULL);
    REQUIRE(sweep);
    return sweep;
}

static bool same_bits(const CoshResult *a, const CoshResult *b)
{
    bool same = a->reason == b->reason;
    for (size_t i = 0; !a->reason && i < COSH_FIGURE_COUNT; i++)
        same &= a->figures[i] == b->figures[i];
    return same &&
           (a->reason || (a->mode == b->mode && a->bottleneck == b->bottleneck && a->extrapolated == b->extrapolated));
}

TEST(points_in_any_order_and_tables_of_any_size)
{
    for (int count = 2; count <= 2000; count *= 10) {
        g_autoptr(GString) text = g_string_new("search: random\nbudget: 3000\naxes:\n");
        g_string_append(text, count == 20 ? "  hidden_dim: [16, 64]\n" : "");
        for (size_t key = 0; key < cosh_design_keys.count; key++)
            append_axis(text, &cosh_design_keys.keys[key], count);
        g_autoptr(CoshSweep) sweep = read_sweep(text);
        g_autoptr(CoshStudy) study = cosh_study_new(sweep, NULL);
        g_autoptr(CoshTermLayout) layout = cosh_term_layout_new(study);
        g_autoptr(CoshSearch) search = cosh_search_new(&sweep->space, sweep->search, sweep->point_count, 1, NULL);
        g_autoptr(CoshEvaluator) evaluator = cosh_evaluator_new(layout, search, NULL);
        size_t wrong = 0, built = 0;
        for (uint64_t first = 0; first + 5 < sweep->point_count; first += evaluator->batch.count) {
            cosh_evaluator_take(evaluator, (const uint64_t[]){first, first + 1, first + 2, first + 3, first + 4}, 5);
            for (size_t lane = 0; lane < evaluator->batch.count; lane++) {
                CoshResult tabulated, direct;
                cosh_evaluator_results(evaluator, lane, &tabulated);
                cosh_study_estimate(study, &evaluator->batch.points[lane], &direct);
                wrong += !same_bits(&tabulated, &direct);
                built += !direct.reason;
            }
        }
        CHECK_THAT(wrong == 0 && built > 100, "%zu of %zu wrong with %d values", wrong, built, count);
    }
}

/* A tally of the grid in which each design went through cosh_estimate alone. */
static CoshTally *tally_one_by_one(const CoshStudy *study)
{
    const CoshSweep *sweep = study->sweep;
    CoshTally *tally = cosh_tally_new(sweep);
    g_autofree CoshLanes *lanes = g_new0(CoshLanes, 2);
    CoshBatch batch = {.count = 1, .workloads = lanes};
    for (; batch.numbers[0] < sweep->point_count; batch.numbers[0]++) {
        CoshResult results[2];
        cosh_space_decode(&sweep->space, 0, sweep->space.axis_count, batch.numbers[0], batch.points);
        cosh_study_estimate(study, batch.points, results);
        for (size_t i = 0; i < sweep->workload_count; i++) {
            CoshBrief brief = cosh_brief_of(&results[i]);
            cosh_lanes_set(&lanes[i], 0, &brief);
        }
        cosh_tally_batch(tally, &batch, NULL);
    }
    return tally;
}

static GString *bytes_of(CoshTally *tally)
{
    REQUIRE(cosh_front_settle(tally->front, NULL));
    tally->counts.miss_excess = 0;
    tally->counts.miss_number = 0;
    GString *bytes = g_string_new(NULL);
    cosh_tally_write(tally, bytes);
    return bytes;
}

TEST(grids_of_any_shape)
{
    for (uint64_t seed = 0; seed < 16; seed++) {
        g_autoptr(GString) text = g_string_new(seed % 3 ? "" : "workloads: [tiny.yaml, other.yaml]\n");
        test_write("other.yaml", "vertices: 50\nsnapshots: 3\n");
        g_string_append(text, "constraints: {area_mm2: {max: 60}, power_w: {min: 1}}\naxes:\n");
        g_string_append(text, seed % 4 ? "" : "  stages: [all, aggregation]\n");
        int size = 1;
        for (uint64_t i = 0; size < (seed % 8 == 7 ? 30000 : 1000); i++) {
            const CoshKey *key = &cosh_design_keys.keys[cosh_hash(seed, i) % cosh_design_keys.count];
            int count = 1 + (int)(cosh_hash(i, seed) % (i == 0 && seed % 2 ? 200 : 6));
            if (strstr(text->str, key->name))
                continue;
            append_axis(text, key, count);
            size *= key->kind <= COSH_KIND_REAL ? count : (int)key->max + 1;
        }
        g_autoptr(CoshSweep) sweep = read_sweep(text);
        g_autoptr(CoshStudy) study = cosh_study_new(sweep, NULL);
        g_autoptr(CoshTermLayout) layout = cosh_term_layout_new(study);
        g_autoptr(CoshEvaluator) evaluator = cosh_evaluator_new(layout, NULL, NULL);
        g_autoptr(CoshTally) walked = cosh_tally_new(sweep), direct = tally_one_by_one(study);
        for (uint64_t box = 0; box < cosh_box_count(layout); box++) {
            g_autoptr(CoshSieve) sieve = cosh_sieve_new(cosh_front_rows(walked->front), COSH_FINEST_SIEVE);
            cosh_walk_box(layout, box, evaluator, walked, sieve);
        }
        g_autoptr(GString) found = bytes_of(walked), expected = bytes_of(direct);
        CHECK_THAT(g_string_equal(found, expected), "%s", text->str);
    }
}
