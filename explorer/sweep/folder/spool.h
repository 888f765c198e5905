/* A file that grows over many runs under the name PATH.part, and takes its own name when it is whole. */
#pragma once

#include "model/error.h"

#include <stdint.h>

/* How far the file has come. The checksum stands in for syncing: what a power cut spoils is noticed and written again.
 */
typedef struct {
    uint64_t pieces, bytes, crc;
} CoshSpoolMark;

typedef struct CoshSpool CoshSpool;

/* Continues from the mark, which must outlive the spool, or resets it if the file does not bear it out. */
CoshSpool *cosh_spool_open(const char *path, CoshSpoolMark *mark, uint64_t piece_count, GError **error);
void cosh_spool_free(CoshSpool *spool);

/* Puts a checksum after a piece. This is apart from appending so that many threads can do it. */
void cosh_spool_seal(GString *piece);
bool cosh_spool_append(CoshSpool *spool, const GString *sealed, GError **error);

bool cosh_spool_is_whole(const CoshSpool *spool);
bool cosh_spool_publish(CoshSpool *spool, GError **error);
