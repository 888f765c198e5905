/* The model for one workload on one thread, with each part tabulated over the axes it depends on.
 *
 * Entries are computed when first needed, and kept in a direct-mapped table of bounded size: a part with more entries
 * than fit costs time, never memory. The results have the same bits as cosh_estimate's. */
#pragma once

#include "explorer/sweep/engine/batch.h"
#include "explorer/sweep/engine/layout.h"

typedef struct CoshTables CoshTables;

/* The layout and the batch must outlive the tables. */
CoshTables *cosh_tables_new(const CoshTermLayout *layout, const CoshBatch *batch, size_t workload);
void cosh_tables_free(CoshTables *tables);

/* The batch has new points and no shift. */
void cosh_tables_load(CoshTables *tables);

/* The batch's shift has changed by `steps` on a design axis, and no lane has left its box. */
void cosh_tables_move(CoshTables *tables, size_t axis, int64_t steps);

/* Fills the workload's lanes, looking up only the parts that changed. */
void cosh_tables_evaluate(CoshTables *tables);
