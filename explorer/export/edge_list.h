/* A graph as a CSV file: a row for each edge of each snapshot, with vertices, types and snapshots by their numbers. */
#pragma once

#include "explorer/output/file.h"
#include "model/graph/graph.h"

/* *crc is the CRC-32 of the text, before any compression. `path` names the file in errors. */
bool cosh_edge_list_write(const CoshGraph *graph, CoshOutputFile *file, const char *path, bool gzip, uint32_t *crc,
                          GError **error);

/* The same checksum for a file that exists; false if it cannot be read. */
bool cosh_edge_list_checksum(const char *path, uint32_t *crc);
