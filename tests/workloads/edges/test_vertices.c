#include "tests/support/edge_lists.h"
#include "tests/support/generated.h"

TEST(an_id_is_any_text)
{
    CHECK_EDGES("7 007 1\n1e5 100000 1\na A 1\n1.10 1.1 1\n18446744073709551616 0 1\n", "",
                "10 vertices, 1 types, 1 relations, edges 5");
    CHECK_EDGES("caf\xe9,caf\xe8,1\n", "", "2 vertices, 1 types, 1 relations, edges 1");
}

TEST(names_that_look_the_same_are_the_same)
{
    CHECK_EDGES("src,dst,type,time\nZo\xc3\xab B,x,\xc3\xa9,1\nZoe\xcc\x88\xc2\xa0"
                "B,x,e\xcc\x81,1\n",
                "", "2 vertices, 1 types, 1 relations, edges 1");
}

TEST(near_names_are_refused_unless_the_key_decides)
{
    const char *const cases[] = {"src,dst,type\na,b,buy\na,b,Buy\n", "src,dst\n12,5\n12.0,5\n",
                                 "src,dst\n1e+10,5\n10000000000,5\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        CHECK_EDGES(cases[i], "", "!e.csv:3: the ");
        CHECK_EDGES(cases[i], "near_names: same", "edges 1");
        CHECK_EDGES(cases[i], "near_names: distinct", "edges 2");
    }
    CHECK_EDGES("1.0 2.0 1\n2.0 3.0 1\n", "", "3 vertices, 1 types, 1 relations, edges 2");
    CHECK_EDGES("1.23457E+11,2,1\n", "", "!has lost digits");
}

TEST(a_reverse_edge_has_its_own_relation_between_two_types)
{
    CHECK_EDGES("1 1 1\n1 2 1\n2 1 1\n", "undirected: true", "2 vertices, 1 types, 1 relations, edges 3");
    CHECK_EDGES("1 1 1\n1 1 1\n", "undirected: true, src_type: a, dst_type: b",
                "2 vertices, 2 types, 2 relations, edges 2");
}

TEST(an_empty_type_needs_the_key)
{
    CHECK_EDGES("src,dst,edge_type\na,b,x\na,b,\n", "", "!e.csv:3: edge_type is empty");
    CHECK_EDGES("src,dst,edge_type\na,b,x\na,b,\n", "edge_type: y", "2 relations, edges 2");
}

enum { CHAIN = 3000 };

/* Ascending: small numbers, large ones, short texts, and texts that share more than a word. */
static char *id_at(int place)
{
    static const char *const prefixes[] = {"", "90000000000", "id", "the same long beginning "};
    return g_strdup_printf("%s%d", prefixes[place * 4 / CHAIN], place);
}

TEST(vertices_are_numbered_in_natural_order)
{
    g_autoptr(GString) text = g_string_new("src,dst\n");
    for (int i = 0; i < CHAIN - 1; i++) {
        int place = i * 1009 % (CHAIN - 1);
        g_autofree char *src = id_at(place + 1);
        g_autofree char *dst = id_at(place);
        g_string_append_printf(text, "%s,%s\n", src, dst);
    }
    g_autoptr(CoshGraph) graph = test_read_graph(test_write("e.csv", text->str), "", NULL);
    REQUIRE(graph && graph->vertex_count == CHAIN);
    uint32_t in_order = 0;
    for (uint32_t i = 0; i < graph->windows->target_count; i++)
        in_order += graph->windows->targets[i] == i && graph->windows->src[i] == i + 1;
    CHECK_EQUAL(in_order, CHAIN - 1);
}

TEST(the_order_of_rows_leaves_no_trace)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(GString) forward = g_string_new(NULL);
    g_autoptr(GString) backward = g_string_new(NULL);
    for (int i = 0; i < 2000; i++) {
        g_autofree char *src = id_at(g_rand_int_range(random, 0, CHAIN / 10) * 10);
        g_autofree char *row =
            g_strdup_printf("%s,t%u,%u,t%u,e%u,%u\n", src, g_rand_int(random) % 40, g_rand_int(random) % 9 << 21,
                            g_rand_int(random) % 40, g_rand_int(random) % 3, g_rand_int(random) % 100);
        g_string_append(forward, row);
        g_string_prepend(backward, row);
    }
    const char *settings = "columns: [src, src_type, dst, dst_type, edge_type, time], lifetime: 2, window: 3";
    g_autoptr(CoshGraph) one = test_read_graph(test_write("a.csv", forward->str), settings, NULL);
    g_autoptr(CoshGraph) other = test_read_graph(test_write("b.csv", backward->str), settings, NULL);
    CHECK(one && other && test_graphs_equal(one, other));
}
