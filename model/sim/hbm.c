/* The port that all channels share: the address map, and the bound on accesses in flight. */
#include "model/sim/hbm.h"

#include "model/sim/hbm_controller.h"

/* Inside, time starts one refresh interval late, so that a reservation can look back from any time. */
#define START_NS COSH_HBM_REFRESH_NS

/* A slot is free the cycle after its access completes. */
#define WRITE_HOLD_NS 2
#define LEAST_READ_HOLD_NS (COSH_HBM_READ_NS + 2)

/* The slots of the accesses in flight, counted by the time at which they come free. */
typedef struct {
    uint32_t taken;
    uint64_t cursor_ns; /* none comes free before this */
    uint16_t freed[COSH_HBM_HORIZON_NS];
} Slots;

struct CoshHbm {
    CoshHbmConfig config;
    CoshHbmCounts counts;
    uint64_t accepted_ns, done_ns;
    Slots slots;
    CoshHbmController *controllers;
};

CoshHbm *cosh_hbm_new(const CoshHbmConfig *config, GError **error)
{
    g_autoptr(CoshHbm) hbm = g_new0(CoshHbm, 1);
    hbm->config = *config;
    hbm->accepted_ns = hbm->done_ns = START_NS;
    hbm->controllers = cosh_try_array(config->channels, sizeof *hbm->controllers, error);
    return hbm->controllers ? g_steal_pointer(&hbm) : NULL;
}

void cosh_hbm_free(CoshHbm *hbm)
{
    if (hbm)
        g_free(hbm->controllers);
    g_free(hbm);
}

static void free_next_slots(Slots *slots)
{
    uint16_t *freed = &slots->freed[slots->cursor_ns++ % COSH_HBM_HORIZON_NS];
    slots->taken -= *freed;
    *freed = 0;
}

/* Takes slots for at least one and at most `wanted` accesses, and notes from when each has its own. It stops where
 * the next slot might be one that these accesses give back, which is `least_hold_ns` after the first at the soonest. */
static void take_slots(CoshHbm *hbm, CoshHbmAccesses *accesses, unsigned wanted, uint64_t least_hold_ns)
{
    Slots *slots = &hbm->slots;
    while (slots->taken && (slots->cursor_ns <= hbm->accepted_ns || slots->taken == hbm->config.max_outstanding))
        free_next_slots(slots);
    slots->cursor_ns = MAX(slots->cursor_ns, hbm->accepted_ns + 1);
    unsigned count = 0;
    for (uint64_t until_ns = slots->cursor_ns - 1 + least_hold_ns;; free_next_slots(slots)) {
        unsigned more = MIN(wanted - count, hbm->config.max_outstanding - slots->taken);
        slots->taken += more;
        while (more--)
            accesses->accepted_ns[count++] = slots->cursor_ns - 1;
        if (count == wanted || slots->cursor_ns == until_ns)
            break;
    }
    accesses->count = count;
}

static void observe(const CoshHbmConfig *config, uint64_t address, bool write, uint64_t accepted_ns)
{
    config->on_access(config->context, address, write, accepted_ns - START_NS);
}

/* Both run accesses that have their slots, and give the time when all are done. */
static uint64_t run_reads(CoshHbm *hbm, CoshHbmController *controller, CoshHbmAccesses *reads, uint64_t address)
{
    cosh_hbm_controller_read(controller, reads);
    uint64_t latency_ns = 0, last = reads->count - 1;
    for (uint64_t i = 0; i <= last; i++) {
        hbm->slots.freed[(reads->done_ns[i] + 1) % COSH_HBM_HORIZON_NS]++;
        latency_ns += reads->done_ns[i] - reads->accepted_ns[i];
    }
    for (uint64_t i = 0; hbm->config.on_access && i <= last; i++)
        observe(&hbm->config, address + i * COSH_ACCESS_BYTES, false, reads->accepted_ns[i]);
    hbm->counts.reads += reads->count;
    hbm->counts.read_latency_ns += latency_ns;
    hbm->accepted_ns = reads->accepted_ns[last];
    return reads->done_ns[last];
}

