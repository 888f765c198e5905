#include "workloads/graph_keys.h"

#include "model/graph/limits.h"
#include "workloads/spec.h"

static const char *const each[] = {"each", NULL};
static const char *const all[] = {"all", NULL};
static const char *const near_names[] = {"refuse", "same", "distinct", NULL};
static const char *const marked_rows[] = {"refuse", "skip", "read", NULL};

/* clang-format off */
#define KEY(name, field, kind, initial, min, max, unit, choices, meaning, shown) \
    {name, COSH_KIND_##kind, COSH_ROLE_GRAPH, offsetof(CoshGraphSettings, field), initial, min, max, unit, choices, meaning, shown},
#define TEXT(name, field, shown, meaning) KEY(name, edges.field, TEXT, 0, 0, 0, "", NULL, meaning, shown)
#define GENERATOR_KEY(name, kind, initial, min, max, unit, meaning) \
    KEY(#name, generator.name, kind, initial, min, max, unit, NULL, meaning, NULL)

static const CoshKey keys[] = {
    TEXT("edges", common.path, "none",
         "edge lists: a path, a glob or a list; an entry may be {path, columns, edge_type, src_type, dst_type}")
    TEXT("columns", common.columns, "by the header",
         "each column's role: src, dst, time, start, end, clock, edge_type, src_type, dst_type or skip")
    TEXT("src_type", common.src_type, "one type", "the type of each source that no column gives")
    TEXT("dst_type", common.dst_type, "one type", "the type of each target that no column gives")
    TEXT("edge_type", common.edge_type, "one type", "the type of each edge that no column gives")
    TEXT("time_from", time_from, "the first", "keep the rows from this time on")
    TEXT("time_to", time_to, "the last", "keep the rows through this time")
    TEXT("time_format", time_format, "ISO 8601", "a strptime pattern for dates, or number to read 20240131 as a number")
    TEXT("time_step", time_step, "none", "in place of snapshots: the time that one snapshot covers, such as 1d")
    KEY("snapshots", edges.snapshots, COUNT, COSH_EACH, 1, COSH_MAX_SNAPSHOTS, "snapshots", each,
        "cut time into so many equal spans, or make a snapshot of each distinct time", "each up to 32 times, else 8")
    KEY("lifetime", edges.lifetime, COUNT, 1, 1, COSH_MAX_SNAPSHOTS, "snapshots", all,
        "how long a row's edge stays present", NULL)
    KEY("undirected", edges.undirected, BOOL, 0, 0, 1, "", NULL,
        "also add each reverse edge; a KONECT file marked sym does so unless this is set", NULL)
    KEY("window", edges.window, COUNT, COSH_ALL, 1, COSH_MAX_WINDOW, "snapshots", all,
        "snapshots processed together; a longer series runs window after window", "all, or 64")
    KEY("near_names", edges.near_names, CHOICE, COSH_NEAR_REFUSE, 0, 2, "", near_names,
        "how to take types that differ as buy and Buy, and ids that differ as 12 and 12.0", NULL)
    KEY("marked_rows", edges.marked_rows, CHOICE, COSH_MARKED_REFUSE, 0, 2, "", marked_rows,
        "how to take a whole row that starts with # or %: as a comment to skip, or as a row to read", NULL)
#include "workloads/generator/generator_keys.def"
};
/* clang-format on */

const CoshKeyTable cosh_graph_keys = {keys, G_N_ELEMENTS(keys)};

_Static_assert(G_N_ELEMENTS(keys) <= 64, "a spec has one bit for each key");
