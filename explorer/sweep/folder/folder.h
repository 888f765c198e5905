/* A sweep's folder, held against other processes and other sweeps. */
#pragma once

#include "explorer/sweep/folder/format.h"
#include "model/error.h"

#include <stdint.h>

typedef struct {
    char *path;
    int lock;            /* a descriptor; the system lets go of the lock however the process ends */
    GString *checkpoint; /* that of an earlier run of the same sweep, or NULL */
} CoshSweepFolder;

/* Refuses an input that a sweep into the folder at `path` would replace. */
bool cosh_sweep_folder_spares(const char *path, const char *input, GError **error);

/* Makes the folder if need be. Without `force` it refuses one that holds anything but this sweep's results under their
 * names. Either way it removes no result: those of a forced sweep replace the old ones when they are ready. */
CoshSweepFolder *cosh_sweep_folder_open(const char *path, const char *identity, bool force, GError **error);
void cosh_sweep_folder_free(CoshSweepFolder *folder);

char *cosh_sweep_folder_file(const CoshSweepFolder *folder, const char *name);

/* INFINITY if the system does not say. */
double cosh_sweep_folder_free_bytes(const CoshSweepFolder *folder);
