/* The reference against the equations, written out for vectors of one value.
 *
 *   vertex  type  input   edges
 *   0       a     0.5     from 2 in both snapshots, from 3 in the first, from 4 in the second
 *   1       a     -1      from 3 in the second
 *   2, 3    a     1, -2   (edge type 0)
 *   4       b     0.25    (edge type 1)
 */
#include "model/flag/reference.h"
#include "tests/support/test.h"

static const float inputs_by_vertex[] = {0.5F, -1, 1, -2, 0.25F};

typedef struct {
    double results[2][2][2]; /* by target, group and snapshot */
    double outputs[2][2];
} Seen;

static void see_result(void *seen, uint32_t target, uint16_t group, uint32_t snapshot, const double *values)
{
    ((Seen *)seen)->results[target][group][snapshot] = *values;
}

static void see_output(void *seen, uint32_t target, uint32_t snapshot, const double *values)
{
    ((Seen *)seen)->outputs[target][snapshot] = *values;
}

static CoshGraph *small_graph(void)
{
    CoshSpan spans[] = {{2, 0, 0, 1, 0}, {3, 0, 0, 0, 0}, {4, 0, 1, 1, 1}, {3, 1, 1, 1, 0}};
    CoshGraphShape shape = {2, (uint32_t[]){0, 4, 5}, 2, (CoshRelation[]){{0, 0, 0}, {1, 1, 0}}, 2, 2};
    return cosh_graph_new(&shape, spans, G_N_ELEMENTS(spans), NULL);
}

/* Runs a second layer, whose inputs can be given. Type b's z is twice its input. */
static Seen run_reference(CoshGnn gnn)
{
    g_autoptr(CoshGraph) graph = small_graph();
    CoshNetwork network = {.gnn = gnn, .layers = 2, .heads = 1, .feature_dim = 1, .hidden_dim = 1};
    g_autoptr(CoshWorkload) workload = cosh_workload_new(graph, &network, NULL);
    g_autoptr(CoshVersions) versions = cosh_versions_new(workload, NULL);
    g_autoptr(CoshInputs) inputs = cosh_inputs_new(versions, NULL);
    REQUIRE(cosh_versions_advance(versions));
    REQUIRE(cosh_versions_advance(versions));
    cosh_inputs_enter_window(inputs);
    for (uint32_t vertex = 0; vertex < 5; vertex++)
        for (CoshSnapshotMask left = inputs->of[vertex].active; left; left &= left - 1)
            inputs->rows[cosh_inputs_row(inputs, vertex, cosh_mask_first(left))] = inputs_by_vertex[vertex];

    CoshWeights weights = {.input_dim = 1, .hidden_dim = 1, .heads = 1, .head_dim = 1, .gate = 0.75F};
    weights.projection = (float[]){1, 2};
    weights.a_dst = (float[]){2, 5};
    weights.a_src = (float[]){1.5F, 7};
    weights.semantic = (float[]){0.5F};
    weights.bias = (float[]){0.125F};
    weights.q = (float[]){3};
    weights.query_key_value = (float[]){2, 3, 4};
    weights.a_across = (float[]){0.5F};
    g_autoptr(CoshReference) reference = cosh_reference_new(inputs, &weights, NULL);
    Seen seen = {0};
    cosh_reference_run(reference, &(CoshReferenceSink){&seen, see_result, see_output});
    return seen;
}

static double mean_of_two(double first, double first_score, double second, double second_score)
{
    return (exp(first_score) * first + exp(second_score) * second) / (exp(first_score) + exp(second_score));
}

static double semantic_score(double h)
{
    return 3 * tanh(0.5 * h + 0.125);
}

/* Vertex 0 in the first snapshot: the scores are 1 + 1.5 = 2.5 and 1 - 3 = -2, which is bent to -0.4. */
static double first_row(void)
{
    return mean_of_two(1, 2.5, -2, -0.4);
}

/* In the second its groups hold 1 and 2 x 0.25. */
static double second_row(double score_of_first_group)
{
    return mean_of_two(1, score_of_first_group, 0.5, semantic_score(0.5));
}

static double attend_to_both(double own, double first, double second)
{
    return mean_of_two(4 * first, 2 * own * 3 * first, 4 * second, 2 * own * 3 * second);
}

TEST(dyhan_attends_to_neighbours_groups_and_the_past)
{
    Seen seen = run_reference(COSH_GNN_DYHAN);
    CHECK_CLOSE(seen.results[0][0][0], first_row(), 1e-12);
    CHECK_CLOSE(seen.results[0][1][1], 0.5, 1e-12);
    CHECK_CLOSE(seen.results[1][0][1], exp(-2) - 1, 1e-12);
    double second = second_row(semantic_score(1));
    CHECK_CLOSE(seen.outputs[0][0], 4 * first_row(), 1e-12);
    CHECK_CLOSE(seen.outputs[0][1], attend_to_both(second, first_row(), second), 1e-12);
    CHECK_CLOSE(seen.outputs[1][1], 4 * (exp(-2) - 1), 1e-12);
}

TEST(htgnn_averages_scores_sees_the_future_and_keeps_a_residual)
{
    Seen seen = run_reference(COSH_GNN_HTGNN);
    double second = second_row((semantic_score(1) + semantic_score(exp(-2) - 1)) / 2);
    CHECK_CLOSE(seen.outputs[0][0], 0.75 * attend_to_both(first_row(), first_row(), second) + 0.25 * 0.5, 1e-12);
    CHECK_CLOSE(seen.outputs[0][1], 0.75 * attend_to_both(second, first_row(), second) + 0.25 * 0.5, 1e-12);
}

TEST(mthg_pa_aggregates_once_more_across_snapshots)
{
    Seen seen = run_reference(COSH_GNN_MTHG_PA);
    double second = second_row(semantic_score(1));
    double earlier = 4 * first_row(), later = attend_to_both(second, first_row(), second);
    CHECK_CLOSE(seen.outputs[0][0], earlier, 1e-12);
    CHECK_CLOSE(seen.outputs[0][1], mean_of_two(earlier, 0.5 * (later + earlier), later, later), 1e-12);
}
