#include "tests/support/test.h"
#include "workloads/text/instant.h"

static void check_time(const char *text, const char *format, const char *expected)
{
    CoshTime time;
    bool parsed = cosh_time_parse(text, format, &time);
    g_autofree char *found = parsed ? cosh_instant_format(time.instant, cosh_time_is_date(time)) : g_strdup("refused");
    CHECK_THAT(strcmp(found, expected) == 0, "%s: expected %s but got %s", text, expected, found);
}

TEST(numbers_are_exact)
{
    const char *const cases[][2] = {
        {"1700000000123456789", "1700000000123456789"},
        {"9223372036854775807", "9223372036854775807"},
        {"9223372036854775808", "refused"},
        {"0.30000000000000004", "0.30000000000000004"},
        {"-2.25", "-2.25"},
        {"+.5", "0.5"},
        {"007.", "7"},
        {"1.2892419117e+09", "1289241911.7"},
        {"-25E-3", "-0.025"},
        {"1e400", "refused"},
        {"1e", "refused"},
        {"-", "refused"},
        {"nan", "refused"},
        {"0x10", "refused"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        check_time(cases[i][0], NULL, cases[i][1]);
}

TEST(one_moment_in_many_spellings)
{
    const char *const spellings[] = {
        "2024-03-01T13:05:00",
        "2024-03-01 13:05",
        "2024/3/1 1:05 PM",
        "2024.03.01 13:05:00,000",
        "2024-03-01t13:05:00z",
        "2024-03-01 13:05:00 UTC",
        "2024-03-01T18:35:00+05:30",
        "2024-02-29 23:05:00 -1400",
        "2024-03-01 15:05:00+02",
        "20240301T130500Z",
        "2024-W09-5T13:05:00",
        "1 Mar 2024 13:05",
        "March 1, 2024 1:05:00 pm",
        "01/Mar/2024:14:05:00 +0100",
        "Fri, 01 Mar 2024 13:05:00 GMT",
        "Fri Mar 01 13:05:00 +0000 2024",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        check_time(spellings[i], NULL, "2024-03-01T13:05:00");
    check_time("2024-03-01T13:05:00.123456789", NULL, "2024-03-01T13:05:00.123456789");
    check_time("2024-02-29T24:00:00", NULL, "2024-03-01");
    check_time("2024-03-01 12:00 AM", NULL, "2024-03-01");
    check_time("2024-03", NULL, "2024-03-01");
    check_time("1912-##-##", NULL, "1912-01-01");
}

TEST(a_date_counts_seconds_from_1970)
{
    CoshTime time;
    REQUIRE(cosh_time_parse("2009-02-13T23:31:30Z", NULL, &time));
    CHECK_EQUAL(time.instant.whole, 1234567890);
    REQUIRE(cosh_time_parse("19700102", NULL, &time) && time.form == COSH_TIME_COMPACT);
    CHECK_EQUAL(cosh_instant_expand(time.instant).whole, 86400);
}

TEST(impossible_and_ambiguous_dates_are_refused)
{
    const char *const texts[] = {"2023-02-29", "2024-13-01", "2024-01-01 25:00", "2024-01-01 10:00 EST",
                                 "01/02/2024", "24-01-02",   "1 Mar 24",         "2024-01/02"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        check_time(texts[i], NULL, "refused");
    g_autoptr(GError) error = NULL;
    cosh_time_refuse("31/01/2024 09:30", NULL, &error);
    CHECK(g_str_has_suffix(error->message, "with time_format: \"%d/%m/%Y %H:%M\""));
}

TEST(a_pattern_must_match_the_whole_time)
{
    check_time("01/02/2024", "%d/%m/%Y", "2024-02-01");
    check_time("01/02/2024", "%m/%d/%Y", "2024-01-02");
    check_time("1.2.24 01:02:03.25 PM +0100", "%d.%m.%y %I:%M:%S.%f %p %z", "2024-02-01T12:02:03.25");
    check_time("202402", "%Y%m", "2024-02-01");
    check_time("1234567890", "%s", "2009-02-13T23:31:30");
    check_time("01/02/2024 10:00", "%d/%m/%Y", "refused");
    check_time("30/02/2024", "%d/%m/%Y", "refused");
}
