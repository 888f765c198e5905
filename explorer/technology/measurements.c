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

static json_t *name_of(const CoshFinding *finding)
{
    g_autofree char *label = cosh_constant_label(finding->constant, finding->index);
    return json_sprintf("%s%s%s", finding->constant->name, *label ? "." : "", label);
}

/* Each constant that moved, with its standard error where the data determine it. */
static void report_fitted(json_t *report, const GArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        const CoshFinding *finding = &g_array_index(findings, CoshFinding, i);
        bool determined = finding->kind == COSH_FINDING_DETERMINED;
        if (!determined && finding->kind != COSH_FINDING_COMBINED)
            continue;
        json_t *spread = determined && !isnan(finding->spread) ? json_real(finding->spread) : json_null();
        json_array_append_new(json_object_get(report, "fitted"),
                              json_pack("{so sf sf sb so}", "constant", name_of(finding), "before", finding->before,
                                        "after", finding->after, "determined", determined, "standard_error", spread));
    }
}

static void report_undetermined(json_t *report, CoshMeasured what, const GArray *findings)
{
    static const char *const reasons[] = {
        [COSH_FINDING_COMBINED] = "moved, but only their joint effect is known",
        [COSH_FINDING_UNRESOLVED] = "kept, as the fitted constants explain the data",
        [COSH_FINDING_UNSEEN] = "kept, as no measurement depends on them",
    };
    for (CoshFindingKind kind = COSH_FINDING_COMBINED; kind <= COSH_FINDING_UNSEEN; kind++) {
        g_autoptr(json_t) names = json_array();
        for (guint i = 0; i < findings->len; i++)
            if (g_array_index(findings, CoshFinding, i).kind == kind)
                json_array_append_new(names, name_of(&g_array_index(findings, CoshFinding, i)));
        if (json_array_size(names))
            json_array_append_new(json_object_get(report, "undetermined"),
                                  json_pack("{ss ss sO}", "figure", cosh_measured_names[what], "undetermined",
                                            reasons[kind], "constants", names));
    }
}

static bool check_findings(const GArray *findings, const char *path, GError **error)
{
    for (guint i = 0; i < findings->len; i++) {
        const CoshFinding *finding = &g_array_index(findings, CoshFinding, i);
        if (!cosh_constant_check(finding->constant, finding->index, finding->after, NULL))
            return cosh_refuse(
                error, "%s: to explain these figures %s would be %g, not about %g; check their units and design keys",
                path, finding->constant->name, finding->after, finding->before);
    }
    return true;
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
        if (!check_findings(findings, path, error))
            return NULL;
        report_fitted(report, findings);
        report_undetermined(report, what, findings);
        if (measurements->of[what]->len)
            report_errors(report, what, measurements->of[what], technology, &rescaled);
    }
    *technology = rescaled;
    return g_steal_pointer(&report);
}
