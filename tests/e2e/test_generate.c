#include "tests/support/generated.h"
#include "tests/support/run.h"
#include "workloads/spec.h"

#define SMALL "--set vertices=200"

static CoshGraph *read_graph(const char *name)
{
    g_autoptr(CoshSpec) spec = cosh_spec_open(name, NULL);
    REQUIRE(spec);
    g_autofree char *rule = NULL;
    CoshGraph *graph = cosh_spec_build_graph(spec, &rule, NULL);
    REQUIRE(graph);
    return graph;
}

static void check_reads_back(const char *workload, const char *output, const char *written_workload)
{
    g_autofree char *command = g_strdup_printf("cosh generate %s -o %s", test_write("in.yaml", workload), output);
    test_succeed(command);
    g_autoptr(CoshGraph) original = read_graph("in.yaml");
    g_autoptr(CoshGraph) copy = read_graph(written_workload);
    CHECK_THAT(test_graphs_equal(original, copy), "%s", workload);
}

TEST(generated_graphs_read_back_the_same)
{
    check_reads_back("vertices: 300\n", "g.csv", "g.yaml");
    check_reads_back("vertices: 300\nsnapshots: 1\n", "g.csv", "g.yaml");
    check_reads_back("vertices: 300\nvertex_types: 12\nedge_types: 23\nwindow: 3\n", "g.csv.gz", "g.yaml");
    check_reads_back("vertices: 50\nvertex_types: 4\nsnapshots: 150\nmean_degree: 1\n", "g", "g.yaml");
}

TEST(empty_snapshots_and_named_types_read_back_the_same)
{
    test_write("e.csv", "src,dst,time,src_type,dst_type,edge_type\nbob,7,2,user,item,buy\n7,7,5,item,user,ad\n");
    check_reads_back("edges: e.csv\ntime_from: 0\ntime_to: 7\ntime_step: 1\nwindow: 2\n", "g.csv", "g.yaml");
    g_autofree char *rows = test_read("g.csv");
    CHECK_CONTAINS(rows, "src,dst,time,edge_type,src_type,dst_type\n2,0,2,1,1,0\n0,1,5,0,0,1\n");
}

TEST(an_odd_file_name_reads_back)
{
    check_reads_back("vertices: 50\n", "'a: #[1]*\"é.csv'", "a: #[1]*\"é.yaml");
}

TEST(the_network_goes_with_the_graph)
{
    test_succeed("mkdir out && cosh generate social " SMALL " --set gnn=htgnn --set attention_spread=2.5 -o out/g.csv");
    g_autoptr(CoshSpec) spec = cosh_spec_open("out/g.yaml", NULL);
    REQUIRE(spec);
    CHECK(cosh_spec_network(spec)->gnn == COSH_GNN_HTGNN);
    CHECK_EQUAL(cosh_spec_network(spec)->attention_spread, 2.5);
}

TEST(a_churn_that_nobody_set_gives_way_to_growth)
{
    g_autoptr(json_t) record = test_run_json("cosh inspect citation --set snapshots=2 --format json");
    CHECK_CLOSE(test_number(record, "change_rate"), 0.5, 0.001);
}

TEST(only_its_own_unedited_files_are_replaced)
{
    test_succeed("cosh generate social " SMALL " -o g.csv && cosh generate finance " SMALL " -o g.csv");
    CHECK_REFUSED("g.csv: this file exists", "echo 1,2,0,0,0,0 >> g.csv; cosh generate social -o g.csv");
    CHECK_REFUSED("g.yaml: this file exists", "echo 'heads: 2' >> g.yaml; cosh generate social -o g.csv");
    CHECK_REFUSED("mine.csv: this file exists", "echo kept > mine.csv; cosh generate social -o mine.csv");
    test_succeed("grep -q kept mine.csv && grep -q heads g.yaml && test ! -e mine.yaml");
    test_succeed("cosh generate social " SMALL " -o g.csv --force && ! grep -q heads g.yaml");
}

TEST(an_input_is_never_replaced)
{
    test_write("w.yaml", "vertices: 50\n");
    test_write("e.csv", "1,2,0\n");
    CHECK_REFUSED("would replace this input", "cosh generate w.yaml -o w.csv --force");
    CHECK_REFUSED("would replace this input", "cosh generate e.csv -o ./e.csv --force");
}

TEST(bad_usage_writes_nothing)
{
    CHECK_REFUSED("-o FILE.csv", "cosh generate social");
    CHECK_REFUSED("not a name for an edge list", "cosh generate social -o g.yaml");
    CHECK_REFUSED("not a regular file", "cosh generate social -o .");
    CHECK_REFUSED("missing/g.csv", "cosh generate social " SMALL " -o missing/g.csv");
    CHECK_REFUSED("growth", "cosh generate social --set growth=50 --set churn=0.1 -o g.csv");
    test_succeed("test -z \"$(ls)\"");
}

TEST(a_full_disk_leaves_the_earlier_files)
{
    test_succeed("cosh generate social " SMALL " -o g.csv && cat g.csv g.yaml > before");
    g_autoptr(TestRun) run = test_run("trap '' XFSZ; ulimit -f 8; cosh generate social -o g.csv");
    CHECK_EQUAL(run->status, 1);
    test_succeed("cat g.csv g.yaml | cmp - before && test $(ls | wc -l) = 3");
}
