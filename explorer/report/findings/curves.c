/* Figures along one key. A value has `text`, and `x` to place it by; a figure that does not exist is null. */
#include "explorer/report/findings/findings.h"

#define MOST_CURVES 10
#define THRESHOLD_STEPS 50

/* Sizes stand at their values. Choices stand evenly, as do sizes with a word such as `auto` among them. */
static json_t *axis_record(const CoshAxis *axis, const uint32_t *positions, size_t count)
{
    CoshKind kind = axis->key->kind;
    bool is_number = kind == COSH_KIND_COUNT || kind == COSH_KIND_BYTES || kind == COSH_KIND_REAL;
    bool to_scale = is_number && !(axis->key->choices && axis->values[positions[0]] == 0);
    json_t *values = json_array();
    for (size_t i = 0; i < count; i++) {
        g_autofree char *text = cosh_axis_text(axis, positions[i]);
        json_array_append_new(values, json_pack("{so sf}", "text", cosh_json_text(text), "x",
                                                to_scale ? axis->values[positions[i]] : (double)i));
    }
    const char *unit = kind == COSH_KIND_BYTES ? "B" : "";
    return json_pack("{ss sb ss? so}", "key", axis->key->name, "ordered", cosh_axis_is_ordered(axis), "unit",
                     to_scale ? unit : NULL, "values", values);
}

static json_t *objectives_of(const CoshSweep *sweep, const CoshResult *result)
{
    json_t *figures = json_object();
    for (size_t i = 0; i < sweep->objective_count; i++)
        json_object_set_new(figures, cosh_figures[sweep->objectives[i]].name,
                            result->reason ? json_null() : json_real(result->figures[sweep->objectives[i]]));
    return figures;
}

json_t *cosh_find_sensitivity(const CoshStudy *study, const CoshPoint *focus)
{
    const CoshSpace *space = &study->sweep->space;
    json_t *keys = json_array();
    for (size_t a = 0; a < space->axis_count; a++) {
        const CoshAxis *axis = &space->axes[a];
        uint32_t positions[COSH_MOST_POSITIONS];
        size_t count = cosh_axis_positions(axis, focus->at[a], positions), chosen = 0;
        if (count < 2)
            continue;
        json_t *record = axis_record(axis, positions, count), *values = json_object_get(record, "values");
        for (size_t i = 0; i < count; i++) {
            CoshPoint point = *focus;
            point.at[a] = positions[i];
            CoshProbe probe = cosh_probe_point(study, &point);
            json_object_update_new(json_array_get(values, i), objectives_of(study->sweep, &probe.mean));
            json_object_set_new(json_array_get(values, i), "feasible", json_boolean(probe.feasible));
            chosen = positions[i] == focus->at[a] ? i : chosen;
        }
        json_object_set_new(record, "chosen", json_integer((json_int_t)chosen));
        json_array_append_new(keys, record);
    }
    return keys;
}

/* Such as "social, churn=0.2": what tells a curve from the others. */
static json_t *curve_name(const CoshSweep *sweep, size_t workload, const CoshPoint *point, size_t along)
{
    g_autoptr(GString) name = g_string_new(sweep->workload_count > 1 ? sweep->workloads[workload].name : "");
    for (size_t a = 0; a < sweep->space.axis_count; a++) {
        const CoshAxis *axis = &sweep->space.axes[a];
        g_autofree char *text = cosh_axis_text(axis, point->at[a]);
        if (a != along && axis->count > 1)
            g_string_append_printf(name, "%s%s=%s", name->len ? ", " : "", axis->key->name, text);
    }
    return cosh_json_text(name->str);
}

json_t *cosh_find_curves(const CoshStudy *study)
{
    const CoshSweep *sweep = study->sweep;
    CoshSpace others = sweep->space;
    size_t along = 0;
    for (size_t a = 0; a < others.axis_count; a++)
        along = others.axes[a].count >= others.axes[along].count ? a : along;
    const CoshAxis *axis = &sweep->space.axes[along];
    others.axes[along].count = 1;
    double per_workload = cosh_space_size(&others, 0, others.axis_count);
    double curve_count = per_workload * (double)sweep->workload_count;
    if (others.axis_count == 0 || axis->count < 2 || curve_count < 2 || curve_count > MOST_CURVES)
        return json_null();

    uint32_t positions[COSH_MOST_POSITIONS];
    size_t count = cosh_axis_positions(axis, 0, positions);
    json_t *curves = json_array();
    for (size_t c = 0; c < (size_t)curve_count; c++) {
        size_t workload = c / (size_t)per_workload;
        CoshPoint point = {0};
        cosh_space_decode(&others, 0, others.axis_count, c % (size_t)per_workload, &point);
        json_t *points = json_array();
        for (size_t i = 0; i < count; i++) {
            point.at[along] = positions[i];
            CoshDesign design = cosh_sweep_design(sweep, &point);
            CoshResult result;
            cosh_estimate(cosh_study_cases(study, &point)[workload].model, &design, &result);
            json_array_append_new(points, objectives_of(sweep, &result));
        }
        json_array_append_new(curves, json_pack("{so si so}", "name", curve_name(sweep, workload, &point, along),
                                                "workload", (int)workload, "points", points));
    }
    json_t *record = axis_record(axis, positions, count);
    json_object_set_new(record, "curves", curves);
    return record;
}

static json_t *latency_of(const CoshStudy *study, const CoshPoint *focus, const CoshDesign *design)
{
    CoshProbe probe = cosh_probe(study->sweep, cosh_study_cases(study, focus), design);
    return probe.mean.reason ? json_null() : json_real(probe.mean.figures[COSH_FIGURE_LATENCY_S]);
}

json_t *cosh_find_fallback(const CoshStudy *study, const CoshPoint *focus)
{
    CoshDesign design = cosh_sweep_design(study->sweep, focus);
    design.dataflow = COSH_DATAFLOW_SNAPSHOT;
    json_t *fallback = json_pack("{so s[]}", "snapshot", latency_of(study, focus, &design), "points");
    design.dataflow = COSH_DATAFLOW_FLAG;
    for (int step = 0; step <= THRESHOLD_STEPS; step++) {
        design.fallback_threshold = (double)step / THRESHOLD_STEPS;
        design.fallback_scope = COSH_FALLBACK_WINDOW;
        json_t *point =
            json_pack("{sf so}", "threshold", design.fallback_threshold, "window", latency_of(study, focus, &design));
        design.fallback_scope = COSH_FALLBACK_VERTEX;
        json_object_set_new(point, "vertex", latency_of(study, focus, &design));
        json_array_append_new(json_object_get(fallback, "points"), point);
    }
    return fallback;
}