/* Writes that are waiting when there is room for them are accepted together. */
static uint64_t run_writes(CoshHbm *hbm, CoshHbmController *controller, const CoshHbmAccesses *writes, uint64_t address)
{
    for (unsigned first = 0, end = 0; first < writes->count; first = end) {
        CoshHbmWriteRoom room =
            cosh_hbm_controller_write_room(controller, MAX(hbm->accepted_ns, writes->accepted_ns[first]));
        end = MIN(writes->count, first + room.count);
        while (end > first + 1 && writes->accepted_ns[end - 1] > room.from_ns)
            end--;
        cosh_hbm_controller_write(controller, writes->page, end - first, room.from_ns);
        hbm->slots.freed[(room.from_ns + WRITE_HOLD_NS) % COSH_HBM_HORIZON_NS] += (uint16_t)(end - first);
        hbm->accepted_ns = room.from_ns;
        for (uint64_t i = first; hbm->config.on_access && i < end; i++)
            observe(&hbm->config, address + i * COSH_ACCESS_BYTES, true, room.from_ns);
    }
    hbm->counts.writes += writes->count;
    return hbm->accepted_ns + 1;
}

/* Runs the next accesses from `*address` on, within one row and below `end`, and gives the time when all are done. */
static uint64_t access_row(CoshHbm *hbm, uint64_t *address, uint64_t end, bool write)
{
    const CoshHbmConfig *config = &hbm->config;
    uint64_t row = *address / COSH_HBM_ROW_BYTES, bytes = MIN(end, (row + 1) * COSH_HBM_ROW_BYTES) - *address;
    CoshHbmController *controller = &hbm->controllers[row % config->channels];
    CoshHbmAccesses accesses;
    accesses.page = row / config->channels;
    take_slots(hbm, &accesses, (unsigned)(bytes + COSH_ACCESS_BYTES - 1) / COSH_ACCESS_BYTES,
               write ? WRITE_HOLD_NS : LEAST_READ_HOLD_NS);
    uint64_t done_ns =
        write ? run_writes(hbm, controller, &accesses, *address) : run_reads(hbm, controller, &accesses, *address);
    *address += (uint64_t)accesses.count * COSH_ACCESS_BYTES;
    return done_ns;
}

static CoshHbmTransfer transfer(CoshHbm *hbm, uint64_t time_ns, uint64_t address, uint64_t bytes, bool write)
{
    hbm->accepted_ns = MAX(time_ns + START_NS, hbm->accepted_ns);
    uint64_t done_ns = hbm->accepted_ns, end = address + bytes;
    for (address -= bytes ? address % COSH_ACCESS_BYTES : 0; address < end;) {
        uint64_t row_done_ns = access_row(hbm, &address, end, write);
        done_ns = MAX(done_ns, row_done_ns);
    }
    hbm->done_ns = MAX(hbm->done_ns, done_ns);
    return (CoshHbmTransfer){hbm->accepted_ns - START_NS, done_ns - START_NS};
}

CoshHbmTransfer cosh_hbm_read(CoshHbm *hbm, uint64_t time_ns, uint64_t address, uint64_t bytes)
{
    return transfer(hbm, time_ns, address, bytes, false);
}

CoshHbmTransfer cosh_hbm_write(CoshHbm *hbm, uint64_t time_ns, uint64_t address, uint64_t bytes)
{
    return transfer(hbm, time_ns, address, bytes, true);
}

uint64_t cosh_hbm_flush(CoshHbm *hbm)
{
    uint64_t idle_ns = hbm->done_ns;
    for (uint32_t channel = 0; channel < hbm->config.channels; channel++) {
        uint64_t channel_idle_ns = cosh_hbm_controller_flush(&hbm->controllers[channel]);
        idle_ns = MAX(idle_ns, channel_idle_ns);
    }
    return idle_ns - START_NS;
}

CoshHbmCounts cosh_hbm_counts(const CoshHbm *hbm)
{
    CoshHbmCounts counts = hbm->counts;
    for (uint32_t channel = 0; channel < hbm->config.channels; channel++) {
        counts.activates += hbm->controllers[channel].device.activates;
        counts.row_hits += hbm->controllers[channel].device.row_hits;
    }
    return counts;
}
