#include "model/sim/hbm_controller.h"

#define IDLE_DRAIN_WRITES 8 /* with more than these held, idle bank queues start a drain */

/* Takes the place that is free first, until `free_ns`. Accesses leave nearly in order, so few entries shift. */
static void hold_place(CoshHbmQueue *queue, uint64_t free_ns)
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

static uint64_t bank_room_ns(const CoshHbmController *controller, uint64_t page)
{
    const CoshHbmBankQueue *queue = &controller->bank_queues[page % COSH_HBM_BANKS];
    return queue->free_ns[queue->first];
}

/* Moves an access to its bank queue and on to the DRAM; gives the time of its read or write command. One access
 * moves in a cycle, and one whose bank queue is full lets others pass. */
static uint64_t execute(CoshHbmController *controller, uint64_t page, bool write, uint64_t time_ns)
{
    uint64_t turn_ns = MAX(time_ns, controller->move_ns), room_ns = bank_room_ns(controller, page);
    uint64_t queued_ns = MAX(turn_ns, room_ns) + 1;
    controller->move_ns = turn_ns + (room_ns <= turn_ns);
    hold_place(write ? &controller->writes : &controller->reads, queued_ns);

    unsigned bank = page % COSH_HBM_BANKS;
    uint64_t column_ns = cosh_hbm_device_access(&controller->device, bank, page / COSH_HBM_BANKS, write, queued_ns);
    CoshHbmBankQueue *queue = &controller->bank_queues[bank];
    queue->free_ns[queue->first] = column_ns;
    queue->first = (queue->first + 1) % COSH_HBM_BANK_QUEUE_DEPTH;
    controller->empty_ns = MAX(controller->empty_ns, column_ns);
    return column_ns;
}

/* Writes go in batches, so that the bus turns around seldom. No read moves until the last of them has. */
static void drain(CoshHbmController *controller, uint64_t time_ns)
{
    for (unsigned i = 0; i < controller->held; i++)
        execute(controller, controller->held_pages[i], true, time_ns);
    controller->held = 0;
    const CoshHbmQueue *writes = &controller->writes;
    controller->move_ns = writes->free_ns[(writes->first - 1) % COSH_HBM_QUEUE_DEPTH];
}

static uint64_t idle_ns(const CoshHbmController *controller)
{
    return MAX(controller->held_ns, controller->empty_ns);
}

uint64_t cosh_hbm_controller_room_ns(CoshHbmController *controller, bool write, uint64_t time_ns)
{
    if (controller->held > IDLE_DRAIN_WRITES && idle_ns(controller) < time_ns + !write)
        drain(controller, idle_ns(controller));
    const CoshHbmQueue *queue = write ? &controller->writes : &controller->reads;
    unsigned place = (queue->first + (write ? controller->held : 0)) % COSH_HBM_QUEUE_DEPTH;
    return MAX(time_ns, queue->free_ns[place]);
}

uint64_t cosh_hbm_controller_accept(CoshHbmController *controller, uint64_t page, bool write, uint64_t time_ns)
{
    if (!write)
        return execute(controller, page, false, time_ns) + COSH_HBM_READ_NS;
    controller->held_pages[controller->held++] = page;
    controller->held_ns = time_ns;
    if (controller->held == COSH_HBM_QUEUE_DEPTH)
        drain(controller, time_ns);
    return time_ns + 1;
}

uint64_t cosh_hbm_controller_flush(CoshHbmController *controller)
{
    if (controller->held)
        drain(controller, idle_ns(controller));
    return controller->empty_ns + COSH_HBM_WRITE_NS;
}
