#include "explorer/evaluate/outcome.h"

#include "explorer/output/csv.h"
#include "explorer/output/row.h"

json_t *cosh_outcome_workload(const CoshSpec *spec, const char *snapshot_rule)
{
    json_t *fields = json_pack("{so so}", "workload", cosh_json_text(cosh_spec_name(spec)), "snapshot_rule",
                               cosh_json_text(snapshot_rule));
    cosh_record_add_keys(fields, cosh_network_keys, cosh_spec_network(spec));
    return fields;
}

json_t *cosh_outcome_record(json_t *workload, const CoshDesign *design, const CoshResult *result)
{
    json_t *record = json_deep_copy(workload);
    json_object_set_new(record, "engine", json_string(result->engine == COSH_ENGINE_MODEL ? "model" : "simulator"));
    cosh_record_add_keys(record, cosh_design_keys, design);
    cosh_record_add_result(record, result, true);
    return record;
}

void cosh_outcome_append_header(GString *csv, CoshEngine engine, bool checked)
{
    cosh_row_append_design_header(csv);
    g_string_append_c(csv, ',');
    cosh_row_append_result_header(csv, engine);
    g_string_append(csv, checked ? ",check.outputs,check.max_error,check.non_finite,check.resums\n" : "\n");
}

void cosh_outcome_append_row(GString *csv, const CoshDesign *design, const CoshResult *result, bool checked)
{
    cosh_row_append_design(csv, design);
    g_string_append_c(csv, ',');
    cosh_row_append_result(csv, result, NULL);
    const CoshCheckResult *check = &result->check;
    const double found[] = {check->outputs, check->max_error, check->non_finite, check->resums};
    for (size_t i = 0; checked && i < G_N_ELEMENTS(found); i++) {
        g_string_append_c(csv, ',');
        if (check->done)
            cosh_csv_append_number(csv, found[i]);
    }
    g_string_append_c(csv, '\n');
}

void cosh_outcome_append_fields(GString *csv, json_t *fields, bool keys)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (fields, name, value) {
        if (!keys && json_is_number(value))
            cosh_csv_append_number(csv, json_number_value(value));
        else
            cosh_csv_append_text(csv, keys ? name : json_string_value(value));
        g_string_append_c(csv, ',');
    }
}

bool cosh_outcome_passes_check(const CoshResult *result, GError **error)
{
    const CoshCheckResult *check = &result->check;
    return !check->done || (check->max_error <= COSH_CHECK_TOLERANCE && check->non_finite == 0) ||
           cosh_fail(
               error,
               "the check failed: the largest error is %.3g, where %g is allowed, and %.0f outputs are not finite",
               check->max_error, COSH_CHECK_TOLERANCE, check->non_finite);
}
