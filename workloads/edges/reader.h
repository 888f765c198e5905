/* Streams the rows of edge lists into memory: their vertices, their relations and their times. */
#pragma once

#include "workloads/edges/labels.h"
#include "workloads/edges/timeline.h"
#include "workloads/edges/vertices.h"

typedef struct {
    const CoshEdgeOptions *options;
    CoshLabels *vertex_types, *edge_types;
    CoshRelations *relations;
    CoshVertices *vertices;
    CoshRows rows;
    CoshTimeline timeline;
    CoshInterval seen; /* from the first time to the last, of all rows, kept or not */
    uint64_t rows_read;
    char *columns;          /* of the first file, as a `columns` line */
    const char *empty_path; /* a file without even a header, or NULL */
    bool undirected;
} CoshReader;

/* The options must outlive the reader. */
CoshReader *cosh_reader_new(const CoshEdgeOptions *options, GError **error);
void cosh_reader_free(CoshReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshReader, cosh_reader_free)

/* Rows without a time get `file_number` as theirs. A file without rows is no error here, and adds nothing. */
bool cosh_reader_add(CoshReader *reader, const CoshEdgeFile *entry, int64_t file_number, GError **error);
