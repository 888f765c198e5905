#include "model/sim/hbm_controller.h"

#include <string.h>

#define IDLE_DRAIN_WRITES 8 /* with more than these held, empty bank queues start a drain */
#define NEVER UINT64_MAX

/* The bank queues. */

static uint64_t room_ns(const CoshHbmBankQueue *queue)
{
    return queue->free_ns[(queue->first + queue->waiting) % COSH_HBM_BANK_QUEUE_DEPTH];
}

static void hold_bank_place(CoshHbmBankQueue *queue, uint64_t free_ns)
{
    queue->free_ns[queue->first] = free_ns;
    queue->first = (queue->first + 1) % COSH_HBM_BANK_QUEUE_DEPTH;
}

static void issue(CoshHbmController *controller, unsigned bank, bool write, uint64_t time_ns, unsigned count)
{
    uint64_t last_ns = cosh_hbm_device_issue(&controller->device, bank, write, time_ns, count);
    controller->empty_ns = MAX(controller->empty_ns, last_ns);
}

static uint64_t next_write_ns(CoshHbmController *controller, unsigned bank)
{
    CoshHbmDevice *device = &controller->device;
    CoshHbmBankQueue *queue = &controller->bank_queues[bank];
    return queue->waiting_ns = cosh_hbm_device_prepare(device, bank, device->banks[bank].row, true, queue->waiting_ns);
}

