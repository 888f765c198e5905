#include "tests/fuzz/targets.h"

#include "explorer/accuracy/calibration_file.h"
#include "explorer/accuracy/calibration_format.h"
#include "explorer/cli/setup.h"
#include "explorer/sweep/stages/scan.h"
#include "explorer/technology/load.h"
#include "workloads/text/value.h"

#include <fcntl.h>
#include <unistd.h>

/* Writes over the last input, as freeing a file's blocks can take longer than many runs. */
static const char *save(const char *name, const char *bytes, size_t length)
{
    int file = open(name, O_WRONLY | O_CREAT, 0600);
    if (file < 0 || write(file, bytes, length) != (ssize_t)length || ftruncate(file, (off_t)length) || close(file))
        g_error("cannot write %s", name);
    return name;
}

/* A reader either succeeds or says why not. */
static void check_outcome(bool succeeded, const GError *error)
{
    g_assert(succeeded == !error);
    g_assert(!error || (error->domain == COSH_ERROR && *error->message));
}

static uint64_t check_window(const CoshGraph *graph, const CoshWindow *window)
{
    uint64_t present = 0;
    for (uint32_t target = 0; target < window->target_count; target++) {
        g_assert(target == 0 || window->targets[target - 1] < window->targets[target]);
        uint64_t last_key = 0;
        for (uint64_t edge = window->first_edge[target]; edge < window->first_edge[target + 1]; edge++) {
            uint64_t key = ((uint64_t)window->relation[edge] << 32 | window->src[edge]) + 1;
            g_assert(key > last_key && window->relation[edge] < graph->relation_count);
            g_assert(window->src[edge] < graph->vertex_count && window->present[edge]);
            CoshRelation relation = graph->relations[window->relation[edge]];
            g_assert(cosh_graph_vertex_type(graph, window->src[edge]) == relation.src_type);
            g_assert(cosh_graph_vertex_type(graph, window->targets[target]) == relation.dst_type);
            present += (uint64_t)__builtin_popcountll(window->present[edge]);
            last_key = key;
        }
    }
    return present;
}

/* The first line holds settings such as "snapshots=3&lifetime=all", and the rest is the file. */
static void fuzz_edge_list(const char *bytes, size_t length)
{
    const char *line_end = memchr(bytes, '\n', length);
    size_t skipped = line_end ? (size_t)(line_end - bytes) + 1 : 0;
    g_autoptr(CoshSpec) spec = cosh_spec_open(save("input.csv", bytes + skipped, length - skipped), NULL);
    g_autofree char *line = g_strndup(bytes, skipped);
    g_auto(GStrv) assignments = g_strsplit(line, "&", -1);
    for (char **assignment = assignments; *assignment; assignment++) {
        g_autoptr(CoshYaml) setting = cosh_setting_parse(*assignment, NULL);
        /* `edges` would lead to other files. */
        if (setting && cosh_keys_find(cosh_graph_keys, setting->key) != cosh_keys_find(cosh_graph_keys, "edges"))
            cosh_spec_set(spec, setting, NULL);
    }
    g_autoptr(GError) error = NULL;
    g_auto(CoshReading) reading = {0};
    g_autoptr(CoshGraph) graph = cosh_spec_read(spec, &reading, &error);
    check_outcome(graph, error);
    g_assert(graph || (g_str_has_prefix(error->message, "input.csv:") && g_utf8_validate(error->message, -1, NULL)));
    if (!graph)
        return;
    uint64_t present = 0;
    for (uint32_t w = 0; w < graph->window_count; w++)
        present += check_window(graph, &graph->windows[w]);
    g_assert(present == graph->edges_total);
    g_assert(g_strv_length(reading.relation_names) == 3 * graph->relation_count);
}

static void fuzz_table(const char *bytes, size_t length)
{
    static const char *const expected[] = {"fp_macs", "area_mm2", NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(CoshTable) table = cosh_table_open(save("input.csv", bytes, length), expected, &error);
    check_outcome(table, error);
    for (const CoshRow *row = NULL; table && (row = cosh_table_next(table, &error));) {
        g_assert(row->count == cosh_table_header(table)->count);
        for (size_t i = 0; i < row->count; i++) {
            double value = 0;
            g_assert(g_utf8_validate(row->fields[i], -1, NULL));
            cosh_table_number(table, i, &value, NULL);
        }
    }
}

static void fuzz_workload(const char *bytes, size_t length)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CoshSpec) spec = cosh_spec_open(save("input.yaml", bytes, length), &error);
    check_outcome(spec, error);
    if (!spec)
        return;
    g_autoptr(CoshSpec) copy = cosh_spec_copy(spec);
    g_autofree char *identity = cosh_spec_graph_identity(spec);
    g_autofree char *same = cosh_spec_graph_identity(copy);
    g_assert(strcmp(identity, same) == 0);
}

static void fuzz_design(const char *bytes, size_t length)
{
    CoshOptions options = {.design = (char *)save("input.yaml", bytes, length)};
    CoshDesign design = cosh_design_default();
    g_autoptr(CoshSpec) spec = cosh_spec_open("social", NULL);
    g_autoptr(GError) error = NULL;
    bool applied = cosh_apply_options(&options, &design, spec, &error);
    check_outcome(applied, error);
    for (const CoshKey *key = cosh_design_keys.keys; key < cosh_design_keys.keys + cosh_design_keys.count; key++)
        g_assert(cosh_key_get(key, &design) == key->default_value ||
                 cosh_value_check(key, cosh_key_get(key, &design), NULL));
}

