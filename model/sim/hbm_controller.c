#include "model/sim/hbm_controller.h"

#include <string.h>

#define IDLE_DRAIN_WRITES 8 /* with more than these held, empty bank queues start a drain */
#define NEVER UINT64_MAX

/* The bank queues. */

static void issue(CoshHbmController *controller, unsigned bank, bool write, uint64_t time_ns)
{
    CoshHbmBankQueue *queue = &controller->bank_queues[bank];
    cosh_hbm_device_issue(&controller->device, bank, write, time_ns);
    queue->free_ns[queue->first] = time_ns;
    queue->first = (queue->first + 1) % COSH_HBM_BANK_QUEUE_DEPTH;
    controller->empty_ns = MAX(controller->empty_ns, time_ns);
}

static uint64_t next_write_ns(CoshHbmController *controller, unsigned bank)
{
    CoshHbmDevice *device = &controller->device;
    CoshHbmBankQueue *queue = &controller->bank_queues[bank];
    return queue->waiting_ns = cosh_hbm_device_prepare(device, bank, device->banks[bank].row, true, queue->waiting_ns);
}

static void issue_waiting_writes(CoshHbmController *controller, unsigned bank)
{
    for (CoshHbmBankQueue *queue = &controller->bank_queues[bank]; queue->waiting; queue->waiting--)
        issue(controller, bank, true, next_write_ns(controller, bank));
    controller->waiting_banks &= ~(1U << bank);
}

/* Issues the waiting writes of each bank that can start before `time_ns`, and tells whether there were any. */
static bool issue_writes_before(CoshHbmController *controller, uint64_t time_ns)
{
    uint32_t before = controller->waiting_banks;
    if (!before || controller->waiting_ns >= time_ns)
        return false;
    controller->waiting_ns = NEVER;
    for (uint32_t banks = before; banks; banks &= banks - 1) {
        unsigned bank = (unsigned)__builtin_ctz(banks);
        uint64_t write_ns = next_write_ns(controller, bank);
        if (write_ns < time_ns)
            issue_waiting_writes(controller, bank);
        else
            controller->waiting_ns = MIN(controller->waiting_ns, write_ns);
    }
    return controller->waiting_banks != before;
}

/* When the page's bank queue has room. An access passes waiting writes only to share their row. */
static uint64_t bank_room_ns(CoshHbmController *controller, uint64_t page)
{
    unsigned bank = page % COSH_HBM_BANKS;
    const CoshHbmBankQueue *queue = &controller->bank_queues[bank];
    if (queue->waiting && (queue->waiting == COSH_HBM_BANK_QUEUE_DEPTH ||
                           controller->device.banks[bank].row != page / COSH_HBM_BANKS))
        issue_waiting_writes(controller, bank);
    return queue->free_ns[(queue->first + queue->waiting) % COSH_HBM_BANK_QUEUE_DEPTH];
}

/* The write queue. It is drained in batches, so that the bus turns seldom, and no read moves during a drain. */

static void queue_write(CoshHbmController *controller, uint64_t page, uint64_t time_ns)
{
    unsigned bank = page % COSH_HBM_BANKS;
    CoshHbmBankQueue *queue = &controller->bank_queues[bank];
    if (queue->waiting++)
        return;
    queue->waiting_ns = cosh_hbm_device_prepare(&controller->device, bank, page / COSH_HBM_BANKS, true, time_ns);
    controller->waiting_ns = MIN(controller->waiting_ns, queue->waiting_ns);
    controller->waiting_banks |= 1U << bank;
}

/* Moves the oldest of the writes whose bank queues have room first, if that is before `time_ns`. */
static bool move_write_before(CoshHbmController *controller, uint64_t time_ns)
{
    CoshHbmWriteQueue *writes = &controller->writes;
    CoshHbmWriteRun *chosen = writes->runs, *end = writes->runs + writes->run_count;
    if (controller->move_ns >= time_ns)
        return false;
    uint64_t move_ns = NEVER;
    for (CoshHbmWriteRun *run = writes->runs; run < end && move_ns > controller->move_ns; run++) {
        uint64_t room_ns = bank_room_ns(controller, run->page);
        if (room_ns < move_ns) {
            move_ns = MAX(room_ns, controller->move_ns);
            chosen = run;
        }
    }
    if (move_ns >= time_ns)
        return false;
    controller->move_ns = move_ns + 1;
    queue_write(controller, chosen->page, move_ns + 1);
    writes->count--;
    writes->draining--;
    if (!--chosen->count) {
        memmove(chosen, chosen + 1, (size_t)(end - chosen - 1) * sizeof *chosen);
        writes->run_count--;
    }
    return true;
}