static void issue_waiting_writes(CoshHbmController *controller, unsigned bank)
{
    for (CoshHbmBankQueue *queue = &controller->bank_queues[bank]; queue->waiting;) {
        uint64_t time_ns = next_write_ns(controller, bank);
        unsigned train = cosh_hbm_device_train(&controller->device, bank, true, time_ns);
        unsigned count = MIN(train, queue->waiting);
        issue(controller, bank, true, time_ns, count);
        for (uint64_t i = 0; i < count; i++)
            hold_bank_place(queue, time_ns + i * COSH_HBM_BURST_NS);
        queue->waiting -= count;
    }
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

/* The page's bank queue, with a place that will come free. An access passes waiting writes only to share their row. */
static CoshHbmBankQueue *bank_queue_for(CoshHbmController *controller, uint64_t page)
{
    unsigned bank = page % COSH_HBM_BANKS;
    CoshHbmBankQueue *queue = &controller->bank_queues[bank];
    if (queue->waiting &&
        (queue->waiting == COSH_HBM_BANK_QUEUE_DEPTH || controller->device.banks[bank].row != page / COSH_HBM_BANKS))
        issue_waiting_writes(controller, bank);
    return queue;
}

/* The write queue. It is drained in batches, so that the bus turns seldom, and no read moves during a drain. */

/* Moves a write of the run at `move_ns`, and up to `most` in all while no other run would have its turn first. */
static inline void move_run(CoshHbmController *controller, CoshHbmWriteRun *run, uint64_t move_ns, unsigned most,
                            uint64_t before_ns)
{
    CoshHbmWriteQueue *writes = &controller->writes;
    unsigned bank = run->page % COSH_HBM_BANKS, moved = 0;
    CoshHbmBankQueue *queue = &controller->bank_queues[bank];
    if (!queue->waiting) {
        queue->waiting_ns =
            cosh_hbm_device_prepare(&controller->device, bank, run->page / COSH_HBM_BANKS, true, move_ns + 1);
        controller->waiting_ns = MIN(controller->waiting_ns, queue->waiting_ns);
        controller->waiting_banks |= 1U << bank;
    }
    most = MIN(MIN(most, run->count), COSH_HBM_BANK_QUEUE_DEPTH - queue->waiting);
    bool oldest = run == writes->runs, alone = writes->run_count == 1;
    do {
        queue->waiting++;
        controller->move_ns = move_ns + 1;
        move_ns = MAX(move_ns + 1, room_ns(queue));
    } while (++moved < most && move_ns < before_ns && (alone || (oldest && move_ns == controller->move_ns)));

    writes->count -= moved;
    writes->draining -= moved;
    run->count -= moved;
    if (!run->count) {
        writes->run_count--;
        memmove(run, run + 1, (size_t)(writes->runs + writes->run_count - run) * sizeof *run);
    }
}

/* Moves the oldest of the writes whose bank queues have room first, if that is before `before_ns`. */
static bool move_writes(CoshHbmController *controller, unsigned most, uint64_t before_ns)
{
    if (controller->move_ns >= before_ns)
        return false;
    CoshHbmWriteQueue *writes = &controller->writes;
    CoshHbmWriteRun *chosen = writes->runs, *end = writes->runs + writes->run_count;
    uint64_t move_ns = NEVER;
    for (CoshHbmWriteRun *run = writes->runs; run < end && move_ns > controller->move_ns; run++) {
        uint64_t free_ns = room_ns(bank_queue_for(controller, run->page));
        if (free_ns < move_ns) {
            move_ns = MAX(free_ns, controller->move_ns);
            chosen = run;
        }
    }
    if (move_ns < before_ns)
        move_run(controller, chosen, move_ns, most, before_ns);
    return move_ns < before_ns;
}

static void start_drain(CoshHbmController *controller, uint64_t time_ns)
{
    controller->writes.draining = controller->writes.count;
    controller->move_ns = MAX(controller->move_ns, time_ns);
}

static void finish_drain(CoshHbmController *controller)
{
    while (controller->writes.draining)
        move_writes(controller, controller->writes.draining, NEVER);
}

/* Does what the writes did before `time_ns`. */
static void catch_up(CoshHbmController *controller, uint64_t time_ns)
{
    const CoshHbmWriteQueue *writes = &controller->writes;
    for (;;) {
        while (writes->draining && move_writes(controller, writes->draining, time_ns))
            continue;
        issue_writes_before(controller, time_ns);
        uint64_t idle_ns = MAX(writes->latest_ns, controller->empty_ns);
        if (writes->draining || writes->count <= IDLE_DRAIN_WRITES || controller->waiting_banks || idle_ns >= time_ns)
            return;
        start_drain(controller, idle_ns);
    }
}

CoshHbmWriteRoom cosh_hbm_controller_write_room(CoshHbmController *controller, uint64_t time_ns)
{
    catch_up(controller, time_ns);
    if (controller->writes.count == COSH_HBM_QUEUE_DEPTH) {
        move_writes(controller, 1, NEVER);
        time_ns = controller->move_ns;
    }
    return (CoshHbmWriteRoom){time_ns, COSH_HBM_QUEUE_DEPTH - controller->writes.count};
}

void cosh_hbm_controller_write(CoshHbmController *controller, uint64_t page, unsigned count, uint64_t time_ns)
{
    CoshHbmWriteQueue *writes = &controller->writes;
    if (!writes->run_count || writes->runs[writes->run_count - 1].page != page)
        writes->runs[writes->run_count++] = (CoshHbmWriteRun){page, 0};
    writes->runs[writes->run_count - 1].count += count;
    writes->count += count;
    writes->latest_ns = time_ns;
    controller->move_ns = MAX(controller->move_ns, time_ns);
    if (!writes->draining && writes->count == COSH_HBM_QUEUE_DEPTH)
        start_drain(controller, time_ns);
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

static uint64_t acceptance_ns(const CoshHbmReadQueue *queue, uint64_t offered_ns)
{
    return MAX(offered_ns, queue->free_ns[queue->first]);
}

/* Gives the time from which the read is in its bank queue. One access moves in a cycle, and a read whose bank queue
 * is full lets others pass. */
static uint64_t move_read(CoshHbmController *controller, const CoshHbmBankQueue *queue, uint64_t accepted_ns)
{
    uint64_t turn_ns = MAX(accepted_ns, controller->move_ns), free_ns = room_ns(queue);
    uint64_t queued_ns = MAX(turn_ns, free_ns) + 1;
    controller->move_ns = turn_ns + (free_ns <= turn_ns);
    hold_place(&controller->reads, queued_ns);
    return queued_ns;
}

/* Schedules read `first`, and as many of the next as can follow it back to back. Gives the one after those. */
static unsigned read_train(CoshHbmController *controller, CoshHbmAccesses *reads, unsigned first)
{
    uint64_t previous_ns = first ? reads->accepted_ns[first - 1] : 0;
    uint64_t time_ns = acceptance_ns(&controller->reads, MAX(previous_ns, reads->accepted_ns[first]));
    if (controller->writes.count || controller->waiting_banks) {
        catch_up(controller, time_ns + 1);
        finish_drain(controller);
    }
    CoshHbmBankQueue *queue = bank_queue_for(controller, reads->page);
    uint64_t queued_ns = move_read(controller, queue, time_ns);

    /* The bus keeps its direction until the other one has a command that is legal sooner. */
    unsigned bank = reads->page % COSH_HBM_BANKS;
    uint64_t first_ns;
    do
        first_ns = cosh_hbm_device_prepare(&controller->device, bank, reads->page / COSH_HBM_BANKS, false, queued_ns);
    while (issue_writes_before(controller, first_ns));

    unsigned i = first, end = first + cosh_hbm_device_train(&controller->device, bank, false, first_ns);
    end = MIN(end, reads->count);
    for (uint64_t read_ns = first_ns;; read_ns += COSH_HBM_BURST_NS) {
        reads->accepted_ns[i] = time_ns;
        reads->done_ns[i] = read_ns + COSH_HBM_READ_NS;
        hold_bank_place(queue, read_ns);
        if (++i == end)
            break;
        time_ns = acceptance_ns(&controller->reads, MAX(time_ns, reads->accepted_ns[i]));
        if (time_ns >= read_ns) /* the bank queues may have emptied, which can start a drain */
            break;
        move_read(controller, queue, time_ns);
    }
    issue(controller, bank, false, first_ns, i - first);
    return i;
}

void cosh_hbm_controller_read(CoshHbmController *controller, CoshHbmAccesses *reads)
{
    for (unsigned next = 0; next < reads->count;)
        next = read_train(controller, reads, next);
}
