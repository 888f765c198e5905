/* Three published accelerators rebuilt from the primitives that price COSH, with nothing fitted to them. Their totals
 * come from tests/reference/published_chips.csv, and their parts from its notes. */
#include "model/design/key.h"
#include "model/tech/bill.h"
#include "tests/support/test.h"
#include "workloads/text/table.h"

#include <stdio.h>

typedef struct {
    double node_nm, clock_mhz, macs, buffer_bytes, area_mm2, power_w;
} Chip;

/* One part of a chip: what it is made of, and what it spends in a cycle. */
typedef struct {
    CoshBill bill;
    double cycle_pj;
} Block;

typedef struct {
    double area, power;
} Pair;

static Chip published(const char *name)
{
    static const char *const columns[] = {"node_nm", "clock_mhz", "mac_count", "buffer_bytes", "area_mm2", "power_w"};
    g_autoptr(CoshTable) table = cosh_table_open(test_source_path("tests/reference/published_chips.csv"), NULL, NULL);
    REQUIRE(table);
    g_autoptr(GError) error = NULL;
    const CoshRow *row = NULL;
    do
        REQUIRE(row = cosh_table_next(table, &error));
    while (!g_str_equal(row->fields[0], name));
    double x[G_N_ELEMENTS(columns)];
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        REQUIRE(cosh_table_number(table, (size_t)cosh_table_column(table, columns[i]), &x[i], NULL));
    return (Chip){x[0], x[1], x[2], x[3], x[4], x[5]};
}

static Block block_of(const Chip *chip)
{
    return (Block){.bill = cosh_bill_start(cosh_technology_default(), chip->node_nm, chip->clock_mhz)};
}

/* Busy every cycle. An adder and three registers grow with the width, and a multiplier with its square. */
static void add_macs(Block *block, double count, CoshPart multiplier, CoshPart adder, double bits)
{
    double widths = bits / 32;
    block->cycle_pj += count * widths * widths * cosh_bill_logic(&block->bill, count * widths * widths, multiplier);
    block->cycle_pj += count * widths * cosh_bill_logic(&block->bill, count * widths, adder);
    block->cycle_pj += count * cosh_bill_register(&block->bill, count, 3 * bits);
}

static void add_srams(Block *block, double count, double bytes, double word_bytes, double banks, double reads_per_cycle)
{
    block->cycle_pj += count * reads_per_cycle * cosh_bill_sram(&block->bill, count, bytes, word_bytes, banks).read_pj;
}

static Pair totals_of(const Block *block)
{
    const CoshBill *bill = &block->bill;
    return (Pair){cosh_bill_area_mm2(bill),
                  block->cycle_pj * bill->clock_mhz * 1e-6 + cosh_bill_idle_w(bill) + cosh_bill_leakage_w(bill)};
}

/* `documented` holds the ratios in docs/technology.md. */
static void compare(const char *what, Pair rebuilt, Pair reported, Pair documented)
{
    Pair ratio = {rebuilt.area / reported.area, rebuilt.power / reported.power};
    printf("%-14s  %7.3f of %7.3f mm2: %5.2f  %6.3f of %6.3f W: %5.2f\n", what, rebuilt.area, reported.area, ratio.area,
           rebuilt.power, reported.power, ratio.power);
    CHECK_CLOSE(ratio.area, documented.area, 0.02);
    CHECK_CLOSE(ratio.power, documented.power, 0.02);
}

static Pair sum_of(const Block *a, const Block *b)
{
    return (Pair){totals_of(a).area + totals_of(b).area, totals_of(a).power + totals_of(b).power};
}

/* Its 512 SIMD lanes add. Its eDRAM is priced as SRAM, which feeds each lane a value a cycle. */
TEST(hygcn)
{
    Chip chip = published("HyGCN");
    Block logic = block_of(&chip), buffers = block_of(&chip);
    add_macs(&logic, chip.macs, COSH_PART_INT32_MUL, COSH_PART_INT32_ADD, 32);
    logic.cycle_pj +=
        512 * (cosh_bill_logic(&logic.bill, 512, COSH_PART_INT32_ADD) + cosh_bill_register(&logic.bill, 512, 3 * 32));
    add_srams(&buffers, 1, chip.buffer_bytes, 128, 16, 16);

    compare("HyGCN logic", totals_of(&logic), (Pair){0.4439 * chip.area_mm2, 0.6437 * chip.power_w},
            (Pair){1.32, 1.66});
    compare("HyGCN buffers", totals_of(&buffers), (Pair){0.5518 * chip.area_mm2, 0.3443 * chip.power_w},
            (Pair){4.84, 5.57});
    compare("HyGCN", sum_of(&logic, &buffers), (Pair){chip.area_mm2, chip.power_w}, (Pair){3.26, 2.99});
}

/* Each cycle, one sparse element meets 16 dense ones and updates 16 sums, which come from 16 banks each. Its prefetcher
 * and control, a tenth of the area, are not rebuilt. */
TEST(gcnax)
{
    Chip chip = published("GCNAX");
    Block logic = block_of(&chip), buffers = block_of(&chip);
    add_macs(&logic, chip.macs, COSH_PART_FP32_MUL, COSH_PART_FP32_ADD, 64);
    add_srams(&buffers, 1, 320 * COSH_KIB, 16, 1, 1);
    add_srams(&buffers, 1, 4 * COSH_KIB, 8, 16, 16);
    add_srams(&buffers, 1, 256 * COSH_KIB, 8, 16, 2 * 16);
    CHECK_EQUAL(buffers.bill.sram_bytes, chip.buffer_bytes);

    compare("GCNAX MACs", totals_of(&logic), (Pair){0.46, 0.0862}, (Pair){1.59, 6.01});
    compare("GCNAX buffers", totals_of(&buffers), (Pair){5.4, 0.2202}, (Pair){0.34, 4.40});
    compare("GCNAX", sum_of(&logic, &buffers), (Pair){chip.area_mm2, chip.power_w}, (Pair){0.39, 4.07});
}

/* Each of 64 PEs has a MAC, a controller, and 162 KB whose 64-bit words are read once in 8 clocks. */
TEST(eie)
{
    Chip chip = published("EIE");
    Block logic = block_of(&chip), buffers = block_of(&chip);
    add_macs(&logic, chip.macs, COSH_PART_INT32_MUL, COSH_PART_INT32_ADD, 16);
    logic.cycle_pj += chip.macs * cosh_bill_state_machine(&logic.bill, chip.macs);
    add_srams(&buffers, chip.macs, chip.buffer_bytes / chip.macs, 8, 1, 1.0 / 8);

    compare("EIE logic", totals_of(&logic), (Pair){0.07 * chip.area_mm2, 0.41 * chip.power_w}, (Pair){0.27, 1.16});
    compare("EIE buffers", totals_of(&buffers), (Pair){0.93 * chip.area_mm2, 0.59 * chip.power_w}, (Pair){1.01, 3.91});
    compare("EIE", sum_of(&logic, &buffers), (Pair){chip.area_mm2, chip.power_w}, (Pair){0.96, 2.78});
}
