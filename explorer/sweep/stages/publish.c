#include "explorer/sweep/stages/publish.h"

#include "explorer/output/csv.h"
#include "explorer/output/file.h"
#include "explorer/sweep/verdict.h"
#include <glib/gstdio.h>

static void write_line(GString *line, FILE *stream)
{
    g_string_append_c(line, '\n');
    fwrite(line->str, 1, line->len, stream);
    g_string_truncate(line, 0);
}

static void write_front(CoshRun *run, FILE *stream)
{
    g_autoptr(GString) line = g_string_new(NULL);
    cosh_sheet_append_header(run->sheet, run->sweep->engine, line);
    write_line(g_string_append(line, ",ties,tied_ranges"), stream);
    CoshRows front = cosh_front_rows(run->state.tally->front);
    g_autofree CoshResult *results = g_new(CoshResult, run->sweep->workload_count);
    for (size_t row = 0; row < front.count; row++) {
        const CoshMember *member = cosh_member_at(front, row);
        CoshPoint point;
        cosh_run_recall(run, member->number, &point, results);
        cosh_sheet_append_row(run->sheet, member->number, &point, results, line);
        cosh_csv_append_number(g_string_append_c(line, ','), (double)member->ties);
        g_autofree char *ranges = cosh_member_ranges(member, &run->sweep->space);
        cosh_csv_append_text(g_string_append_c(line, ','), ranges);
        write_line(line, stream);
    }
}

static void write_verified(const CoshRun *run, const CoshAnswer *answer, FILE *stream)
{
    static const char *const roles[] = {"knee", "extreme", "front", "rival"};
    g_autoptr(GString) line = g_string_new(NULL);
    cosh_sheet_append_header(run->sheet, COSH_ENGINE_SIMULATOR, line);
    g_string_append(line, ",role,recommended");
    for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
        g_string_append_printf(line, ",model_%s", cosh_figures[figure].name);
    write_line(g_string_append(line, ",cycles_error,energy_error"), stream);
    for (size_t i = 0; i < answer->pick_count && answer->picks[i].simulated; i++) {
        const CoshPick *pick = &answer->picks[i];
        uint64_t number = 0;
        bool numbered = cosh_search_number(run->state.search, &pick->point, &number);
        cosh_sheet_append_row(run->sheet, numbered ? number : COSH_UNNUMBERED, &pick->point, pick->simulated, line);
        g_string_append_printf(line, ",%s,%s", roles[pick->role], pick == answer->recommended ? "true" : "false");
        CoshResult estimated = cosh_mean_result(pick->estimated, run->sweep->workload_count);
        for (CoshFigure figure = 0; figure < COSH_FIGURE_COUNT; figure++)
            cosh_csv_append_number(g_string_append_c(line, ','), estimated.figures[figure]);
        cosh_csv_append_number(g_string_append_c(line, ','), cosh_pick_error(run->sweep, pick, COSH_FIGURE_CYCLES));
        cosh_csv_append_number(g_string_append_c(line, ','), cosh_pick_error(run->sweep, pick, COSH_FIGURE_ENERGY_J));
        write_line(line, stream);
    }
}

/* In the order in which they take their places: a summary speaks only of files that are there. */
typedef enum { NO_POINTS, PARETO, VERIFIED, SUMMARY, FILE_COUNT } File;

static CoshOutputFile *draft(CoshRun *run, File which, const CoshAnswer *answer, json_t *summary, GError **error)
{
    static const char *const names[] = {COSH_POINTS_FILE, COSH_PARETO_FILE, COSH_VERIFIED_FILE, COSH_SUMMARY_FILE};
    g_autofree char *path = cosh_sweep_folder_file(run->folder, names[which]);
    g_autoptr(CoshOutputFile) file = cosh_output_open(path, error);
    if (!file)
        return NULL;
    FILE *stream = cosh_output_stream(file);
    if (which == NO_POINTS) {
        g_autoptr(GString) header = g_string_new(NULL);
        cosh_sheet_append_header(run->sheet, run->sweep->engine, header);
        write_line(header, stream);
    } else if (which == PARETO) {
        write_front(run, stream);
    } else if (which == VERIFIED) {
        write_verified(run, answer, stream);
    } else {
        json_dumpf(summary, stream, JSON_INDENT(2));
        fputc('\n', stream);
    }
    return cosh_output_flush(file, error) ? g_steal_pointer(&file) : NULL;
}

/* The report is written last. Should that fail, the one of other results must not stand beside these. */
static void remove_stale_report(const CoshSweepFolder *folder, json_t *summary)
{
    g_autofree char *summary_path = cosh_sweep_folder_file(folder, COSH_SUMMARY_FILE);
    g_autofree char *report_path = cosh_sweep_folder_file(folder, COSH_REPORT_FILE);
    g_autoptr(json_t) earlier = json_load_file(summary_path, 0, NULL);
    if (!json_equal(earlier, summary))
        g_unlink(report_path);
}

bool cosh_publish(CoshRun *run, const CoshAnswer *answer, json_t *summary, GError **error)
{
    bool has_points = cosh_spool_is_whole(run->points), ok = true;
    CoshOutputFile *files[FILE_COUNT] = {0};
    File first = has_points ? PARETO : NO_POINTS;
    for (File which = first; ok && which < FILE_COUNT; which++) {
        files[which] = draft(run, which, answer, summary, error);
        ok = files[which] != NULL;
    }
    if (ok)
        remove_stale_report(run->folder, summary);
    ok = ok && (!has_points || cosh_spool_publish(run->points, error));
    for (File which = first; which < FILE_COUNT; which++) {
        ok = ok && cosh_output_commit(files[which], error);
        cosh_output_free(files[which]);
    }
    return ok;
}
