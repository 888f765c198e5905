/* Every file of sweeps/ runs as shipped, and results/ holds what it gives today. */
#include "tests/support/sweeps.h"
#include "workloads/generator/presets.h"

#define STALE "is out of date; run scripts/results"

/* The last digits may differ between C libraries. */
static bool same_field(const char *a, const char *b)
{
    double first = g_ascii_strtod(a, NULL), second = g_ascii_strtod(b, NULL);
    return g_str_equal(a, b) || (first != 0 && fabs(first - second) <= 1e-6 * fabs(first));
}

/* Whether the committed file starts with the fresh one's fields, and unless `prefix`, has no others. */
static bool is_current(const char *committed_path, const char *fresh_path, bool prefix)
{
    g_autofree char *committed_text = test_read(committed_path), *fresh_text = test_read(fresh_path);
    g_auto(GStrv) committed = g_strsplit_set(g_strchomp(committed_text), ",\n", -1);
    g_auto(GStrv) fresh = g_strsplit_set(g_strchomp(fresh_text), ",\n", -1);
    size_t i = 0;
    while (committed[i] && fresh[i] && same_field(committed[i], fresh[i]))
        i++;
    return !fresh[i] && (prefix || !committed[i]);
}

TEST(each_sweep_runs_and_gives_its_committed_designs)
{
    g_autoptr(GDir) sweeps = g_dir_open(test_source_path("sweeps"), 0, NULL);
    REQUIRE(sweeps);
    for (const char *file = NULL; (file = g_dir_read_name(sweeps));) {
        if (!g_str_has_suffix(file, ".yaml"))
            continue;
        g_autofree char *name = g_strndup(file, strlen(file) - strlen(".yaml"));
        g_autoptr(json_t) summary = test_run_json("cosh sweep '%s/%s' -o %s >/dev/null && cat %s/summary.json",
                                                  test_source_path("sweeps"), file, name, name);
        CHECK_THAT(json_is_object(json_object_get(summary, "recommended")), "%s recommends nothing", file);
        const char *kept = test_number(summary, "points_verified") > 0 ? "verified.csv" : "points.csv";
        g_autofree char *fresh = g_build_filename(name, kept, NULL),
                        *committed = g_build_filename("results/sweeps", fresh, NULL);
        CHECK_THAT(is_current(test_source_path(committed), fresh, false), "%s " STALE, committed);
    }
}

/* All the claims on every preset would take too long. */
TEST(the_ledger_has_the_figures_of_its_first_preset)
{
    g_autoptr(TestRun) run = test_run("cosh claims social -o ledger");
    REQUIRE(run->status == 0);
    CHECK_THAT(is_current(test_source_path("results/presets/claims.csv"), "ledger/claims.csv", true),
               "results/presets " STALE);
}

TEST(the_ledger_has_the_latency_of_every_preset)
{
    g_autoptr(json_t) rows = test_read_rows(test_source_path("results/presets/best-designs.csv"));
    for (const CoshPreset *preset = cosh_presets; preset < cosh_presets + cosh_preset_count; preset++) {
        json_t *row = test_row(rows, "workload", preset->name);
        g_autoptr(TestRun) run = test_run("cosh simulate %s --set stages=%s --format csv >fresh.csv", preset->name,
                                          test_text(row, "stages"));
        REQUIRE(run->status == 0);
        g_autoptr(json_t) fresh = test_read_rows("fresh.csv");
        double ratio = test_number(json_array_get(fresh, 0), "latency_s") / test_number(row, "article_latency_s");
        CHECK_THAT(fabs(ratio - 1) < 1e-6, "results/presets " STALE);
    }
}
