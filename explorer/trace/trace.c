#include "explorer/trace/trace.h"

#include "explorer/output/file.h"
#include "explorer/trace/timeline.h"

#include <inttypes.h>

struct CoshTrace {
    CoshOutputFile *timeline_file, *dram_file;
    CoshTimeline *timeline;
};

CoshTrace *cosh_trace_open(const char *timeline_path, const char *dram_path, const CoshDesign *design, GError **error)
{
    if (timeline_path && dram_path) {
        g_autofree char *timeline = g_canonicalize_filename(timeline_path, NULL);
        g_autofree char *dram = g_canonicalize_filename(dram_path, NULL);
        if (g_str_equal(timeline, dram)) {
            cosh_refuse(error, "%s: --trace and --dram-trace name the same file; give each its own", dram_path);
            return NULL;
        }
    }
    g_autoptr(CoshTrace) trace = g_new0(CoshTrace, 1);
    if (timeline_path) {
        trace->timeline_file = cosh_output_open(timeline_path, error);
        if (!trace->timeline_file)
            return NULL;
        trace->timeline = cosh_timeline_new(cosh_output_stream(trace->timeline_file), design->clock_mhz);
    }
    if (dram_path) {
        trace->dram_file = cosh_output_open(dram_path, error);
        if (!trace->dram_file)
            return NULL;
    }
    return g_steal_pointer(&trace);
}

static void on_activity(void *context, CoshUnit unit, uint32_t instance, const char *what, uint64_t start, uint64_t end)
{
    const CoshTrace *trace = context;
    cosh_timeline_activity(trace->timeline, unit, instance, what, start, end);
}

static void on_occupancy(void *context, CoshUnit buffer, uint64_t cycle, uint64_t bytes)
{
    const CoshTrace *trace = context;
    cosh_timeline_occupancy(trace->timeline, buffer, cycle, bytes);
}

/* DRAMsim3 counts in cycles of its own clock, which for this HBM2 are nanoseconds. */
static void on_dram_access(void *context, uint64_t address, bool write, uint64_t time_ns)
{
    const CoshTrace *trace = context;
    fprintf(cosh_output_stream(trace->dram_file), "0x%" PRIX64 " %s %" PRIu64 "\n", address, write ? "WRITE" : "READ",
            time_ns);
}

CoshSimObserver cosh_trace_observer(CoshTrace *trace)
{
    return (CoshSimObserver){
        .context = trace,
        .activity = trace->timeline ? on_activity : NULL,
        .occupancy = trace->timeline ? on_occupancy : NULL,
        .dram_access = trace->dram_file ? on_dram_access : NULL,
    };
}

bool cosh_trace_commit(CoshTrace *trace, GError **error)
{
    if (trace->timeline)
        cosh_timeline_finish(trace->timeline);
    return (!trace->dram_file || cosh_output_flush(trace->dram_file, error)) &&
           (!trace->timeline_file || cosh_output_commit(trace->timeline_file, error)) &&
           (!trace->dram_file || cosh_output_commit(trace->dram_file, error));
}

void cosh_trace_free(CoshTrace *trace)
{
    if (!trace)
        return;
    g_clear_pointer(&trace->timeline, cosh_timeline_free);
    g_clear_pointer(&trace->timeline_file, cosh_output_free);
    g_clear_pointer(&trace->dram_file, cosh_output_free);
    g_free(trace);
}
