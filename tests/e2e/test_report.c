#include "explorer/output/quantity.h"
#include "tests/support/run.h"

#define SMALL "workloads: [social]\nset: {vertices: 1500}\n"
#define AXES "axes:\n  fp_macs: [256, 1024, 4096]\n  fa_count: [1, 4]\n  agg_buffer_bytes: [256KiB, 1MiB]\n"

static char *report_of(const char *sweep)
{
    test_write("sweep.yaml", sweep);
    g_autoptr(TestRun) run = test_run("cosh sweep sweep.yaml -o out --force");
    CHECK_THAT(run->status == 0, "%s", run->err);
    return test_read("out/report.html");
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

static void check_clean(const char *page)
{
    CHECK(!g_regex_match_simple("\\b-?(nan|inf)\\b|\\(null\\)", page, 0, 0));
    CHECK(strlen(page) < (size_t)3 << 20);
}

TEST(the_folder_alone_gives_the_same_page)
{
    g_autofree char *first = report_of(SMALL AXES "verify: 4\nconstraints: {area_mm2: {max: 35}}\n");
    g_autoptr(TestRun) run =
        test_run("mv out moved && rm sweep.yaml moved/report.html moved/points.csv && cosh report moved --plots plots");
    CHECK_EQUAL(run->status, 0);
    g_autofree char *second = test_read("moved/report.html");
    CHECK(g_str_equal(first, second));
    check_clean(first);
    for (const char *const *plot =
             (const char *[]){"front-latency_s-area_mm2", "front-area_mm2-energy_j", "area-by-unit", "time-by-stage",
                              "bottlenecks", "key-fa_count", "fallback-threshold", "model-against-simulator", NULL};
         *plot; plot++) {
        g_autofree char *path = g_strdup_printf("plots/%s.svg", *plot), *svg = test_read(path);
        CHECK_CONTAINS(first, svg);
    }
}

TEST(the_first_command_reproduces_the_recommended_design)
{
    g_autofree char *page =
        report_of("workloads: [social]\nset: {vertices: 1500, hidden_dim: 32, node_nm: 14}\ntechnology: high\n" AXES
                  "verify: 4\n");
    g_autoptr(json_t) summary = test_run_json("cat out/summary.json");
    g_autoptr(json_t) again =
        test_run_json("$(sed -n '/^<pre/s/<[^>]*>//gp' out/report.html | head -n 1) --format json");
    CHECK_EQUAL(test_number(again, "cycles"), test_number(summary, "recommended.cycles"));
    CHECK_EQUAL(test_number(again, "energy_j"), test_number(summary, "recommended.energy_j"));
    CHECK_CONTAINS(page, cosh_quantity(test_number(again, "latency_s"), "s").text);
}

TEST(every_kind_of_sweep_has_a_page)
{
    static const char *const cases[][2] = {
        {SMALL "axes: {fa_count: [8]}\nverify: 0\n", "No design was simulated"},
        {SMALL AXES "constraints: {area_mm2: {max: 1}}\n", "Nearest miss"},
        {SMALL "axes: {clock_mhz: [9000, 9500]}\n", "Cannot be built"},
        {SMALL "axes: {fa_count: [1, 2]}\nengine: simulator\n", "Every design of this sweep was simulated"},
        {SMALL AXES "objectives: [cycles_high, area_mm2]\nverify: 1\n", "cycles_high"},
        {SMALL AXES "objectives: [edp_js]\nverify: 1\n", "Energy × delay"},
        {SMALL "axes: {fp_macs: {from: 64, to: 9000, step: 1}}\nsearch: random\nbudget: 5000\nverify: 1\n",
         "Hypervolume"},
        {SMALL "axes: {gnn: [dyhan, htgnn], snapshots: [1, 4], split_degree: [auto, 8, 64]}\nverify: 1\n",
         "gnn=htgnn, snapshots=4"},
        {"workloads: [social, finance]\nset: {vertices: 1500}\n" AXES "verify: 1\n", "for w in social finance; do"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *page = report_of(cases[i][0]);
        CHECK_CONTAINS(page, cases[i][1]);
        check_clean(page);
    }
}

/* The graph changes at 0.15, so every threshold above that runs the same. */
TEST(a_key_that_makes_no_difference_is_given_its_range)
{
    g_autofree char *page = report_of(SMALL "axes: {fallback_threshold: [0, 0.1, 0.4, 0.8, 1]}\nverify: 0\n");
    CHECK_CONTAINS(page, "<td>0.4 to 1<td>0.4 to 1");
}

TEST(a_limit_that_only_just_holds_does_not_survive_the_high_constants)
{
    g_autoptr(json_t) design = test_run_json("cosh estimate social --set vertices=1500 --format json");
    g_autofree char *tight = g_strdup_printf(SMALL "axes: {fa_count: [8]}\nconstraints: {area_mm2: {max: %f}}\n",
                                             1.01 * test_number(design, "area_mm2"));
    g_autofree char *fails = report_of(tight), *holds = report_of(SMALL "axes: {fa_count: [8]}\n");
    CHECK_CONTAINS(fails, "with the high constants it has area_mm2 above");
    CHECK_CONTAINS(holds, "The choice survives");
}

TEST(a_large_front_is_thinned)
{
    g_autofree char *page = report_of(
        SMALL
        "axes: {clock_mhz: {from: 200, to: 1000, step: 0.1}}\nobjectives: [latency_s, peak_power_w]\nverify: 0\n");
    g_autoptr(json_t) summary = test_run_json("cat out/summary.json");
    CHECK(test_number(summary, "front_size") > 4000);
    size_t rows = count_of(strstr(page, "id=\"designs\""), "\n<tr><td>");
    CHECK_THAT(rows > 1500 && rows <= 2000, "%zu rows", rows);
    CHECK_EQUAL(count_of(page, "<tr class=named>"), 3);
    check_clean(page);
}

TEST(names_stay_text)
{
    test_write("=<i>&'\".csv", "src,dst,time\na,b,1\na,b,2\nb,c,2\n");
    g_autofree char *page = report_of("workloads: ['=<i>&''\".csv', social]\naxes: {fa_count: [1, 2]}\nverify: 0\n");
    CHECK_CONTAINS(page, "=&lt;i&gt;&amp;");
    CHECK(!strstr(page, "=<i>"));
    g_autoptr(TestRun) claims = test_run("cosh compare ./=*.csv --format csv | grep -cE '(^|,)\"?='");
    CHECK(g_str_equal(claims->out, "0\n"));
}

TEST(many_objectives_still_fit_the_size_limit)
{
    g_autofree char *page =
        report_of(SMALL "verify: 0\naxes: {clock_mhz: {from: 200, to: 1000, step: 1}, fa_count: [1, 2, 4]}\n"
                        "objectives: [latency_s, energy_j, power_w, edp_js, area_mm2, core_area_mm2, peak_power_w, "
                        "dram_bytes, mac_units]\n");
    CHECK(count_of(page, "<svg") > 9 * 8 / 2);
    check_clean(page);
}
