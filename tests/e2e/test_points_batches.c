/* CSV rows come from remembered terms and whole batches, JSON rows from one estimate each. */
#include "model/design/result.h"
#include "tests/support/sweeps.h"

TEST(csv_and_json_agree_on_many_designs_and_workloads)
{
    json_decref(
        test_sweep("verify: 0\nsearch: random\nbudget: 400\naxes: {fp_macs: [32, 512, 4096], fa_count: [1, 3, 16], "
                   "gall_array_bytes: [16, 2KiB], agg_buffer_bytes: [16KiB, 1MiB], dataflow: [flag, race], "
                   "clock_mhz: [500, 1000], common_array_bytes: [64, 512], hidden_dim: [16, 64]}"));
    /* Sorted by workload, the rows fill batches; as drawn, they keep changing the model. */
    test_run_free(test_run("(cat out/points.csv; sed 1d out/points.csv | sort -t, -k2,2n) > in.csv && "
                           "cosh estimate tiny.yaml --points in.csv --format csv --threads 1 > out.csv"));
    g_autoptr(json_t) batched = test_read_rows("out.csv");
    g_autoptr(json_t) single = test_run_json("cosh estimate tiny.yaml --points in.csv --format json");
    REQUIRE(json_array_size(batched) == 800 && json_array_size(single) == 800);
    size_t wrong = 0;
    for (size_t i = 0; i < 800; i++) {
        json_t *a = json_array_get(batched, i), *b = json_array_get(single, i);
        wrong += strcmp(test_text(a, "reason"), test_text(b, "reason")) != 0;
        for (size_t figure = 0; !*test_text(b, "reason") && figure < COSH_FIGURE_COUNT; figure++)
            wrong += test_number(a, cosh_figures[figure].name) != test_number(b, cosh_figures[figure].name);
    }
    CHECK_EQUAL(wrong, 0);
}
