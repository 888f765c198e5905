#include "model/sim/hbm_device.h"

/* In cycles of 1 ns, from DRAMsim3's HBM2_8Gb_x128.ini. */
enum {
    T_RCD = 14,
    T_RAS = 34,
    T_RP = 14,
    T_RRD_S = 4,
    T_RRD_L = 6,
    T_FAW = 30,
    T_RFC = 260,
    T_RTP = 5,
    WRITE_TO_PRECHARGE = COSH_HBM_WRITE_NS + 16,   /* tWR */
    WRITE_TO_READ = COSH_HBM_WRITE_NS + 6,         /* tWTR_S */
    READ_TO_WRITE = COSH_HBM_READ_NS - 4 + 2,      /* less CWL, plus tRTRS */
    REFRESH_PAUSE = COSH_HBM_BANKS + T_RP + T_RFC, /* the banks are precharged one a cycle first */
};

/* A command is reserved through a view that has it at this bit. */
#define CENTRE 32
#define BANKS_PER_GROUP (COSH_HBM_BANKS / COSH_HBM_BANK_GROUPS)

/* The bits of a view that lie strictly between two others. */
static uint64_t between(int low, int high)
{
    return (UINT64_C(1) << high) - (UINT64_C(2) << low);
}

/* What a command bans for another that must come `before` cycles before it or `after` cycles after it. */
static uint64_t ban(int before, int after)
{
    return between(CENTRE - before, CENTRE + after);
}

/* Four activations within tFAW ban a fifth wherever it would share that time with them. */
static uint64_t four_activation_ban(uint64_t activated)
{
    uint64_t first = activated & ban(T_FAW, T_FAW), fourth = first, banned = 0;
    for (int i = 0; i < 3; i++)
        fourth &= fourth - 1;
    for (; fourth; first &= first - 1, fourth &= fourth - 1) {
        int low = __builtin_ctzll(first), high = __builtin_ctzll(fourth);
        if (high - low < T_FAW && low <= CENTRE && high >= CENTRE)
            banned |= between(high - T_FAW, low + T_FAW);
    }
    return banned;
}

static void reserve_activation(CoshCalendar *calendar, unsigned group, uint64_t time_ns)
{
    CoshCalendarView view = cosh_calendar_view(calendar, time_ns - CENTRE);
    cosh_view_mark(view, COSH_LANE_ACTIVATED, UINT64_C(1) << CENTRE);
    uint64_t banned = ban(T_RRD_S, T_RRD_S) | four_activation_ban(cosh_view_get(view, COSH_LANE_ACTIVATED));
    for (unsigned other = 0; other < COSH_HBM_BANK_GROUPS; other++)
        cosh_view_mark(view, COSH_LANE_ACTIVATE + other, banned);
    cosh_view_mark(view, COSH_LANE_ACTIVATE + group, ban(T_RRD_L, T_RRD_L));
}

static void reserve_column(CoshCalendar *calendar, bool write, uint64_t time_ns)
{
    CoshCalendarView view = cosh_calendar_view(calendar, time_ns - CENTRE);
    uint64_t burst = ban(COSH_HBM_BURST_NS, COSH_HBM_BURST_NS);
    cosh_view_mark(view, COSH_LANE_READ, write ? ban(READ_TO_WRITE, WRITE_TO_READ) : burst);
    cosh_view_mark(view, COSH_LANE_WRITE, write ? burst : ban(WRITE_TO_READ, READ_TO_WRITE));
}

static void open_row(CoshHbmDevice *device, unsigned bank_number, uint64_t row, uint64_t ready_ns)
{
    CoshHbmBank *bank = &device->banks[bank_number];
    unsigned group = bank_number / BANKS_PER_GROUP;
    uint64_t time_ns = MAX(ready_ns, bank->precharge_ns), refresh_ns;
    if (time_ns < bank->open_until_ns)
        time_ns += T_RP;
    for (;; time_ns = refresh_ns + REFRESH_PAUSE) {
        time_ns = cosh_calendar_first_free(&device->calendar, COSH_LANE_ACTIVATE + group, time_ns);
        refresh_ns = time_ns - time_ns % COSH_HBM_REFRESH_NS;
        if (time_ns >= refresh_ns + REFRESH_PAUSE || refresh_ns == COSH_HBM_REFRESH_NS)
            break;
    }
    reserve_activation(&device->calendar, group, time_ns);
    *bank = (CoshHbmBank){row, refresh_ns + COSH_HBM_REFRESH_NS, time_ns + T_RCD, time_ns + T_RAS, false};
    device->activates++;
}

uint64_t cosh_hbm_device_prepare(CoshHbmDevice *device, unsigned bank, uint64_t row, bool write, uint64_t ready_ns)
{
    const CoshHbmBank *state = &device->banks[bank];
    for (;; ready_ns = state->open_until_ns) {
        if (state->row != row || ready_ns >= state->open_until_ns)
            open_row(device, bank, row, ready_ns);
        uint64_t time_ns = cosh_calendar_first_free(&device->calendar, write ? COSH_LANE_WRITE : COSH_LANE_READ,
                                                    MAX(ready_ns, state->column_ns));
        if (time_ns < state->open_until_ns)
            return time_ns;
    }
}

void cosh_hbm_device_issue(CoshHbmDevice *device, unsigned bank, bool write, uint64_t time_ns)
{
    CoshHbmBank *state = &device->banks[bank];
    reserve_column(&device->calendar, write, time_ns);
    state->column_ns = time_ns + COSH_HBM_BURST_NS;
    state->precharge_ns = MAX(state->precharge_ns, time_ns + (write ? WRITE_TO_PRECHARGE : T_RTP));
    device->row_hits += state->used;
    state->used = true;
}
