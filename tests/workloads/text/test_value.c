#include "model/design/design.h"
#include "model/random/hash.h"
#include "tests/support/test.h"
#include "workloads/text/unknown.h"
#include "workloads/text/value.h"

static double parsed(CoshDesignKeyId id, const char *text)
{
    double value = 0;
    return cosh_value_parse(&cosh_design_keys.keys[id], text, &value, NULL) ? value : NAN;
}

TEST(values_are_read_as_people_type_them)
{
    const char *sizes[] = {"5242880", "5MiB", "5 MB", "5mb", " 5M ", "5120KiB", "5_242_880", "5.24288e6", "5242880B"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        CHECK_EQUAL(parsed(COSH_KEY_agg_buffer_bytes, sizes[i]), 5 * 1024 * 1024);
    CHECK_EQUAL(parsed(COSH_KEY_agg_buffer_bytes, "1.5KB"), 1536);
    CHECK_EQUAL(parsed(COSH_KEY_agg_buffer_bytes, "1.1MiB"), 1153434);
    CHECK_EQUAL(parsed(COSH_KEY_node_nm, "7 nm"), 7);
    CHECK_EQUAL(parsed(COSH_KEY_clock_mhz, "1.1 GHz"), 1100);
    CHECK_EQUAL(parsed(COSH_KEY_fallback_scope, "false"), COSH_FALLBACK_OFF);
    CHECK_EQUAL(parsed(COSH_KEY_fallback_threshold, "50%"), 0.5);
    CHECK_EQUAL(parsed(COSH_KEY_fallback_scope, "OFF"), COSH_FALLBACK_OFF);
    CHECK_EQUAL(parsed(COSH_KEY_parallel_filter, "No"), 0);
    CHECK_EQUAL(parsed(COSH_KEY_parallel_filter, "TRUE"), 1);
    CHECK_EQUAL(parsed(COSH_KEY_split_degree, "auto"), 0);
}

TEST(bad_values_are_refused_with_the_key_and_its_range)
{
    const char *counts[] = {"nan", "inf", "-1", "0", "2.5", "", "8x", "0x10", "1e99", "1,024", "8 KiB", "true"};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autoptr(GError) error = NULL;
        double value = 0;
        REQUIRE(!cosh_value_parse(&cosh_design_keys.keys[COSH_KEY_fa_count], counts[i], &value, &error));
        CHECK_CONTAINS(error->message, "fa_count");
        CHECK_CONTAINS(error->message, "1 to 1024");
    }
    CHECK(isnan(parsed(COSH_KEY_dataflow, "1")));
    CHECK(isnan(parsed(COSH_KEY_clock_mhz, "15 GHz")));
    CHECK(isnan(parsed(COSH_KEY_clock_mhz, "100 ms")));
    CHECK(isnan(parsed(COSH_KEY_agg_buffer_bytes, "2048.5B")));
    CHECK(isnan(parsed(COSH_KEY_split_degree, "0")));
}

TEST(any_legal_value_reads_back_exactly)
{
    for (uint64_t i = 0; i < 5000; i++) {
        CoshDesignKeyId id = (CoshDesignKeyId)(i % COSH_DESIGN_KEY_COUNT);
        const CoshKey *key = &cosh_design_keys.keys[id];
        double value = key->min + (key->max - key->min) * cosh_hash_unit(cosh_mix(i));
        value = key->kind == COSH_KIND_REAL ? value : round(value);
        g_autofree char *text = cosh_value_format(key, value);
        CHECK_EQUAL(parsed(id, text), value);
    }
}

TEST(an_unknown_name_gets_the_nearest)
{
    const char *known[] = {"fa_count", "latency_s", "heads", "agg_buffer_bytes", NULL};
    const char *typed[] = {"fa_cuont", "latency", "HEAD", "agg_buffer"};
    for (size_t i = 0; i < G_N_ELEMENTS(typed); i++) {
        g_autoptr(GError) error = NULL;
        cosh_refuse_unknown(&error, "key", typed[i], known);
        g_autofree char *suggestion = g_strdup_printf("did you mean %s?", known[i]);
        CHECK_CONTAINS(error->message, suggestion);
    }
}

TEST(a_name_far_from_all_is_not_called_a_slip)
{
    const char *known[] = {"from", "to", "step", NULL};
    const char *cases[][2] = {{"min", "use one of from, to, step"}, {"from:1", "put a space after the colon"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        cosh_refuse_unknown(&error, "key", cases[i][0], known);
        CHECK_CONTAINS(error->message, cases[i][1]);
    }
}
