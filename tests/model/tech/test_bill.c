#include "model/tech/bill.h"
#include "tests/support/test.h"

/* At the node and clock of the constants, so that nothing is scaled. */
static CoshBill empty_bill(void)
{
    return cosh_bill_start(cosh_technology_default(), 40, 1000);
}

TEST(a_tiny_array_is_flip_flops)
{
    CoshBill bill = empty_bill();
    CoshAccess access = cosh_bill_array(&bill, 3, 64, 4);
    CHECK_CLOSE(cosh_bill_area_mm2(&bill), 3 * 512 * 5.9814e-6, 1e-12);
    CHECK_CLOSE(access.write_pj, 32 * 0.008999, 1e-12);
    CHECK_EQUAL(bill.sram_bytes, 3 * 64);
}

TEST(a_larger_array_adds_sram_behind_them)
{
    CoshBill bill = empty_bill();
    cosh_bill_array(&bill, 1, 64 + 4096, 4);
    double sram_mm2 = cosh_sram_price(cosh_technology_default(), (CoshSram){40, 4096, 4, 1}).area_mm2;
    CHECK_CLOSE(cosh_bill_area_mm2(&bill), 512 * 5.9814e-6 + sram_mm2, 1e-12);
    CHECK_EQUAL(bill.sram_bytes, 64 + 4096);
}

TEST(a_small_crossbar_is_the_published_one)
{
    CoshBill bill = empty_bill();
    CHECK_CLOSE(cosh_bill_crossbar(&bill, 1, 1, 4, 32), 0.6804, 1e-3);
    CHECK_CLOSE(cosh_bill_area_mm2(&bill), 569.5e-6, 1e-3);
}

/* Jouppi et al. give 0.38 + 1.31 pJ at 7 nm, for bare operators at a relaxed clock. */
TEST(a_mac_at_7_nm_is_near_the_published_one)
{
    CoshBill bill = cosh_bill_start(cosh_technology_default(), 7, 1000);
    double pj = cosh_bill_logic(&bill, 1, COSH_PART_FP32_ADD) + cosh_bill_logic(&bill, 1, COSH_PART_FP32_MUL);
    CHECK_CLOSE(pj, 1.69, 0.2);
}
