/* From edge lists to a graph. */
#pragma once

#include "model/graph/graph.h"
#include "workloads/edges/options.h"

/* What was read, for a user to check. A generated graph has only a rule. */
typedef struct {
    char *snapshot_rule;
    size_t files;
    uint64_t rows;
    char *columns;                /* of the first file */
    char *time_first, *time_last; /* of the rows that were kept; NULL where files stand for times */
    char **relation_names;        /* source type, edge type and target type of each relation in turn */
} CoshReading;

void cosh_reading_clear(CoshReading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CoshReading, cosh_reading_clear)

/* `files` holds CoshEdgeFile, without globs. `origin` names the workload in messages that concern no one file. The
 * result does not depend on the order of rows. Time and memory are linear in the rows and in the graph. */
CoshGraph *cosh_edge_lists_read(const GPtrArray *files, const CoshEdgeOptions *options, const char *origin,
                                CoshReading *reading, GError **error);
