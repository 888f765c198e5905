#include "explorer/technology/measurements.h"

#include "explorer/technology/constant.h"
#include "explorer/technology/measurements_file.h"

#include <math.h>

typedef struct {
    double mean, worst;
} Errors;

static Errors errors_of(const CoshTechnology *technology, CoshMeasured what, const GArray *measurements)
{
    Errors errors = {0};
    for (guint i = 0; i < measurements->len; i++) {
        const CoshMeasurement *measurement = &g_array_index(measurements, CoshMeasurement, i);
        double error = fabs(cosh_measurement_predict(technology, what, measurement) / measurement->value - 1);
        errors.mean += error / measurements->len;
        errors.worst = MAX(errors.worst, error);
    }
    return errors;
}

static void report_errors(json_t *report, CoshMeasured what, const GArray *measurements, const CoshTechnology *before,
                          const CoshTechnology *after)
{
    Errors old = errors_of(before, what, measurements), left = errors_of(after, what, measurements);
    json_array_append_new(json_object_get(report, "errors"),
                          json_pack("{ss sI sf sf sf}", "figure", cosh_measured_names[what], "rows",
                                    (json_int_t)measurements->len, "mean_error_before", old.mean, "mean_residual",
                                    left.mean, "worst_residual", left.worst));
}

static void report_finding(json_t *report, const CoshFinding *finding)
{
    static const char *const reasons[] = {
        [COSH_FINDING_COMBINED] = "moved, but the data fix only its joint effect with others",
        [COSH_FINDING_UNRESOLVED] = "kept: the units' factors explain the data as well",
        [COSH_FINDING_UNSEEN] = "kept: no measurement depends on it",
    };
    const CoshConstant *constant = finding->constant;
    bool is_factor = constant->shape == COSH_CONSTANT_BY_UNIT;
    if (is_factor && finding->kind == COSH_FINDING_UNRESOLVED)
        return; /* the primitives alone explain this unit */

    g_autofree char *label = cosh_constant_label(constant, finding->index);
    g_autofree char *name = g_strconcat(constant->name, is_factor ? "." : "", label, NULL);
    json_t *row = json_pack("{ss sf sf}", "constant", name, "before", finding->before, "after", finding->after);
    if (finding->kind == COSH_FINDING_DETERMINED) {
        json_object_set_new(row, "standard_error", isnan(finding->spread) ? json_null() : json_real(finding->spread));
        json_array_append_new(json_object_get(report, "fitted"), row);
    } else {
        json_object_set_new(row, "undetermined", json_string(reasons[finding->kind]));
        json_array_append_new(json_object_get(report, "undetermined"), row);
    }
}

json_t *cosh_measurements_apply(CoshTechnology *technology, const char *path, const CoshDesign *base, GError **error)
{
    g_autoptr(CoshMeasurements) measurements = cosh_measurements_read(path, base, technology, error);
    if (!measurements)
        return NULL;

    CoshTechnology rescaled = *technology;
    g_autoptr(json_t) report = json_pack("{s[] s[] s[]}", "errors", "fitted", "undetermined");
    for (CoshMeasured what = 0; what < COSH_MEASURED_COUNT; what++) {
        g_autoptr(GArray) findings = cosh_technology_rescale(&rescaled, what, measurements->of[what]);
        for (guint i = 0; i < findings->len; i++) {
            const CoshFinding *finding = &g_array_index(findings, CoshFinding, i);
            if (!cosh_constant_check(finding->constant, finding->index, finding->after, error)) {
                g_prefix_error(error, "%s: no sound constants explain these figures, so check their units: ", path);
                return NULL;
            }
            report_finding(report, finding);
        }
        if (measurements->of[what]->len)
            report_errors(report, what, measurements->of[what], technology, &rescaled);
    }
    *technology = rescaled;
    return g_steal_pointer(&report);
}