static void start_drain(CoshHbmController *controller, uint64_t time_ns)
{
    controller->writes.draining = controller->writes.count;
    controller->move_ns = MAX(controller->move_ns, time_ns);
}

static void finish_drain(CoshHbmController *controller)
{
    while (controller->writes.draining)
        move_write_before(controller, NEVER);
}

/* Does what the writes did before `time_ns`. */
static void catch_up(CoshHbmController *controller, uint64_t time_ns)
{
    const CoshHbmWriteQueue *writes = &controller->writes;
    for (;;) {
        while (writes->draining && move_write_before(controller, time_ns))
            continue;
        issue_writes_before(controller, time_ns);
        uint64_t idle_ns = MAX(writes->latest_ns, controller->empty_ns);
        if (writes->draining || writes->count <= IDLE_DRAIN_WRITES || controller->waiting_banks || idle_ns >= time_ns)
            return;
        start_drain(controller, idle_ns);
    }
}

CoshHbmTransfer cosh_hbm_controller_write(CoshHbmController *controller, uint64_t page, uint64_t time_ns)
{
    CoshHbmWriteQueue *writes = &controller->writes;
    catch_up(controller, time_ns);
    if (writes->count == COSH_HBM_QUEUE_DEPTH) {
        move_write_before(controller, NEVER);
        time_ns = controller->move_ns;
    }
    if (!writes->run_count || writes->runs[writes->run_count - 1].page != page)
        writes->runs[writes->run_count++] = (CoshHbmWriteRun){page, 0};
    writes->runs[writes->run_count - 1].count++;
    writes->count++;
    writes->latest_ns = time_ns;
    controller->move_ns = MAX(controller->move_ns, time_ns);
    if (!writes->draining && writes->count == COSH_HBM_QUEUE_DEPTH)
        start_drain(controller, time_ns);
    return (CoshHbmTransfer){time_ns, time_ns + 1};
}

uint64_t cosh_hbm_controller_flush(CoshHbmController *controller)
{
    finish_drain(controller);
    start_drain(controller, controller->writes.latest_ns);
    finish_drain(controller);
    issue_writes_before(controller, NEVER);
    return controller->empty_ns + COSH_HBM_WRITE_NS;
}

/* The read queue. */

/* Takes the place that is free first, until `free_ns`. Reads leave nearly in order, so few entries shift. */
static void hold_place(CoshHbmReadQueue *queue, uint64_t free_ns)
{
    unsigned place = queue->first;
    queue->first = (place + 1) % COSH_HBM_QUEUE_DEPTH;
    while (place != queue->first) {
        unsigned earlier = (place - 1) % COSH_HBM_QUEUE_DEPTH;
        if (queue->free_ns[earlier] <= free_ns)
            break;
        queue->free_ns[place] = queue->free_ns[earlier];
        place = earlier;
    }
    queue->free_ns[place] = free_ns;
}

CoshHbmTransfer cosh_hbm_controller_read(CoshHbmController *controller, uint64_t page, uint64_t time_ns)
{
    time_ns = MAX(time_ns, controller->reads.free_ns[controller->reads.first]);
    if (controller->writes.count || controller->waiting_banks) {
        catch_up(controller, time_ns + 1);
        finish_drain(controller);
    }

    /* One access moves in a cycle, and a read whose bank queue is full lets others pass. */
    uint64_t turn_ns = MAX(time_ns, controller->move_ns), room_ns = bank_room_ns(controller, page);
    uint64_t queued_ns = MAX(turn_ns, room_ns) + 1;
    controller->move_ns = turn_ns + (room_ns <= turn_ns);
    hold_place(&controller->reads, queued_ns);

    /* The bus keeps its direction until the other one has a command that is legal sooner. */
    unsigned bank = page % COSH_HBM_BANKS;
    uint64_t read_ns;
    do
        read_ns = cosh_hbm_device_prepare(&controller->device, bank, page / COSH_HBM_BANKS, false, queued_ns);
    while (issue_writes_before(controller, read_ns));
    issue(controller, bank, false, read_ns);
    return (CoshHbmTransfer){time_ns, read_ns + COSH_HBM_READ_NS};
}
