#include "tests/support/sweeps.h"

#define SPACE                                                                                                          \
    "verify: 0\nkeep_points: 0\nconstraints: {area_mm2: {max: 45}}\naxes:\n  fp_macs: {from: 256, to: 8192, factor: "  \
    "2}\n"                                                                                                             \
    "  fa_count: [1, 2, 3, 4, 8, 16]\n  pa_macs: {from: 8, to: 256, factor: 2}\n  fgp_simd_units: [1, 2, 4, 8, 16]\n"  \
    "  agg_buffer_bytes: {from: 16KiB, to: 4MiB, factor: 4}\n  feature_buffer_bytes: {from: 16KiB, to: 4MiB, factor: " \
    "4}\n"                                                                                                             \
    "  hbm_channels: [1, 2, 4, 8, 16]\n  fallback_scope: [window, vertex, off]\n"

enum { BUDGET = 6 * 6 * 6 * 5 * 5 * 5 * 5 * 3 / 50 };

typedef struct {
    double latency_s, area_mm2, energy_j;
} Objectives;

static GArray *read_front(void)
{
    g_autoptr(json_t) rows = test_read_rows("out/pareto.csv");
    GArray *front = g_array_new(FALSE, FALSE, sizeof(Objectives));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        Objectives point = {test_number(row, "latency_s"), test_number(row, "area_mm2"), test_number(row, "energy_j")};
        CHECK(point.area_mm2 <= 45);
        g_array_append_val(front, point);
    }
    return front;
}

/* The mean, over true points, of the smallest worst-objective ratio of a found point to it, less 1. */
static double distance_of(const char *search, int seed, const GArray *truth)
{
    g_autoptr(json_t) summary = test_sweep(SPACE "search: %s\nbudget: %d\nseed: %d", search, BUDGET, seed);
    CHECK_EQUAL(test_number(summary, "points_evaluated"), BUDGET);
    g_autoptr(GArray) found = read_front();
    double sum = 0;
    for (guint i = 0; i < truth->len; i++) {
        double least = INFINITY;
        for (guint j = 0; j < found->len; j++) {
            Objectives a = g_array_index(found, Objectives, j), b = g_array_index(truth, Objectives, i);
            least =
                fmin(least, fmax(a.latency_s / b.latency_s, fmax(a.area_mm2 / b.area_mm2, a.energy_j / b.energy_j)));
        }
        sum += least - 1;
    }
    return sum / truth->len;
}

TEST(evolve_nears_the_true_front_on_two_percent_of_the_grid_and_beats_random)
{
    json_decref(test_sweep(SPACE));
    g_autoptr(GArray) truth = read_front();
    for (int seed = 1; seed <= 3; seed++) {
        double evolved = distance_of("evolve", seed, truth), random = distance_of("random", seed, truth);
        CHECK_THAT(evolved < 0.01 && evolved < random, "evolve is %g from the front and random %g", evolved, random);
    }
}

TEST(the_hypervolume_grows_to_that_of_the_front)
{
    g_autoptr(json_t) summary = test_sweep(SPACE "search: sobol\nbudget: 3000");
    json_t *history = json_object_get(summary, "hypervolume_history"), *step = NULL;
    double evaluations = 0, volume = 0;
    size_t i = 0;
    json_array_foreach (history, i, step) {
        CHECK(test_number(step, "evaluations") > evaluations &&
              test_number(step, "hypervolume") >= volume * (1 - 1e-12));
        evaluations = test_number(step, "evaluations");
        volume = test_number(step, "hypervolume");
    }
    CHECK(evaluations == 3000 && volume == test_number(summary, "hypervolume"));
    CHECK(json_array_size(history) > 16 && test_number(json_array_get(history, 0), "hypervolume") < volume);
}

TEST(evolve_finds_its_way_into_a_tiny_feasible_region)
{
    /* One design in a million has so few MACs. */
    g_autoptr(json_t) least = test_sweep("verify: 0\nset: {fp_macs: 64, fa_count: 1, pa_macs: 1}");
    g_autoptr(json_t) summary =
        test_sweep("verify: 0\nsearch: evolve\nbudget: 2000\nconstraints: {mac_units: {max: %.0f}}\n"
                   "axes: {fp_macs: {from: 64, to: 6400, step: 64}, fa_count: {from: 1, to: 100}, "
                   "pa_macs: {from: 1, to: 100}}",
                   test_number(least, "knee.mac_units"));
    CHECK_EQUAL(test_number(summary, "points_feasible"), 1);
}
