/* Output files that appear whole or not at all, so that a failure leaves an earlier result as it was. */
#pragma once

#include "model/error.h"

#include <stdio.h>

typedef struct CoshOutputFile CoshOutputFile;

CoshOutputFile *cosh_output_open(const char *path, GError **error);

/* Write here; errors show at the commit. */
FILE *cosh_output_stream(const CoshOutputFile *file);

/* Files that belong together are all flushed before any is committed, so that a full disk replaces none. */
bool cosh_output_flush(CoshOutputFile *file, GError **error);
bool cosh_output_commit(CoshOutputFile *file, GError **error);

/* Without a commit, discards what was written. */
void cosh_output_free(CoshOutputFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshOutputFile, cosh_output_free)

/* Open, write and commit in one call. */
bool cosh_write_file(const char *path, const char *bytes, size_t length, GError **error);

/* Refuses an output that is the same file as an input, under whatever name. Either may be NULL. */
bool cosh_output_spares(const char *output, const char *input, GError **error);

/* Makes a folder and those above it, unless it is there. */
bool cosh_make_folder(const char *path, GError **error);

/* Both turn errno into an error and return false. A path that cannot be created is bad input unless the disk is full.
 */
bool cosh_fail_to_write(const char *path, GError **error);
bool cosh_fail_to_create(const char *path, GError **error);
