/* The files that a simulation streams: a timeline that Perfetto opens, and the HBM accesses for DRAMsim3. */
#pragma once

#include "model/sim/simulate.h"

typedef struct CoshTrace CoshTrace;

/* Either path may be NULL. */
CoshTrace *cosh_trace_open(const char *timeline_path, const char *dram_path, const CoshDesign *design, GError **error);

/* For one run's CoshSimOptions. It has callbacks only for the files that were asked for. */
CoshSimObserver cosh_trace_observer(CoshTrace *trace);

/* Completes the files. Freed without this, a trace leaves earlier files of their names as they were. */
bool cosh_trace_commit(CoshTrace *trace, GError **error);
void cosh_trace_free(CoshTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshTrace, cosh_trace_free)
