/* Times worked out from the command spacings. An access accepted at t reaches its bank queue at t + 1. */
#include "model/random/hash.h"
#include "model/sim/hbm.h"
#include "tests/support/test.h"

#define ROW UINT64_C(2048)
#define NEXT_ROW_OF_BANK (16 * ROW) /* with one channel */

static CoshHbm *hbm_of(uint32_t channels, uint32_t max_outstanding)
{
    return cosh_hbm_new(&(CoshHbmConfig){.channels = channels, .max_outstanding = max_outstanding}, NULL);
}

TEST(a_read_takes_31_ns_from_a_closed_bank_17_from_the_open_row_and_45_from_another)
{
    g_autoptr(CoshHbm) hbm = hbm_of(1, 8);
    CHECK_EQUAL(cosh_hbm_read(hbm, 0, 0, 64).done_ns, 1 + 14 + 16);
    CHECK_EQUAL(cosh_hbm_read(hbm, 100, 64, 64).done_ns, 100 + 1 + 16);
    CHECK_EQUAL(cosh_hbm_read(hbm, 200, NEXT_ROW_OF_BANK, 64).done_ns, 200 + 1 + 14 + 14 + 16);
    CoshHbmCounts counts = cosh_hbm_counts(hbm);
    CHECK_EQUAL(counts.reads, 3);
    CHECK_EQUAL(counts.activates, 2);
    CHECK_EQUAL(counts.row_hits, 1);
    CHECK_EQUAL(counts.read_latency_ns, 31 + 17 + 45);
}

TEST(a_bank_opens_a_row_every_48_ns)
{
    g_autoptr(CoshHbm) hbm = hbm_of(1, 8);
    for (uint64_t i = 0; i < 4; i++)
        CHECK_EQUAL(cosh_hbm_read(hbm, 0, i * NEXT_ROW_OF_BANK, 64).done_ns, 31 + 48 * i);
}

TEST(activations_are_4_ns_apart_6_in_a_group_and_at_most_four_in_30)
{
    g_autoptr(CoshHbm) hbm = hbm_of(1, 8);
    const uint64_t banks[] = {0, 4, 5, 8, 12}, activated_ns[] = {1, 5, 11, 15, 31};
    for (size_t i = 0; i < G_N_ELEMENTS(banks); i++)
        CHECK_EQUAL(cosh_hbm_read(hbm, 0, banks[i] * ROW, 64).done_ns, activated_ns[i] + 14 + 16);
}

TEST(a_read_passes_one_that_waits_for_its_bank)
{
    g_autoptr(CoshHbm) hbm = hbm_of(1, 8);
    cosh_hbm_read(hbm, 0, 0, 64);
    CHECK_EQUAL(cosh_hbm_read(hbm, 0, NEXT_ROW_OF_BANK, 64).done_ns, 79);
    CHECK_EQUAL(cosh_hbm_read(hbm, 0, 4 * ROW, 64).done_ns, 35);
}

TEST(consecutive_rows_stream_from_different_channels_of_any_number)
{
    g_autoptr(CoshHbm) three = hbm_of(3, 512), one = hbm_of(1, 512);
    CHECK_EQUAL(cosh_hbm_read(three, 0, 0, 3 * ROW).done_ns, 31 + 31 * 2);
    CHECK_EQUAL(cosh_hbm_read(one, 0, 0, 3 * ROW).done_ns, 31 + 95 * 2);
}

TEST(a_slot_is_free_one_ns_after_its_access_completes)
{
    g_autoptr(CoshHbm) hbm = hbm_of(1, 1);
    CoshHbmTransfer transfer = cosh_hbm_read(hbm, 0, 0, 128);
    CHECK_EQUAL(transfer.accepted_ns, 32);
    CHECK_EQUAL(transfer.done_ns, 32 + 17);
}

TEST(a_full_read_queue_holds_back_other_channels_too)
{
    g_autoptr(CoshHbm) hbm = hbm_of(2, 512);
    cosh_hbm_read(hbm, 0, 0, ROW);
    /* Of the first row's 32 reads, eight move by 8 ns, and one more with each read command, at 15, 17 and so on. */
    CHECK_EQUAL(cosh_hbm_read(hbm, 0, 0, 10 * UINT64_C(64)).accepted_ns, 18);
    CHECK_EQUAL(cosh_hbm_read(hbm, 0, ROW, 64).done_ns, 18 + 31);
}

TEST(a_refresh_closes_the_rows_and_stops_the_channel)
{
    g_autoptr(CoshHbm) hbm = hbm_of(1, 8);
    cosh_hbm_read(hbm, 0, 0, 64);
    CHECK_EQUAL(cosh_hbm_read(hbm, 3898, 0, 64).done_ns, 3898 + 17);
    CHECK_EQUAL(cosh_hbm_read(hbm, 3899, 0, 64).done_ns, 3900 + 16 + 14 + 260 + 14 + 16);
}

