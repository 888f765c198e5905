#include "explorer/output/quantity.h"
#include "tests/support/test.h"

#define CHECK_READS(label, expected)                                                                                   \
    CHECK_THAT(g_str_equal((label).text, expected), "%s is not %s", (label).text, expected)

TEST(a_quantity_has_three_digits_in_the_multiple_that_suits_it)
{
    CHECK_READS(cosh_quantity(0.0012345, "s"), "1.23 ms");
    CHECK_READS(cosh_quantity(45.67e-6, "J"), "45.7 µJ");
    CHECK_READS(cosh_quantity(1234.5, "W"), "1,234 W");
    CHECK_READS(cosh_quantity(0.01234, "mm2"), "0.0123 mm²");
    CHECK_READS(cosh_quantity(5.5 * 1024 * 1024, "B"), "5.50 MiB");
    CHECK_READS(cosh_quantity(2.5e9, "cycles"), "2.50 billion cycles");
    CHECK_READS(cosh_quantity(4096, ""), "4,096");
    CHECK_READS(cosh_quantity(0, "s"), "0 s");
}

TEST(rounding_up_moves_to_the_next_multiple)
{
    CHECK_READS(cosh_quantity(0.99996e-3, "s"), "1.00 ms");
    CHECK_READS(cosh_rounded(9.9996), "10.0");
}

TEST(a_change_carries_its_sign)
{
    CHECK_READS(cosh_change(0.877), "−12.3%");
    CHECK_READS(cosh_change(3.5), "+250%");
    CHECK_READS(cosh_change(1.0001), "±0%");
}
