#include "model/design/design.h"
#include "model/graph/mask.h"
#include "tests/support/generated.h"
#include "tests/support/test.h"
#include "workloads/generator/presets.h"

static CoshGraph *generate_preset(const char *name)
{
    const CoshPreset *preset = cosh_preset_find(name);
    REQUIRE(preset);
    CHECK_CONTAINS(preset->summary, "synthetic");
    return test_generate(&preset->generator);
}

/* The most partials that one target must keep at once, because they are present and will leave. */
static uint64_t most_partials_held(const CoshWindow *window)
{
    uint64_t most = 0;
    for (uint32_t i = 0; i < window->target_count; i++) {
        uint64_t held = 0;
        for (uint64_t e = window->first_edge[i]; e < window->first_edge[i + 1]; e++)
            held += (window->present[e] & 1) && window->present[e] != cosh_mask_all(window->snapshot_count);
        most = MAX(most, held);
    }
    return most;
}

TEST(presets_are_found_by_name)
{
    CHECK(cosh_preset_find("Social") == &cosh_presets[0]);
    CHECK(!cosh_preset_find("socia"));
}

TEST(social_ties_last_and_payments_do_not)
{
    g_autoptr(CoshGraph) social = generate_preset("social");
    g_autoptr(CoshGraph) finance = generate_preset("finance");
    CHECK_EQUAL(social->vertex_type_count, 1);
    CHECK(social->change_rate < 0.2 && finance->change_rate > 0.6);
}

TEST(ecommerce_is_bipartite)
{
    g_autoptr(CoshGraph) graph = generate_preset("ecommerce");
    CHECK_EQUAL(graph->relation_count, 8);
    for (uint32_t r = 0; r < graph->relation_count; r++)
        CHECK(graph->relations[r].src_type != graph->relations[r].dst_type);
}

TEST(citation_doubles_and_keeps_its_edges)
{
    g_autoptr(CoshGraph) graph = generate_preset("citation");
    CHECK_CLOSE(graph->edges_per_snapshot[7], 2 * graph->edges_per_snapshot[0], 0.001);
    CHECK_CLOSE(graph->edges_per_snapshot[7], graph->edges_union, 0.03);
}

TEST(mag_scale_overflows_the_default_buffers)
{
    g_autoptr(CoshGraph) graph = generate_preset("mag-scale");
    CoshDesign design = cosh_design_default();
    uint64_t vector_bytes = (uint64_t)cosh_network_default().hidden_dim * COSH_VALUE_BYTES;
    CHECK(graph->edges_total >= 5000000);
    CHECK(graph->vertex_count * vector_bytes > 8 * (uint64_t)design.feature_buffer_bytes);
    uint64_t held = most_partials_held(graph->windows);
    CHECK_THAT(held * vector_bytes > (uint64_t)design.agg_buffer_bytes, "the hub holds %g partials", (double)held);
}
