#include "model/design/feasibility.h"
#include "tests/support/simulated.h"
#include "tests/support/test.h"

static const char *reason_with(const CoshWorkload *workload, CoshDesignKeyId key, double value)
{
    CoshDesign design = cosh_design_default();
    cosh_key_set(&cosh_design_keys.keys[key], &design, value);
    const char *reason = cosh_infeasible_reason(workload, cosh_technology_default(), &design);
    return reason ? reason : "feasible";
}

TEST(each_rule_holds_up_to_its_limit_and_names_its_key)
{
    CoshNetwork network = test_aggregation_network(2048);                   /* 8 KiB a vector */
    g_autoptr(CoshWorkload) workload = test_star_workload(50000, &network); /* 3 x 391 MiB with the spill area */
    const struct {
        CoshDesignKeyId key;
        double feasible, infeasible;
    } limits[] = {
        {COSH_KEY_fp_macs, 64, 63},
        {COSH_KEY_clock_mhz, 1500, 10000},
        {COSH_KEY_agg_buffer_bytes, 8192, 8191},
        {COSH_KEY_agg_buffer_bytes, 8192, 4095},
        {COSH_KEY_feature_buffer_bytes, 16384, 16383},
        {COSH_KEY_feature_buffer_bytes, 16384, 2047},
        {COSH_KEY_hbm_channels, 2, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        CHECK_CONTAINS(reason_with(workload, limits[i].key, limits[i].feasible), "feasible");
        CHECK_CONTAINS(reason_with(workload, limits[i].key, limits[i].infeasible),
                       cosh_design_keys.keys[limits[i].key].name);
    }
    CHECK_CONTAINS(reason_with(workload, COSH_KEY_agg_buffer_bytes, 4095), "agg_buffer_banks");
    CHECK_CONTAINS(reason_with(workload, COSH_KEY_feature_buffer_bytes, 2047), "feature_buffer_banks");
}

TEST(a_rule_reads_only_the_keys_that_it_declares)
{
    CoshNetwork network = test_aggregation_network(512);
    g_autoptr(CoshWorkload) workload = test_star_workload(1, &network);
    for (const CoshRule *rule = cosh_rules; rule < cosh_rules + cosh_rule_count; rule++) {
        for (size_t key = 0; key < 2 * cosh_design_keys.count; key++) {
            const CoshKey *changed = &cosh_design_keys.keys[key / 2];
            CoshDesign design = cosh_design_default();
            if (!(rule->keys >> key / 2 & 1))
                cosh_key_set(changed, &design, key % 2 ? changed->max : changed->min);
            CHECK_THAT(rule->holds(workload, cosh_technology_default(), &design), "%s", changed->name);
        }
    }
}
