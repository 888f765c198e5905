/* All that a sweep has done so far, and the checkpoint that holds it. */
#pragma once

#include "explorer/sweep/engine/tally.h"
#include "explorer/sweep/folder/format.h"
#include "explorer/sweep/folder/spool.h"

typedef struct {
    uint64_t pieces_estimated; /* by the first stage, under the model */
    CoshSpoolMark points;
} CoshCursor;

typedef struct {
    CoshCursor cursor;
    CoshSearch *search;
    CoshTally *tally;
    GArray *history;   /* doubles: the objectives, then the number, of each point on the front at some milestone */
    GArray *simulated; /* with engine: simulator, a CoshBrief by point, then by workload */
    GArray *verified;  /* the same by pick */
} CoshState;

bool cosh_state_init(CoshState *state, const CoshSweep *sweep, GError **error);
void cosh_state_clear(CoshState *state);

/* `identity` is that of the sweep: 64 characters. */
GString *cosh_state_checkpoint(const CoshState *state, const char *identity);

/* The identity in a checkpoint; NULL if the bytes are not a whole checkpoint of this format version. */
char *cosh_checkpoint_identity(const GString *checkpoint);

/* Fills a new state from such a checkpoint; false if it cannot be one of the state's sweep. */
bool cosh_state_restore(CoshState *state, const GString *checkpoint);
