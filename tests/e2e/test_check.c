#include "tests/support/run.h"

TEST(a_checked_run_reports_its_outputs_and_resums)
{
    g_autoptr(json_t) record =
        test_run_json("cosh simulate finance --set vertices=500 --set attention_spread=8 --check --format json");
    CHECK(test_number(record, "check.outputs") > 1000);
    CHECK(test_number(record, "check.max_error") > 0 && test_number(record, "check.max_error") <= 1e-4);
    CHECK_EQUAL(test_number(record, "check.non_finite"), 0);
    CHECK(test_number(record, "check.resums") > 0);
}

TEST(a_workload_too_large_to_check_is_refused)
{
    CHECK_REFUSED("over the limit of 4 GiB",
                  "cosh simulate social --set hidden_dim=8192 --set hbm_channels=16 --check");
}
