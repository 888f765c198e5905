/* Commands are reserved out of order; a plain comparison of every pair shows that they keep their distances. */
#include "model/random/hash.h"
#include "model/sim/hbm_device.h"
#include "tests/support/test.h"

#define ROUNDS 1000
#define MAX_TRAIN 4

typedef struct {
    enum { ACTIVATE, READ, WRITE } kind;
    unsigned bank;
    int64_t time_ns;
} Command;

static int64_t least_spacing(const Command *first, const Command *second)
{
    bool same_bank = first->bank == second->bank;
    if (first->kind == ACTIVATE && second->kind == ACTIVATE)
        return same_bank ? 48 : first->bank / 4 == second->bank / 4 ? 6 : 4;
    if (first->kind == ACTIVATE)
        return same_bank ? 14 : 0;
    if (second->kind == ACTIVATE)
        return same_bank ? (first->kind == READ ? 5 : 22) + 14 : 0;
    return first->kind == second->kind ? 2 : first->kind == READ ? 14 : 12;
}

static size_t count_violations(const Command *commands, size_t count)
{
    size_t violations = 0;
    for (const Command *first = commands; first < commands + count; first++) {
        unsigned activations = 0;
        for (const Command *second = commands; second < commands + count; second++) {
            int64_t spacing = second->time_ns - first->time_ns;
            violations += second != first && spacing >= 0 && spacing < least_spacing(first, second);
            activations += second->kind == ACTIVATE && spacing >= 0 && spacing < 30;
        }
        violations += activations > 4;
        violations += first->time_ns >= 7800 && first->time_ns % 3900 < 14 + 260;
    }
    return violations;
}

TEST(no_two_commands_come_closer_than_their_spacing)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        g_autofree CoshHbmDevice *device = g_new0(CoshHbmDevice, 1);
        g_autofree Command *commands = g_new(Command, (size_t)(1 + MAX_TRAIN) * ROUNDS);
        size_t count = 0;
        for (uint64_t i = 0; i < ROUNDS; i++) {
            uint64_t dice = cosh_hash(seed, i), activates = device->activates;
            unsigned bank = dice % COSH_HBM_BANKS;
            bool write = (dice >> 8) % 8 < seed;
            uint64_t row = (dice >> 16) % (seed % 2 ? 2 : 1000), ready_ns = COSH_HBM_REFRESH_NS + i * (7 + 2 * seed);
            uint64_t time_ns = cosh_hbm_device_prepare(device, bank, row, write, ready_ns);
            if (device->activates > activates)
                commands[count++] = (Command){ACTIVATE, bank, (int64_t)device->banks[bank].column_ns - 14};
            unsigned most = cosh_hbm_device_train(device, bank, write, time_ns),
                     train = MIN(most, 1 + (unsigned)(dice >> 32) % MAX_TRAIN);
            cosh_hbm_device_issue(device, bank, write, time_ns, train);
            for (int64_t k = 0; k < train; k++)
                commands[count++] = (Command){write ? WRITE : READ, bank, (int64_t)time_ns + 2 * k};
        }
        CHECK(count > (size_t)2 * ROUNDS);
        CHECK_EQUAL(count_violations(commands, count), 0);
    }
}
