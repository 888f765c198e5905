/* Synthetic traffic through the simulator's HBM, made as it was for DRAMsim3's reference table. */
#include "explorer/crosscheck/component.h"
#include "model/design/design.h"
#include "model/random/hash.h"
#include "model/sim/hbm.h"

#include <math.h>

enum { PATTERN, CHANNELS, REQUEST, OUTSTANDING, WRITE_FRACTION, FOOTPRINT, ACCESSES, INPUT_COUNT };
enum { BANDWIDTH, READ_LATENCY, ROW_HIT_RATE, ENERGY };
enum { RANDOM, SEQUENTIAL };

static const char *const patterns[] = {[RANDOM] = "random", [SEQUENTIAL] = "sequential", NULL};

static const CoshKey columns[INPUT_COUNT] = {
    [PATTERN] = {.name = "pattern", .kind = COSH_KIND_CHOICE, .choices = patterns},
    [CHANNELS] = {.name = "channels", .kind = COSH_KIND_COUNT, .min = 1, .max = 128, .unit = ""},
    [REQUEST] = {.name = "request_bytes", .kind = COSH_KIND_BYTES, .min = 64, .max = COSH_GIB, .unit = "B"},
    [OUTSTANDING] = {.name = "outstanding", .kind = COSH_KIND_COUNT, .min = 1, .max = 65536, .unit = ""},
    [WRITE_FRACTION] = {.name = "write_fraction", .kind = COSH_KIND_REAL, .max = 1, .unit = ""},
    [FOOTPRINT] = {.name = "footprint_bytes",
                   .kind = COSH_KIND_BYTES,
                   .default_value = COSH_GIB,
                   .min = 64,
                   .max = 128 * COSH_GIB,
                   .unit = "B"},
    [ACCESSES] =
        {.name = "accesses", .kind = COSH_KIND_COUNT, .default_value = 204800, .min = 1, .max = 1e9, .unit = ""},
};

static const char *const results[] = {"bandwidth_gbps", "read_latency_ns", "row_hit_rate", "energy_pj_per_bit", NULL};

static uint64_t split_mix(uint64_t *state)
{
    uint64_t value = cosh_mix(*state);
    *state += UINT64_C(0x9e3779b97f4a7c15);
    return value;
}

/* Offers every request at once, and gives the time up to and including the last completion. */
static double play_ns(CoshHbm *hbm, const double *inputs)
{
    uint64_t request_bytes = (uint64_t)inputs[REQUEST], places = (uint64_t)inputs[FOOTPRINT] / request_bytes;
    uint64_t total_bytes = (uint64_t)inputs[ACCESSES] * COSH_ACCESS_BYTES, state = 1, done_ns = 0;
    for (uint64_t request = 0; request * request_bytes < total_bytes; request++) {
        uint64_t address = (inputs[PATTERN] == RANDOM ? split_mix(&state) : request) % places * request_bytes;
        uint64_t bytes = MIN(request_bytes, total_bytes - request * request_bytes);
        bool write = cosh_hash_unit(split_mix(&state)) < inputs[WRITE_FRACTION];
        CoshHbmTransfer transfer = (write ? cosh_hbm_write : cosh_hbm_read)(hbm, 0, address, bytes);
        done_ns = MAX(done_ns, transfer.done_ns);
    }
    return (double)done_ns + 1;
}

/* The stack's own part of what a run is charged; the interposer, PHY and controller are not in DRAMsim3. */
static double stack_pj(const CoshTechnology *technology, CoshHbmCounts counts, double channel_ns)
{
    return (double)counts.activates * technology->hbm_activate_pj + (double)counts.reads * technology->hbm_read_pj +
           (double)counts.writes * technology->hbm_write_pj +
           channel_ns * (technology->hbm_standby_open_mw + technology->hbm_refresh_mw);
}

static bool run(const CoshTechnology *technology, const double *inputs, double *outputs, GError **error)
{
    if (fmod(inputs[REQUEST], COSH_ACCESS_BYTES) != 0)
        return cosh_refuse(error, "request_bytes is not a whole number of accesses; use a multiple of 64");
    if (inputs[FOOTPRINT] < inputs[REQUEST])
        return cosh_refuse(error, "footprint_bytes is less than request_bytes; raise it");
    if (inputs[FOOTPRINT] > inputs[CHANNELS] * COSH_GIB)
        return cosh_refuse(error, "footprint_bytes is more than the channels hold, 1GiB each; lower it");

    CoshHbmConfig config = {.channels = (uint32_t)inputs[CHANNELS], .max_outstanding = (uint32_t)inputs[OUTSTANDING]};
    g_autoptr(CoshHbm) hbm = cosh_hbm_new(&config, error);
    if (!hbm)
        return false;
    double elapsed_ns = play_ns(hbm, inputs), bytes = inputs[ACCESSES] * COSH_ACCESS_BYTES;
    cosh_hbm_flush(hbm);
    CoshHbmCounts counts = cosh_hbm_counts(hbm);
    outputs[BANDWIDTH] = bytes / elapsed_ns;
    outputs[READ_LATENCY] = counts.reads ? (double)counts.read_latency_ns / (double)counts.reads : NAN;
    outputs[ROW_HIT_RATE] = (double)counts.row_hits / inputs[ACCESSES];
    outputs[ENERGY] = stack_pj(technology, counts, inputs[CHANNELS] * elapsed_ns) / (8 * bytes);
    return true;
}

const CoshComponent cosh_component_dram = {"dram", {columns, INPUT_COUNT}, WRITE_FRACTION, results, run};
