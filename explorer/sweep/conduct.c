#include "explorer/sweep/conduct.h"

#include "explorer/report/report.h"
#include "explorer/sweep/cluster/interrupt.h"
#include "explorer/sweep/stages/outline.h"
#include "explorer/sweep/stages/publish.h"
#include "explorer/sweep/stages/sample.h"
#include "explorer/sweep/stages/scan.h"
#include "explorer/sweep/stages/summary.h"
#include "explorer/sweep/stages/verify.h"

static bool conclude(CoshRun *run, CoshAnswer *answer, CoshFormat format, GError **error)
{
    if (answer->pick_count == 0 && !cosh_answer_so_far(run, answer, error))
        return false;
    g_autoptr(json_t) summary = cosh_summarise(run, answer, error);
    if (!summary || !cosh_publish(run, answer, summary, error))
        return false;
    if (!cosh_report_write_study(run->study, answer, run->folder->path, error) ||
        !cosh_report_write(run->folder->path, NULL, error))
        return false;
    g_autofree char *report_path = cosh_sweep_folder_file(run->folder, COSH_REPORT_FILE);
    cosh_print_outline(run->sweep, summary, report_path, format);
    return true;
}

static bool run_stages(CoshRun *run, CoshFormat format, GError **error)
{
    g_auto(CoshAnswer) answer = {0};
    GError *stop = NULL;
    bool finished = cosh_scan(run, &stop) && cosh_sample_write(run, &stop) && cosh_verify(run, &answer, &stop);
    cosh_progress_end(&run->progress);
    answer.partial = g_error_matches(stop, COSH_ERROR, COSH_ERROR_INTERRUPTED);
    if (!finished && !answer.partial) {
        cosh_run_checkpoint(run, NULL); /* if this fails too, the last one still holds */
        g_propagate_error(error, stop);
        return false;
    }
    g_clear_error(&stop);
    if (!cosh_run_checkpoint(run, error) || (run->folder && !conclude(run, &answer, format, error)))
        return false;
    return finished ||
           cosh_fail(error, "interrupted, so the results are partial; run the same command again to resume");
}

bool cosh_conduct_sweep(const CoshOptions *options, const CoshCluster *cluster, GError **error)
{
    g_autoptr(CoshSweep) sweep = cosh_sweep_read(options->operands[0], options, error);
    g_autoptr(CoshStudy) study = sweep ? cosh_study_new(sweep, error) : NULL;
    if (!cosh_cluster_agree(cluster, study != NULL, error))
        return false;
    cosh_catch_interrupts();
    g_autoptr(CoshRun) run = cosh_run_new(study, cluster, options->output, options->force, error);
    return run && run_stages(run, options->format, error);
}
