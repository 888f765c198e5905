#include "explorer/sweep/folder/inputs.h"

#include "explorer/output/record.h"
#include "workloads/text/value.h"

#include <errno.h>

json_t *cosh_axis_to_json(const CoshAxis *axis, uint32_t at)
{
    double number = 0;
    if (axis->key->kind != COSH_KIND_TEXT)
        return cosh_key_to_json(axis->key, axis->values[at]);
    return cosh_parse_number(axis->texts[at], &number) ? cosh_json_number(number) : cosh_json_text(axis->texts[at]);
}

static json_t *workloads_of(const CoshStudy *study, bool with_paths)
{
    json_t *list = json_array();
    for (size_t i = 0; i < study->sweep->workload_count; i++) {
        const CoshSweepWorkload *named = &study->sweep->workloads[i];
        const CoshWorkload *workload = study->cases[i].workload;
        const CoshGraph *graph = workload->graph;
        json_t *record =
            json_pack("{so so so sI sI sI sI sf}", "name", cosh_json_text(named->name), "source",
                      cosh_json_text(with_paths ? named->source : ""), "snapshot_rule",
                      cosh_json_text(study->cases[i].snapshot_rule), "vertices", (json_int_t)graph->vertex_count,
                      "snapshots", (json_int_t)graph->snapshot_count, "edges_total", (json_int_t)graph->edges_total,
                      "edges_union", (json_int_t)graph->edges_union, "change_rate", graph->change_rate);
        cosh_record_add_keys(record, cosh_network_keys, &workload->network);
        json_array_append_new(list, record);
    }
    return list;
}

static void add_space(json_t *record, const CoshSweep *sweep)
{
    json_t *fixed = json_object(), *design = json_object(), *axes = json_object();
    for (guint i = 0; i < sweep->fixed->len; i++) {
        const CoshFixedKey *it = &g_array_index(sweep->fixed, CoshFixedKey, i);
        json_object_set_new(fixed, it->key->name, cosh_json_text(it->text));
    }
    cosh_record_add_keys(design, cosh_design_keys, &sweep->base);
    for (const CoshAxis *axis = sweep->space.axes; axis < sweep->space.axes + sweep->space.axis_count; axis++) {
        json_t *values = json_array();
        for (uint32_t at = 0; at < axis->count; at++)
            json_array_append_new(values, cosh_axis_to_json(axis, at));
        json_object_set_new(axes, axis->key->name, values);
    }
    json_object_update_new(record,
                           json_pack("{so so so so}", "set", fixed, "design", design, "axes", axes, "space_size",
                                     cosh_json_number(cosh_space_size(&sweep->space, 0, sweep->space.axis_count))));
}

static void add_goals(json_t *record, const CoshSweep *sweep)
{
    json_t *constraints = json_object(), *objectives = json_array();
    for (const CoshConstraint *it = sweep->constraints; it < sweep->constraints + sweep->constraint_count; it++) {
        const char *name = cosh_figures[it->figure].name;
        if (!json_object_get(constraints, name))
            json_object_set_new(constraints, name, json_object());
        json_object_set_new(json_object_get(constraints, name), it->is_max ? "max" : "min",
                            cosh_json_number(it->limit));
    }
    for (size_t i = 0; i < sweep->objective_count; i++)
        json_array_append_new(objectives, json_string(cosh_figures[sweep->objectives[i]].name));
    json_object_update_new(record, json_pack("{so so}", "constraints", constraints, "objectives", objectives));
}

static json_t *path_or_null(const char *path)
{
    return path ? cosh_json_text(path) : json_null();
}

/* Without what depends on where files are. */
static json_t *resolved_sweep(const CoshSweep *sweep)
{
    json_t *record = json_object();
    add_space(record, sweep);
    add_goals(record, sweep);
    json_t *budget = sweep->search == COSH_SEARCH_GRID ? json_null() : json_integer((json_int_t)sweep->point_count);
    json_object_update_new(record, json_pack("{ss so sI ss sI sI}", "search", cosh_search_names[sweep->search],
                                             "budget", budget, "seed", (json_int_t)sweep->seed, "engine",
                                             cosh_engine_names[sweep->engine], "verify", (json_int_t)sweep->verify,
                                             "keep_points", (json_int_t)sweep->keep_points));
    return record;
}

/* A pipe or a built-in name has no contents to read again, and is left out. */
static bool add_input(json_t *inputs, const char *path, GChecksum *identity, GError **error)
{
    if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    FILE *file = fopen(path, "rb");
    if (!file)
        return cosh_refuse(error, "%s: %s; make it readable", path, g_strerror(errno));
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar buffer[1 << 16];
    for (size_t size = 0; (size = fread(buffer, 1, sizeof buffer, file)) > 0;)
        g_checksum_update(checksum, buffer, (gssize)size);
    fclose(file);
    const char *sum = g_checksum_get_string(checksum);
    json_array_append_new(inputs, json_pack("{so ss}", "path", cosh_json_text(path), "sha256", sum));
    if (identity)
        g_checksum_update(identity, (const guchar *)sum, -1);
    return true;
}

static int digest_text(const char *text, size_t size, void *checksum)
{
    g_checksum_update(checksum, (const guchar *)text, (gssize)size);
    return 0;
}

/* Two builds of one version may differ. What the model says of one design, and the shape of the boxes, show that. */
static void digest_program(GChecksum *identity, const CoshTermLayout *layout)
{
    const CoshStudy *study = layout->study;
    g_checksum_update(identity, (const guchar *)COSH_VERSION, -1);
    g_checksum_update(identity, (const guchar *)study->technology, sizeof *study->technology);
    g_checksum_update(identity, (const guchar *)layout->box, sizeof layout->box);
    CoshDesign design = cosh_design_default();
    for (size_t i = 0; i < study->case_count; i++) {
        CoshResult result;
        cosh_estimate(study->cases[i].model, &design, &result);
        if (!result.reason)
            g_checksum_update(identity, (const guchar *)result.figures, sizeof result.figures);
    }
}

json_t *cosh_describe_inputs(const CoshTermLayout *layout, GError **error)
{
    const CoshStudy *study = layout->study;
    const CoshSweep *sweep = study->sweep;
    g_autoptr(GChecksum) identity = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(json_t) inputs = json_array();
    bool read = add_input(inputs, sweep->path, NULL, error) && add_input(inputs, sweep->technology, identity, error) &&
                add_input(inputs, sweep->calibration, identity, error);
    for (guint i = 0; read && i < study->files->len; i++)
        read = add_input(inputs, study->files->pdata[i], identity, error);
    if (!read)
        return NULL;
    json_t *resolved = resolved_sweep(sweep);
    json_object_set_new(resolved, "workloads", workloads_of(study, false));
    json_dump_callback(resolved, digest_text, identity, JSON_COMPACT | JSON_SORT_KEYS);
    for (size_t i = 0; i < sweep->space.axis_count; i++) /* whose order numbers the points */
        g_checksum_update(identity, (const guchar *)sweep->space.axes[i].key->name, -1);
    digest_program(identity, layout);
    json_object_update_new(resolved,
                           json_pack("{so so so so}", "workloads", workloads_of(study, true), "file",
                                     cosh_json_text(sweep->path), "technology", path_or_null(sweep->technology),
                                     "calibration", path_or_null(sweep->calibration)));
    return json_pack("{ss so sO}", "identity", g_checksum_get_string(identity), "sweep", resolved, "inputs", inputs);
}
