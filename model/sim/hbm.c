/* The port that all channels share: the address map, and the bound on accesses in flight. */
#include "model/sim/hbm.h"

#include "model/design/design.h"
#include "model/sim/hbm_controller.h"

/* Inside, time starts one refresh interval late, so that a reservation can look back from any time. */
#define START_NS COSH_HBM_REFRESH_NS
#define WORD_BITS 64

/* The accesses in flight, counted by the time at which their slots come free. */
typedef struct {
    uint32_t count;
    uint64_t cursor_ns; /* none comes free before this */
    uint64_t occupied[COSH_HBM_HORIZON_NS / WORD_BITS];
    uint16_t freed[COSH_HBM_HORIZON_NS];
} InFlight;

struct CoshHbm {
    CoshHbmConfig config;
    CoshHbmCounts counts;
    uint64_t accepted_ns, done_ns;
    InFlight in_flight;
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

static void hold_slot(InFlight *in_flight, uint64_t free_ns)
{
    uint64_t place = free_ns % COSH_HBM_HORIZON_NS;
    in_flight->occupied[place / WORD_BITS] |= UINT64_C(1) << place % WORD_BITS;
    in_flight->freed[place]++;
    in_flight->count++;
}

/* Frees the slots that come free first, and gives that time. */
static uint64_t free_first_slots(InFlight *in_flight)
{
    uint64_t time_ns = in_flight->cursor_ns, bits;
    while (!(bits = in_flight->occupied[time_ns % COSH_HBM_HORIZON_NS / WORD_BITS] >> time_ns % WORD_BITS))
        time_ns += WORD_BITS - time_ns % WORD_BITS;
    time_ns += (unsigned)__builtin_ctzll(bits);
    uint64_t place = time_ns % COSH_HBM_HORIZON_NS;
    in_flight->occupied[place / WORD_BITS] ^= UINT64_C(1) << place % WORD_BITS;
    in_flight->count -= in_flight->freed[place];
    in_flight->freed[place] = 0;
    return in_flight->cursor_ns = time_ns;
}

static uint64_t slot_ns(InFlight *in_flight, uint32_t slots, uint64_t time_ns)
{
    while (in_flight->count && in_flight->cursor_ns + 64 < time_ns) {
        uint64_t place = in_flight->cursor_ns % COSH_HBM_HORIZON_NS / WORD_BITS;
        for (uint64_t bits = in_flight->occupied[place]; bits; bits &= bits - 1) {
            uint16_t *freed = &in_flight->freed[place * WORD_BITS + (unsigned)__builtin_ctzll(bits)];
            in_flight->count -= *freed;
            *freed = 0;
        }
        in_flight->occupied[place] = 0;
        in_flight->cursor_ns += WORD_BITS - in_flight->cursor_ns % WORD_BITS;
    }
    if (!in_flight->count)
        in_flight->cursor_ns = time_ns;
    if (in_flight->count < slots)
        return time_ns;
    uint64_t free_ns = free_first_slots(in_flight);
    return MAX(time_ns, free_ns);
}

static CoshHbmTransfer transfer(CoshHbm *hbm, uint64_t time_ns, uint64_t address, uint64_t bytes, bool write)
{
    const CoshHbmConfig *config = &hbm->config;
    uint64_t now_ns = MAX(time_ns + START_NS, hbm->accepted_ns), done_ns = now_ns;
    uint64_t end = address + bytes, accesses = 0, latency_ns = 0;
    for (address -= bytes ? address % COSH_ACCESS_BYTES : 0; address < end;) {
        uint64_t row = address / COSH_HBM_ROW_BYTES, row_end = MIN(end, (row + 1) * COSH_HBM_ROW_BYTES);
        CoshHbmController *controller = &hbm->controllers[row % config->channels];
        uint64_t page = row / config->channels;
        for (; address < row_end; address += COSH_ACCESS_BYTES, accesses++) {
            now_ns = slot_ns(&hbm->in_flight, config->max_outstanding, now_ns);
            CoshHbmTransfer access = write ? cosh_hbm_controller_write(controller, page, now_ns)
                                           : cosh_hbm_controller_read(controller, page, now_ns);
            now_ns = access.accepted_ns;
            hold_slot(&hbm->in_flight, access.done_ns + 1);
            done_ns = MAX(done_ns, access.done_ns);
            latency_ns += access.done_ns - now_ns;
            if (config->on_access)
                config->on_access(config->context, address, write, now_ns - START_NS);
        }
    }
    *(write ? &hbm->counts.writes : &hbm->counts.reads) += accesses;
    hbm->counts.read_latency_ns += write ? 0 : latency_ns;
    hbm->accepted_ns = now_ns;
    hbm->done_ns = MAX(hbm->done_ns, done_ns);
    return (CoshHbmTransfer){now_ns - START_NS, done_ns - START_NS};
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
