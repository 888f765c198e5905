#include "model/random/hash.h"
#include "tests/support/test.h"
#include "workloads/text/value.h"

TEST(writes_numbers_as_people_do)
{
    static const char *const texts[] = {
        "0",
        "7",
        "10",
        "-42",
        "9007199254740992",
        "0.5",
        "0.8",
        "9.3",
        "-1234.5678",
        "0.001",
        "0.0001",
        "1e-05",
        "1.5e-07",
        "1.234e-15",
        "2.5e-300",
        "1.5e+300",
        "99.99",
        "0.30000000000000004",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        char text[COSH_NUMBER_CHARS];
        cosh_format_number(text, strtod(texts[i], NULL));
        CHECK_THAT(strcmp(text, texts[i]) == 0, "%s came out as %s", texts[i], text);
    }
}

static bool reads_back(double value)
{
    char text[COSH_NUMBER_CHARS];
    return strtod(cosh_format_number(text, value), NULL) == value ||
           CHECK_THAT(false, "%a came out as %s", value, text);
}

TEST(every_number_reads_back_exactly)
{
    bool all = true;
    for (uint64_t i = 0; all && i < 300000; i++)
        all = reads_back(ldexp(1 + cosh_hash_unit(cosh_mix(i)), (int)(i % 140) - 70));
    for (int exponent = -70; exponent <= 70; exponent++)
        for (int base = 2; base <= 10; base += 8)
            all &= reads_back(pow(base, exponent)) && reads_back(nextafter(pow(base, exponent), 0)) &&
                   reads_back(nextafter(pow(base, exponent), INFINITY));
    CHECK(all);
}
