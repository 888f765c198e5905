#include "explorer/accuracy/pairs.h"

#include "explorer/accuracy/agreement.h"
#include "explorer/output/csv.h"
#include "explorer/output/row.h"

/* One walk over the columns writes either their names or their values. */
typedef struct {
    GString *csv;
    bool header;
} Line;

static void add_text(Line line, const char *prefix, const char *name, const char *text)
{
    g_string_append_c(line.csv, ',');
    if (line.header)
        g_string_append_printf(line.csv, "%s%s", prefix, name);
    else
        cosh_csv_append_text(line.csv, text);
}

static void add_number(Line line, const char *prefix, const char *name, double value)
{
    add_text(line, prefix, name, "");
    if (!line.header)
        cosh_csv_append_number(line.csv, value);
}

static void add_both(Line line, const char *name, double simulated, double estimated)
{
    add_number(line, "sim_", name, simulated);
    add_number(line, "model_", name, estimated);
}

static void add_results(Line line, const CoshPair *pair)
{
    const CoshResult *simulated = &pair->simulated, *estimated = &pair->estimated;
    for (const CoshCompared *compared = cosh_compared; compared < cosh_compared + COSH_COMPARED_COUNT; compared++) {
        CoshFigure figure = compared->figure;
        add_both(line, cosh_figures[figure].name, simulated->figures[figure], estimated->figures[figure]);
        add_number(line, compared->name, "_error", cosh_pair_error(pair, figure));
    }
    add_number(line, "model_", "cycles_low", estimated->figures[COSH_FIGURE_CYCLES_LOW]);
    add_number(line, "model_", "cycles_high", estimated->figures[COSH_FIGURE_CYCLES_HIGH]);
    add_text(line, "model_", "extrapolated", estimated->extrapolated ? "true" : "false");
    add_text(line, "sim_", "bottleneck", cosh_unit_names[simulated->bottleneck]);
    add_text(line, "model_", "bottleneck", cosh_unit_names[estimated->bottleneck]);
    add_text(line, "sim_", "mode", cosh_mode_names[simulated->mode]);
    add_text(line, "model_", "mode", cosh_mode_names[estimated->mode]);
    for (CoshUnit unit = 0; unit < COSH_UNIT_COUNT; unit++) {
        g_autofree char *name = g_strconcat(cosh_unit_names[unit], "_utilization", NULL);
        add_both(line, name, simulated->units[unit].utilization, estimated->units[unit].utilization);
    }
    for (CoshStage stage = 0; stage < COSH_STAGE_COUNT; stage++) {
        g_autofree char *name = g_strconcat(cosh_stage_names[stage], "_cycles", NULL);
        add_both(line, name, simulated->stage_cycles[stage], estimated->stage_cycles[stage]);
    }
    for (CoshEvent event = 0; event < COSH_EVENT_COUNT; event++)
        add_both(line, cosh_event_names[event], simulated->events[event], estimated->events[event]);
    g_string_append_c(line.csv, '\n');
}

void cosh_pairs_write(const CoshTrial *trial, FILE *stream)
{
    g_autoptr(GString) csv = g_string_new("workload,");
    cosh_row_append_design_header(csv);
    add_results((Line){csv, true}, trial->pairs);
    fputs(csv->str, stream);
    for (const CoshPair *pair = trial->pairs; pair < trial->pairs + trial->pair_count; pair++) {
        cosh_csv_append_text(g_string_truncate(csv, 0), trial->subjects[pair->subject].name);
        cosh_row_append_design(g_string_append_c(csv, ','), &pair->design);
        add_results((Line){csv, false}, pair);
        fputs(csv->str, stream);
    }
}
