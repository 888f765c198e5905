#include "tests/support/edge_lists.h"

#include <glib/gstdio.h>

TEST(paths_are_relative_to_the_workload_file_whatever_its_folder_is_called)
{
    g_mkdir("my [1]*", 0700);
    test_write("my [1]*/buy[2].csv", "1 1 1\n");
    test_write("my [1]*/view1.txt", "2 1 1\n");
    test_write("my [1]*/view2.txt", "2 1 2\n");
    test_write("my [1]*/workload.yaml", "edges:\n"
                                        "  - buy[2].csv\n"
                                        "  - {path: view*, columns: [time, src, dst], edge_type: view}\n"
                                        "edge_type: buy\nsrc_type: user\ndst_type: item\n");
    CHECK_WORKLOAD("my [1]*/workload.yaml", "", "3 vertices, 2 types, 2 relations, edges 1 2");
    g_autoptr(CoshSpec) spec = cosh_spec_open("my [1]*", NULL);
    REQUIRE(spec);
    CHECK(strcmp(cosh_spec_name(spec), "my [1]*") == 0);
    g_auto(GStrv) files = cosh_spec_files(spec, NULL);
    CHECK(g_strv_equal((const char *const *)files,
                       (const char *const[]){"my [1]*/buy[2].csv", "my [1]*/view1.txt", "my [1]*/view2.txt", NULL}));
}

TEST(a_faulty_workload_file_is_refused_at_its_line)
{
    const char *const cases[][2] = {
        {"edges: e.csv\nlifetme: 2\n", "!w.yaml:2: unknown key \"lifetme\"; did you mean lifetime?"},
        {"edges: e.csv\nfp_macs: 2\n", "!w.yaml:2: fp_macs belongs to a design"},
        {"window: 8\nedges: none*.csv\n", "!w.yaml:2: there is no edge list none*.csv"},
        {"edges: []\n", "!w.yaml:1: edges is an empty list"},
        {"edges:\n  - {edge_type: x}\n", "!w.yaml:2: this entry of edges names no file"},
        {"edges: e.csv\nwindow: 65\n", "!w.yaml:2: window cannot be"},
        {"edges: e.csv\nsnapshots: 2\ntime_step: 1\n", "!w.yaml:3: time_step and snapshots"},
        {"edges: e.csv\ntime_from: soon\n", "!w.yaml: time_from: the time \"soon\""},
        {"edges: e.csv\nchurn: 0.1\n", "!churn shapes a generated graph"},
        {"vertices: 50\nlifetime: 2\n", "!lifetime is for edge lists"},
        {"hidden_dim: 8\n", "!w.yaml: no graph is described"},
    };
    test_write("e.csv", "a b 1\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_WORKLOAD(test_write("w.yaml", cases[i][0]), "", cases[i][1]);
    CHECK_WORKLOAD("socail", "", "!one of social, ");
}

static char *identity_after(const CoshSpec *base, const char *key, const char *text)
{
    g_autoptr(CoshSpec) spec = cosh_spec_copy(base);
    g_autoptr(CoshYaml) setting = cosh_yaml_scalar_new(key, text, "--set");
    REQUIRE(cosh_spec_set(spec, setting, NULL));
    return cosh_spec_graph_identity(spec);
}

TEST(only_graph_keys_change_the_identity_and_a_copy_is_its_own)
{
    g_autoptr(CoshSpec) spec = cosh_spec_open(test_write("w.yaml", "edges: e.csv\nlifetime: 2\nsrc_type: a\n"), NULL);
    REQUIRE(spec);
    g_autofree char *identity = cosh_spec_graph_identity(spec);
    const char *const settings[][2] = {
        {"lifetime", "3"}, {"src_type", "b"}, {"edges", "f.csv"}, {"hidden_dim", "8"}, {"lifetime", "2.0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autofree char *changed = identity_after(spec, settings[i][0], settings[i][1]);
        CHECK_THAT((strcmp(changed, identity) != 0) == (i < 3), "%s", changed);
    }
}
