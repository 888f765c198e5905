#include "model/graph/shapes.h"
#include "tests/support/simulated.h"
#include "tests/support/test.h"

/* Vertex 0 over four snapshots. Edge type 0 is there throughout, and edge type 1 in snapshots 1 and 2. */
static const CoshSpan spans[] = {{1, 0, 0, 3, 0}, {2, 0, 1, 2, 1}};

static CoshDenseWork all_passes(CoshGnn gnn, bool reuse)
{
    CoshNetwork network = cosh_network_default();
    network.gnn = gnn;
    network.hidden_dim = 10;
    g_autoptr(CoshWorkload) workload = test_workload_of(spans, G_N_ELEMENTS(spans), 4, &network);
    g_autoptr(CoshVersions) versions = cosh_versions_new(workload, NULL);
    g_autoptr(CoshNeighbourhood) neighbourhood = cosh_neighbourhood_new(versions, NULL);
    REQUIRE(cosh_versions_advance(versions));
    cosh_neighbourhood_load(neighbourhood, 0);
    CoshDensePass passes[COSH_MAX_DENSE_PASSES];
    CoshDenseWork work = {0};
    for (uint32_t pass = 0, count = cosh_dense_passes(&network, 0, passes); pass < count; pass++)
        cosh_dense_work_add(&work, &passes[pass], neighbourhood, reuse);
    return work;
}

TEST(dyhan_scores_each_edge_type_and_attends_causally)
{
    CoshDenseWork work = all_passes(COSH_GNN_DYHAN, false);
    CHECK(work.steps[COSH_STEP_SEMANTIC].product_rows == 4 + 2 && work.steps[COSH_STEP_TEMPORAL].product_rows == 4);
    CHECK_EQUAL(work.steps[COSH_STEP_TEMPORAL].macs, (1 + 2 + 3 + 4) * 2 * 10);
    CHECK(work.loaded_vectors == 6 && work.stored_vectors == 4);
}

TEST(what_did_not_change_is_not_scored_again)
{
    /* One result for each edge type. The sum over them changes at snapshots 0, 1 and 3. */
    CoshDenseWork work = all_passes(COSH_GNN_DYHAN, true);
    CHECK(work.steps[COSH_STEP_SEMANTIC].product_rows == 2 && work.steps[COSH_STEP_TEMPORAL].product_rows == 3);
    CHECK(work.loaded_vectors == 2 && work.stored_vectors == 4);
}

TEST(htgnn_groups_by_source_type_and_reads_its_results_twice)
{
    /* One group, which changes at snapshots 0, 1 and 3; z of the target for each of the four residuals. */
    CoshDenseWork work = all_passes(COSH_GNN_HTGNN, true);
    CHECK(work.steps[COSH_STEP_SEMANTIC].product_rows == 3 && work.steps[COSH_STEP_TEMPORAL].product_rows == 4);
    CHECK_EQUAL(work.steps[COSH_STEP_TEMPORAL].macs, (4 * 4 + 4) * 2 * 10);
    CHECK_EQUAL(work.loaded_vectors, 2 * 3 + 4);
}

TEST(mthg_pa_aggregates_once_more_across_snapshots)
{
    CHECK_EQUAL(all_passes(COSH_GNN_MTHG_PA, false).steps[COSH_STEP_TEMPORAL].macs, 10 * 2 * 10 + (4 + 10) * 10);
}
