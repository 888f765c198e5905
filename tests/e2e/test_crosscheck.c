#include "tests/support/run.h"

typedef struct {
    double mean, worst;
} Errors;

static json_t *crosscheck_reference(const char *component, const char *table)
{
    return test_run_json("cosh crosscheck %s '%s/%s' --format json", component, test_source_path("tests/reference"),
                         table);
}

static Errors errors_of(json_t *rows, const char *column)
{
    g_autofree char *model = g_strconcat("model_", column, NULL);
    Errors errors = {0};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        double error = fabs(test_number(row, model) / test_number(row, column) - 1);
        errors = (Errors){errors.mean + error / (double)json_array_size(rows), fmax(errors.worst, error)};
    }
    return errors;
}

TEST(the_hbm_agrees_with_dramsim3)
{
    g_autoptr(json_t) rows = crosscheck_reference("dram", "hbm2_dramsim3.csv");
    REQUIRE(json_array_size(rows) == 184);
    Errors bandwidth = errors_of(rows, "bandwidth_gbps");
    CHECK(bandwidth.mean < 0.02);
    CHECK(bandwidth.worst < 0.10);
    CHECK(errors_of(rows, "read_latency_ns").mean < 0.05);
    CHECK(errors_of(rows, "energy_pj_per_bit").mean < 0.05);
}

/* Write-heavy traffic, other sizes and small footprints, none of which was looked at while the model was written. */
TEST(the_hbm_agrees_with_dramsim3_on_other_traffic)
{
    g_autoptr(json_t) rows = crosscheck_reference("dram", "hbm2_dramsim3_other.csv");
    REQUIRE(json_array_size(rows) == 110);
    CHECK(errors_of(rows, "bandwidth_gbps").mean < 0.03);
}

TEST(the_systolic_array_equals_scale_sim)
{
    g_autoptr(json_t) rows = crosscheck_reference("systolic", "systolic_scalesim.csv");
    REQUIRE(json_array_size(rows) == 30);
    CHECK_EQUAL(errors_of(rows, "compute_cycles").worst, 0);
}

TEST(an_error_is_given_where_there_is_a_reference_value)
{
    test_write("t.csv", "Label;Dataflow;Array Rows;array_cols;M;K;N;compute_cycles\r\n"
                        "=a;WS;2;3;5;2;3;4,5\r\n"
                        "b;os;2;3;5;4;3;\r\n");
    g_autoptr(TestRun) csv = test_run("cosh crosscheck systolic t.csv --format csv");
    CHECK_CONTAINS(csv->out, "dataflow,array_rows,array_cols,m,k,n,Label,compute_cycles,model_compute_cycles,"
                             "compute_cycles_error\nws,2,3,5,2,3,'=a,4.5,9,1\nos,2,3,5,4,3,b,,20,\n");
    g_autoptr(TestRun) text = test_run("cosh crosscheck systolic t.csv");
    CHECK_CONTAINS(text->out, "compute_cycles     1     100       100    100      100\n");
}

TEST(inputs_alone_are_enough)
{
    test_write("dram.csv", "pattern,channels,request_bytes,outstanding,accesses\nsequential,3,1KiB,1,2\n");
    g_autoptr(json_t) dram = test_run_json("cosh crosscheck dram dram.csv --format json");
    /* A closed bank, then a row hit; each slot is held 1 ns longer. */
    CHECK_CLOSE(test_number(json_array_get(dram, 0), "model_bandwidth_gbps"), 128.0 / (32 + 18), 1e-12);
    CHECK_EQUAL(test_number(json_array_get(dram, 0), "model_read_latency_ns"), (31 + 17) / 2.0);
    CHECK_EQUAL(test_number(json_array_get(dram, 0), "model_row_hit_rate"), 0.5);
    CHECK_CLOSE(test_number(json_array_get(dram, 0), "model_energy_pj_per_bit"),
                (828 + 2 * 804 + 3 * 50 * (66 + 15.6)) / 1024, 1e-12);
    CHECK(!json_object_get(json_array_get(dram, 0), "bandwidth_gbps_error"));

    test_write("sram.csv", "node_nm,capacity_bytes,word_bytes,banks\n22,1MiB,128,4\n22,2MiB,128,4\n");
    g_autoptr(json_t) sram = test_run_json("cosh crosscheck sram sram.csv --format json");
    CHECK_CLOSE(test_number(json_array_get(sram, 1), "model_area_mm2"),
                2 * test_number(json_array_get(sram, 0), "model_area_mm2"), 0.2);
}

TEST(a_bad_table_is_refused_with_its_line)
{
    const char *const cases[][3] = {
        {"dram", "pattern,channels,outstanding\nrandom,1,1\n", "t.csv:1: a table for dram needs the column request_b"},
        {"dram", "pattern,channels,request_bytes,outstanding\n", "no row"},
        {"dram", "pattern,channels,request_bytes,outstanding\nrandom,1,100,1\n", "t.csv:2: request_bytes"},
        {"dram", "pattern,channels,request_bytes,outstanding\nrandom,0,64,1\n", "t.csv:2: channels"},
        {"dram", "pattern,channels,request_bytes,outstanding,write_fracton\nrandom,1,64,1,1\n", "write_fraction"},
        {"dram", "pattern,channels,request_bytes,outstanding,footprint_bytes\nrandom,1,64,1,2GiB\n", "channels hold"},
        {"sram", "node_nm,capacity_bytes,word_bytes,banks\n22,256,128,4\n", "t.csv:2: capacity_bytes"},
        {"systolic", "dataflow,array_rows,array_cols,m,k,n\nws,1,1,1e9,1e9,1e9\n", "2^53"},
        {"dramm", "", "dram"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_REFUSED(cases[i][2], "cosh crosscheck %s %s", cases[i][0], test_write("t.csv", cases[i][1]));
}
