#include "model/analytic/profile/dense.h"

#include "model/design/capacity.h"

static void add_projection(CoshProjectionProfile *projection, const CoshVersions *versions, bool *projected)
{
    const CoshGraph *graph = versions->workload->graph;
    const CoshTraversal *traversal = versions->traversal;
    uint64_t all_rows = versions->end_vector - versions->first_vector, done = 0;
    projection->input_dim = cosh_layer_input_dim(&versions->workload->network, versions->layer);
    projection->phases += all_rows > 0;
    projection->rows += (double)all_rows;
    for (uint32_t i = 0; i < traversal->vertex_count;) {
        uint32_t type = cosh_graph_vertex_type(graph, traversal->vertices[i]);
        uint64_t rows = 0;
        while (i < traversal->vertex_count && traversal->vertices[i] < graph->first_vertex[type + 1])
            rows += cosh_versions_new_count(versions, traversal->vertices[i++]);
        if (rows == 0)
            continue;
        CoshRowSets *sets = &projection->by_rows[cosh_size_class((double)rows)];
        sets->sets++;
        sets->rows += (double)rows;
        sets->row_limit += (double)cosh_tile_row_limit(all_rows);
        sets->firsts += done == 0;
        done += rows;
        sets->lasts += done == all_rows;
        projection->weight_sets += !projected[type];
        projected[type] = true;
    }
}

void cosh_dense_profile_add_layer(CoshDenseProfile *profile, const CoshVersions *versions, bool *projected)
{
    const CoshWorkload *workload = versions->workload;
    add_projection(&profile->projections[versions->layer > 0], versions,
                   projected + (size_t)versions->layer * workload->graph->vertex_type_count);

    /* Whether a layer has one pass or two, the one that attends comes second among the shapes. */
    CoshDensePass shapes[COSH_MAX_DENSE_PASSES];
    uint32_t count = cosh_dense_passes(&workload->network, versions->layer, shapes);
    profile->first_pass = count == 1 && shapes[0].attends;
    profile->end_pass = profile->first_pass + count;
    for (uint32_t i = 0; i < count && versions->window->target_count > 0; i++) {
        CoshPassProfile *pass = &profile->passes[profile->first_pass + i];
        pass->shape = shapes[i];
        pass->phases++;
        pass->weight_sets = shapes[i].attends && count == 1 ? 1 : (double)(workload->network.layers - (count == 1));
        pass->row_limit += (double)cosh_tile_row_limit(versions->traversal->lists);
    }
}

static void add_target(CoshPassWork *sums, const CoshDensePass *shape, const CoshNeighbourhood *target, bool reuse)
{
    uint64_t before = sums->work.held_vectors;
    cosh_dense_work_add(&sums->work, shape, target, reuse);
    double held = (double)(sums->work.held_vectors - before);
    sums->targets[cosh_size_class(held)]++;
    sums->held_vectors[cosh_size_class(held)] += held;
}

void cosh_dense_profile_add_target(CoshDenseProfile *profile, const CoshNeighbourhood *target)
{
    for (CoshPassProfile *pass = profile->passes + profile->first_pass; pass < profile->passes + profile->end_pass;
         pass++) {
        add_target(&pass->fresh, &pass->shape, target, false);
        add_target(&pass->reused, &pass->shape, target, true);
    }
}
