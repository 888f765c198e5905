#include "tests/support/run.h"

#define SMALL "--set vertices=150 --set snapshots=4"

/* One column of a CSV file, a value a line. */
static char **column_of(const char *path, const char *name)
{
    g_autoptr(TestRun) run =
        test_run("awk -F, 'NR == 1 { while ($++c != \"%s\" && c < NF); next } { print $c }' %s", name, path);
    return g_strsplit(g_strchomp(run->out), "\n", -1);
}

TEST(the_summary_is_that_of_the_pairs)
{
    g_autoptr(json_t) summary = test_run_json("cosh validate social finance " SMALL " --runs 6 -o p.csv --format json");
    g_auto(GStrv) simulated = column_of("p.csv", "sim_cycles"), estimated = column_of("p.csv", "model_cycles");
    REQUIRE(g_strv_length(simulated) == 12);
    double sums[2] = {0}, worst = 0;
    for (size_t i = 0; i < 12; i++) {
        double error = fabs(g_ascii_strtod(estimated[i], NULL) / g_ascii_strtod(simulated[i], NULL) - 1);
        sums[i / 6] += error;
        worst = fmax(worst, error);
    }
    CHECK_CLOSE(test_number(summary, "cycles_mean_error"), (sums[0] + sums[1]) / 12, 1e-9);
    CHECK_CLOSE(test_number(summary, "cycles_worst_error"), worst, 1e-9);
    json_t *finance = json_array_get(json_object_get(summary, "by_workload"), 1);
    CHECK_CONTAINS(test_text(finance, "workload"), "finance");
    CHECK_CLOSE(test_number(finance, "cycles_mean_error"), sums[1] / 6, 1e-9);
    json_t *bottlenecks = json_object_get(summary, "by_bottleneck");
    double runs = 0;
    for (size_t i = 0; i < json_array_size(bottlenecks); i++)
        runs += test_number(json_array_get(bottlenecks, i), "runs");
    CHECK_EQUAL(runs, 12);
}

TEST(the_pairs_are_a_points_file_that_gives_the_same_figures)
{
    g_autoptr(json_t) again = test_run_json("cosh validate social " SMALL " --runs 4 --format csv >p.csv && "
                                            "cosh simulate social " SMALL " --points p.csv --format json");
    g_auto(GStrv) paired = column_of("p.csv", "sim_cycles");
    REQUIRE(g_strv_length(paired) == 4);
    for (size_t i = 0; i < 4; i++)
        CHECK_EQUAL(test_number(json_array_get(again, i), "cycles"), g_ascii_strtod(paired[i], NULL));
}

TEST(the_seed_decides_the_designs_and_the_threads_do_not)
{
    g_autoptr(TestRun) one = test_run("cosh validate social " SMALL " --runs 6 --format csv --threads 1");
    g_autoptr(TestRun) three = test_run("cosh validate social " SMALL " --runs 6 --format csv --threads 3");
    g_autoptr(TestRun) other = test_run("cosh validate social " SMALL " --runs 6 --format csv --seed 2");
    CHECK(*one->out && g_str_equal(one->out, three->out));
    CHECK(other->status == 0 && !g_str_equal(one->out, other->out));
}

TEST(a_design_key_that_is_set_is_not_drawn_even_at_its_default)
{
    g_autoptr(TestRun) run = test_run("cosh validate social " SMALL " --runs 5 --set pa_macs=128 -o p.csv");
    CHECK_CONTAINS(run->out, "workload social");
    g_auto(GStrv) macs = column_of("p.csv", "pa_macs");
    g_autofree char *joined = g_strjoinv(" ", macs);
    CHECK_CONTAINS(joined, "128 128 128 128 128");
}

TEST(bad_input_is_refused_and_no_file_is_lost)
{
    test_write("edges.csv", "src,dst,time\n1,2,0\n2,1,1\n");
    CHECK_REFUSED("would replace this input", "cosh validate edges.csv -o ./edges.csv");
    CHECK_REFUSED("is feasible", "cosh validate social " SMALL " --set clock_mhz=10000 -o edges.csv");
    CHECK_REFUSED("--runs", "cosh validate social --runs 0");
    g_autofree char *edges = test_read("edges.csv");
    CHECK_CONTAINS(edges, "2,1,1");
}