TEST(a_write_completes_at_once_and_reaches_the_dram_later)
{
    g_autoptr(CoshHbm) hbm = hbm_of(1, 8);
    CHECK_EQUAL(cosh_hbm_write(hbm, 10, 0, 128).done_ns, 11);
    CHECK_EQUAL(cosh_hbm_counts(hbm).activates, 0);
    CHECK_EQUAL(cosh_hbm_flush(hbm), 10 + 1 + 14 + 2 + 6);
    CHECK_EQUAL(cosh_hbm_counts(hbm).activates, 1);
    CHECK_EQUAL(cosh_hbm_counts(hbm).writes, 2);
}

TEST(a_read_waits_for_a_drain_and_for_the_bus_to_turn)
{
    g_autoptr(CoshHbm) hbm = hbm_of(1, 64);
    cosh_hbm_write(hbm, 0, 0, ROW);
    /* The write commands are at 15, 17 ... 77. */
    CHECK_EQUAL(cosh_hbm_read(hbm, 0, 0, 64).done_ns, 77 + 12 + 16);
}

TEST(a_read_passes_writes_that_wait_for_the_bus_to_turn)
{
    g_autoptr(CoshHbm) hbm = hbm_of(1, 64);
    cosh_hbm_read(hbm, 0, 0, 64);
    cosh_hbm_write(hbm, 1, 4 * ROW, 5 * UINT64_C(64));
    cosh_hbm_write(hbm, 1, 8 * ROW, 4 * UINT64_C(64));
    /* The drain starts with the read command at 15 and takes 9 ns; the first write could go at 16 + 14. */
    CHECK_EQUAL(cosh_hbm_read(hbm, 20, 64, 64).done_ns, 24 + 17);
    CHECK_EQUAL(cosh_hbm_flush(hbm), 25 + 14 + 8 * 2 + 6);
}

TEST(a_transfer_is_every_access_that_its_bytes_touch)
{
    g_autoptr(CoshHbm) hbm = hbm_of(1, 8);
    CHECK_EQUAL(cosh_hbm_read(hbm, 5, 100, 0).done_ns, 5);
    cosh_hbm_read(hbm, 5, 63, 2);
    CHECK_EQUAL(cosh_hbm_counts(hbm).reads, 2);
}

TEST(streams_come_close_to_the_peak)
{
    const uint32_t channel_counts[] = {1, 3, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(channel_counts); i++) {
        uint32_t channels = channel_counts[i];
        g_autoptr(CoshHbm) reading = hbm_of(channels, 128 * channels), writing = hbm_of(channels, 128 * channels);
        uint64_t bytes = 256 * ROW * channels;
        cosh_hbm_read(reading, 0, 0, bytes);
        cosh_hbm_write(writing, 0, 0, bytes);
        /* Refresh takes 8%. */
        CHECK_CLOSE((double)bytes / (double)cosh_hbm_flush(reading), 0.92 * 32 * channels, 0.02);
        CHECK_CLOSE((double)bytes / (double)cosh_hbm_flush(writing), 0.92 * 32 * channels, 0.05);
    }
}

typedef struct {
    uint64_t count, last_ns;
    bool in_order;
} Seen;

static void see(void *context, uint64_t address, G_GNUC_UNUSED bool write, uint64_t time_ns)
{
    Seen *seen = context;
    *seen = (Seen){seen->count + 1, time_ns, seen->in_order && time_ns >= seen->last_ns && address % 64 == 0};
}

/* Bursts and pauses of every length, on few rows or many, from times past 2^32 on. */
TEST(any_traffic_is_accepted_in_order_and_stays_below_the_peak)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Seen seen = {.in_order = true};
        CoshHbmConfig config = {(uint32_t)(1 + seed % 5), 1U << seed % 13, see, &seen};
        g_autoptr(CoshHbm) hbm = cosh_hbm_new(&config, NULL);
        uint64_t start_ns = seed << 32, time_ns = start_ns, stride = seed % 3 ? 64 : config.channels * NEXT_ROW_OF_BANK;
        bool causal = true;
        for (uint64_t i = 0; i < 2000; i++) {
            uint64_t dice = cosh_hash(seed, i), address = cosh_mix(dice) % (UINT64_C(64) << seed % 16) * stride;
            time_ns += seed % 2 && dice % 50 == 0 ? UINT64_C(1) << (dice >> 8) % 24 : 0;
            bool write = (dice >> 16) % 4 < seed % 4;
            CoshHbmTransfer transfer =
                (write ? cosh_hbm_write : cosh_hbm_read)(hbm, time_ns, address, UINT64_C(64) << (dice >> 24) % 4);
            causal &= transfer.accepted_ns >= time_ns && transfer.done_ns >= transfer.accepted_ns + (write ? 1 : 17) &&
                      transfer.done_ns < transfer.accepted_ns + 8000;
        }
        uint64_t elapsed_ns = cosh_hbm_flush(hbm) - start_ns;
        CoshHbmCounts counts = cosh_hbm_counts(hbm);
        CHECK_THAT(causal && seen.in_order, "seed %d", (int)seed);
        CHECK_EQUAL(seen.count, counts.reads + counts.writes);
        CHECK(elapsed_ns * config.channels >= seen.count * COSH_HBM_BURST_NS);
        CHECK(counts.row_hits + counts.activates >= seen.count);
        CHECK(counts.read_latency_ns <= elapsed_ns * config.max_outstanding);
    }
}