static void fuzz_technology(const char *bytes, size_t length)
{
    g_autoptr(GError) error = NULL;
    g_autofree CoshTechnology *technology = cosh_technology_load(save("input.yaml", bytes, length), &error);
    check_outcome(technology, error);
}

/* A file without a checksum is given the right one, so that the reader goes on to its values. */
static void fuzz_calibration(const char *bytes, size_t length)
{
    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)length);
    g_autoptr(CoshYaml) root = cosh_yaml_load(save("input.yaml", bytes, length), NULL);
    g_autofree char *checksum = root && !cosh_yaml_find(root, "checksum") ? cosh_calibration_checksum(root) : NULL;
    if (checksum)
        g_string_append_printf(text, "\nchecksum: %s\n", checksum);
    g_autoptr(GError) error = NULL;
    g_autoptr(CoshCalibrationFile) file = cosh_calibration_file_load(save("input.yaml", text->str, text->len), &error);
    check_outcome(file, error);
    g_free(file ? cosh_calibration_file_technology(file, NULL, NULL) : NULL);
}

static void fuzz_sweep(const char *bytes, size_t length)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CoshSweep) sweep = cosh_sweep_read(save("input.yaml", bytes, length), &(CoshOptions){0}, &error);
    check_outcome(sweep, error);
    g_assert(!sweep || (sweep->point_count > 0 && sweep->keep_points <= sweep->point_count));
}

typedef struct {
    CoshSweep *sweep;
    GString *checkpoint;
} FinishedSweep;

static FinishedSweep finish_sweep(const char *settings)
{
    g_autofree char *text = g_strconcat("{workloads: [social], set: {vertices: 50}, axes: {fa_count: [1, 2, 4, 8], "
                                        "fp_macs: [64, 256, 1024], fallback_threshold: [0.5, 0.9]}, ",
                                        settings, "}", NULL);
    CoshSweep *sweep = cosh_sweep_read(save("sweep.yaml", text, strlen(text)), &(CoshOptions){0}, NULL);
    g_assert(sweep);
    g_autoptr(CoshStudy) study = cosh_study_new(sweep, NULL);
    const CoshCluster alone = {.size = 1, .threads = 1};
    g_autoptr(CoshRun) run = cosh_run_new(study, &alone, "sweep", true, NULL);
    if (!run || !cosh_scan(run, NULL))
        g_error("cannot run the sweep %s", text);
    g_autofree char *identity = g_strnfill(64, '0');
    return (FinishedSweep){sweep, cosh_state_checkpoint(&run->state, identity)};
}

/* Checkpoints are binary and change with the build, so the input damages a real one: its first byte picks the sweep,
 * and each three after that are a place and a new byte. The checksum, which would stop nearly all, is passed over. */
static void fuzz_checkpoint(const char *bytes, size_t length)
{
    static const char *const settings[] = {"search: grid", "search: evolve, budget: 12", "search: sobol, budget: 8",
                                           "search: random, budget: 3, engine: simulator"};
    static FinishedSweep finished[G_N_ELEMENTS(settings)];
    const uint8_t *input = (const uint8_t *)bytes;
    size_t pick = length ? input[0] % G_N_ELEMENTS(settings) : 0;
    if (!finished[pick].sweep)
        finished[pick] = finish_sweep(settings[pick]);
    g_autoptr(GString) whole = g_string_new_len(bytes, (gssize)length);
    g_free(cosh_checkpoint_identity(whole));

    const GString *real = finished[pick].checkpoint;
    g_autoptr(GString) damaged = g_string_new_len(real->str, (gssize)real->len);
    for (size_t i = 1; i + 3 <= length; i += 3)
        damaged->str[((size_t)input[i] << 8 | input[i + 1]) % damaged->len] = bytes[i + 2];
    CoshState state;
    bool restored = cosh_state_init(&state, finished[pick].sweep, NULL) && cosh_state_restore(&state, damaged);
    g_assert(restored || length > 3);
    g_autofree char *identity = g_strnfill(64, '0');
    if (restored)
        g_string_free(cosh_state_checkpoint(&state, identity), true);
    cosh_state_clear(&state);
}

/* Whatever is taken as a size, a count or a time must read back from the way that it is printed. */
static void fuzz_value(const char *bytes, size_t length)
{
    g_autofree char *text = g_strndup(bytes, length);
    for (const CoshKey *key = cosh_design_keys.keys; key < cosh_design_keys.keys + cosh_design_keys.count; key++) {
        double value = 0, again = 0;
        if (!cosh_value_parse(key, text, &value, NULL))
            continue;
        g_autofree char *printed = cosh_value_format(key, value);
        g_assert(cosh_value_parse(key, printed, &again, NULL) && again == value);
    }
    CoshTime time, again;
    if (cosh_time_parse(text, NULL, &time)) {
        g_autofree char *printed = cosh_instant_format(time.instant, cosh_time_is_date(time));
        g_assert(cosh_time_parse(printed, NULL, &again) && cosh_instant_equal(again.instant, time.instant));
    }
}

const FuzzTarget fuzz_targets[] = {
    {"edge_list", fuzz_edge_list},     {"table", fuzz_table},   {"value", fuzz_value},
    {"workload", fuzz_workload},       {"design", fuzz_design}, {"technology", fuzz_technology},
    {"calibration", fuzz_calibration}, {"sweep", fuzz_sweep},   {"checkpoint", fuzz_checkpoint},
};

const size_t fuzz_target_count = G_N_ELEMENTS(fuzz_targets);
