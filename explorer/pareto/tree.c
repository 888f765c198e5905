#include "explorer/pareto/tree.h"

#include <math.h>

enum { LEAF_ROWS = 8 };

/* Node 1 holds all rows; nodes 2n and 2n + 1 hold the halves of node n's. */
struct CoshTree {
    size_t count, dimensions;
    double *points;
    double *corners; /* for each node, the best of its rows in each objective */
};

typedef struct {
    size_t number, first, end;
} Node;

static Node child(Node node, bool upper)
{
    size_t middle = (node.first + node.end) / 2;
    return (Node){2 * node.number + upper, upper ? middle : node.first, upper ? node.end : middle};
}

static bool is_leaf(Node node)
{
    return node.end - node.first <= LEAF_ROWS;
}

static void lower_corner(double *corner, const double *point, size_t dimensions)
{
    for (size_t i = 0; i < dimensions; i++)
        corner[i] = MIN(corner[i], point[i]);
}

static void build(CoshTree *tree, CoshRows rows, CoshRowRef *refs, Node node, size_t split)
{
    size_t dimensions = tree->dimensions;
    double *corner = tree->corners + node.number * dimensions;
    for (size_t i = 0; i < dimensions; i++)
        corner[i] = INFINITY;
    if (is_leaf(node)) {
        for (size_t row = node.first; row < node.end; row++) {
            const double *point = cosh_rows_at(rows, cosh_row_number(refs[row]));
            memcpy(tree->points + row * dimensions, point, dimensions * sizeof *point);
            lower_corner(corner, point, dimensions);
        }
        return;
    }
    cosh_rows_sort(cosh_rows_column(rows, split), refs + node.first, refs + rows.count, node.end - node.first);
    for (int upper = 0; upper < 2; upper++) {
        Node half = child(node, upper);
        build(tree, rows, refs, half, split + 1 < dimensions ? split + 1 : 0);
        lower_corner(corner, tree->corners + half.number * dimensions, dimensions);
    }
}

CoshTree *cosh_tree_new(CoshRows rows, GError **error)
{
    g_autoptr(CoshTree) tree = g_new0(CoshTree, 1);
    *tree = (CoshTree){.count = rows.count, .dimensions = rows.dimensions};
    size_t point_bytes = rows.dimensions * sizeof(double), leaves = 1;
    while (leaves * LEAF_ROWS < rows.count)
        leaves *= 2;
    g_autofree CoshRowRef *refs = cosh_row_refs_new(rows.count, error);
    if (!refs || !(tree->points = cosh_try_array(rows.count, point_bytes, error)) ||
        !(tree->corners = cosh_try_array(2 * leaves, point_bytes, error)))
        return NULL;
    build(tree, rows, refs, (Node){1, 0, rows.count}, 0);
    return g_steal_pointer(&tree);
}

void cosh_tree_free(CoshTree *tree)
{
    if (!tree)
        return;
    g_free(tree->points);
    g_free(tree->corners);
    g_free(tree);
}

/* Without branches, whose outcomes here are close to random. */
static bool dominates(const double *a, const double *b, size_t dimensions)
{
    unsigned worse = 0, better = 0;
    for (size_t i = 0; i < dimensions; i++) {
        worse |= a[i] > b[i];
        better |= a[i] < b[i];
    }
    return better > worse;
}

static bool search(const CoshTree *tree, Node node, const double *point)
{
    size_t dimensions = tree->dimensions;
    if (!dominates(tree->corners + node.number * dimensions, point, dimensions))
        return false;
    if (!is_leaf(node))
        return search(tree, child(node, false), point) || search(tree, child(node, true), point);
    for (size_t row = node.first; row < node.end; row++)
        if (dominates(tree->points + row * dimensions, point, dimensions))
            return true;
    return false;
}

bool cosh_tree_dominates(const CoshTree *tree, const double *point)
{
    return search(tree, (Node){1, 0, tree->count}, point);
}
