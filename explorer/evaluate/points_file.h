/* A --points file, read a batch of designs at a time. */
#pragma once

#include "explorer/cli/setup.h"
#include "explorer/output/print.h"

/* The workload as a row's workload columns, if it has any, leave it. */
typedef struct {
    CoshWorkload *workload;
    CoshModel *model; /* NULL for the simulator */
    uint64_t serial;  /* differs from that of any other of the file, even one since freed */
    json_t *fields;   /* that name it in the output */
    GString *csv;     /* the same as CSV, each followed by a comma */
} CoshPointsWorkload;

typedef struct {
    CoshDesign design;
    const CoshPointsWorkload *workload;
    const char *label; /* NULL when the file has no column of labels */
} CoshPointsRow;

/* A batch holds what its rows point to, so it can be evaluated while the next one is read. */
typedef struct {
    GArray *rows; /* of CoshPointsRow; empty at the end of the file */
    GHashTable *workloads;
    GStringChunk *labels;
} CoshPointsBatch;

void cosh_points_batch_free(CoshPointsBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshPointsBatch, cosh_points_batch_free)

typedef struct CoshPointsFile CoshPointsFile;

/* `setup` gives the keys that a row leaves out, and must outlive the file and its batches. */
CoshPointsFile *cosh_points_open(const char *path, const CoshSetup *setup, CoshEngine engine, GError **error);
void cosh_points_free(CoshPointsFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshPointsFile, cosh_points_free)

/* The name of the column of labels, or NULL. */
const char *cosh_points_label_name(const CoshPointsFile *file);

/* Names on standard error the columns, and the `assignments` of --set, that someone may wrongly expect to act. */
void cosh_points_tell_unused(const CoshPointsFile *file, char *const *assignments);

/* `previous` is NULL or the batch before, whose workloads are used again. */
CoshPointsBatch *cosh_points_read(CoshPointsFile *file, const CoshPointsBatch *previous, GError **error);
