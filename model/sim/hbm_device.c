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

/* An activation is reserved through a view that has it at this bit. */
#define CENTRE 32
#define BANKS_PER_GROUP (COSH_HBM_BANKS / COSH_HBM_BANK_GROUPS)

/* The bits of a view that lie strictly between two others. */
static uint64_t between(int low, int high)
{
    return (UINT64_C(1) << high) - (UINT64_C(2) << low);
}

/* The bits that are less than `cycles` from the centre. */
static uint64_t within(int cycles)
{
    return between(CENTRE - cycles, CENTRE + cycles);
}

/* Four activations within tFAW ban a fifth wherever it would share that time with them. */
static uint64_t four_activation_ban(uint64_t activated)
{
    uint64_t first = activated & within(T_FAW), fourth = first, banned = 0;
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
    uint64_t banned = within(T_RRD_S) | four_activation_ban(cosh_view_get(view, COSH_LANE_ACTIVATED));
    for (unsigned other = 0; other < COSH_HBM_BANK_GROUPS; other++)
        cosh_view_mark(view, COSH_LANE_ACTIVATE + other, banned);
    cosh_view_mark(view, COSH_LANE_ACTIVATE + group, within(T_RRD_L));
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
        bool at_start = refresh_ns == COSH_HBM_REFRESH_NS; /* a run does not begin with a refresh */
        if (at_start || time_ns >= refresh_ns + REFRESH_PAUSE)
            break;
    }
    reserve_activation(&device->calendar, group, time_ns);
    *bank = (CoshHbmBank){row, refresh_ns + COSH_HBM_REFRESH_NS, time_ns + T_RCD, time_ns + T_RAS, false};
    device->activates++;
}

static CoshLane lane_of(bool write)
{
    return write ? COSH_LANE_WRITE : COSH_LANE_READ;
}

uint64_t cosh_hbm_device_prepare(CoshHbmDevice *device, unsigned bank, uint64_t row, bool write, uint64_t ready_ns)
{
    const CoshHbmBank *state = &device->banks[bank];
    for (;; ready_ns = state->open_until_ns) {
        if (state->row != row || ready_ns >= state->open_until_ns)
            open_row(device, bank, row, ready_ns);
        uint64_t time_ns = cosh_calendar_first_free(&device->calendar, lane_of(write), MAX(ready_ns, state->column_ns));
        if (time_ns < state->open_until_ns)
            return time_ns;
    }
}

unsigned cosh_hbm_device_train(CoshHbmDevice *device, unsigned bank, bool write, uint64_t time_ns)
{
    uint64_t banned = cosh_view_get(cosh_calendar_view(&device->calendar, time_ns), lane_of(write));
    uint64_t free_ns = (unsigned)__builtin_ctzll(banned | UINT64_C(1) << (COSH_PAGE_NS - 1));
    return (unsigned)(MIN(free_ns, device->banks[bank].open_until_ns - time_ns) + 1) / COSH_HBM_BURST_NS;
}

uint64_t cosh_hbm_device_issue(CoshHbmDevice *device, unsigned bank, bool write, uint64_t time_ns, unsigned count)
{
    uint64_t last_ns = time_ns + (uint64_t)(count - 1) * COSH_HBM_BURST_NS;
    uint64_t turn_before_ns = write ? READ_TO_WRITE : WRITE_TO_READ,
             turn_after_ns = write ? WRITE_TO_READ : READ_TO_WRITE;
    cosh_calendar_mark(&device->calendar, lane_of(write), time_ns - COSH_HBM_BURST_NS + 1,
                       last_ns + COSH_HBM_BURST_NS - 1);
    cosh_calendar_mark(&device->calendar, lane_of(!write), time_ns - turn_before_ns + 1, last_ns + turn_after_ns - 1);

    CoshHbmBank *state = &device->banks[bank];
    state->column_ns = last_ns + COSH_HBM_BURST_NS;
    state->precharge_ns = MAX(state->precharge_ns, last_ns + (write ? WRITE_TO_PRECHARGE : T_RTP));
    device->row_hits += count - !state->used;
    state->used = true;
    return last_ns;
}
