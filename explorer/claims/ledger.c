#include "explorer/claims/ledger.h"

#include "explorer/claims/claims.h"
#include "explorer/output/quantity.h"

#include <math.h>

/* In the ledger's order: the part that the article describes comes first. */
static const CoshStages stages[] = {COSH_STAGES_AGGREGATION, COSH_STAGES_ALL};
static const char *const stages_names[] = {[COSH_STAGES_AGGREGATION] = "aggregation", [COSH_STAGES_ALL] = "all"};

typedef struct {
    const CoshEvidence *evidence;
    size_t count;
} Workloads;

static double value_on(const CoshMeasure *measure, const CoshEvidence *evidence, CoshStages which)
{
    return measure->take(&evidence->by_stages[which]);
}

static double mean(const CoshMeasure *measure, Workloads workloads, CoshStages which)
{
    bool is_share = g_str_equal(measure->unit, "%");
    double sum = 0;
    for (size_t w = 0; w < workloads.count; w++) {
        double value = value_on(measure, &workloads.evidence[w], which);
        sum += (is_share ? value : log(value)) / (double)workloads.count;
    }
    return is_share ? sum : exp(sum);
}

static bool holds(const CoshClaim *claim, double value)
{
    return value >= claim->least && value <= claim->most;
}

static const char *verdict(const CoshClaim *claim, Workloads workloads)
{
    if (claim->untestable)
        return "not testable";
    bool alone = holds(claim, mean(&claim->measure, workloads, COSH_STAGES_AGGREGATION));
    bool whole = holds(claim, mean(&claim->measure, workloads, COSH_STAGES_ALL));
    if (alone == whole)
        return whole ? "reproduced" : "not reproduced";
    return alone ? "reproduced for aggregation only" : "reproduced for all stages only";
}

/* One text if both values of stages give the same. */
static void append_both(GString *text, const char *aggregation, const char *all)
{
    if (g_str_equal(aggregation, all))
        g_string_append(text, all);
    else
        g_string_append_printf(text, "%s for aggregation and %s for all stages", aggregation, all);
}

static CoshLabel count_holding(const CoshClaim *claim, Workloads workloads, CoshStages which)
{
    double count = 0;
    for (size_t w = 0; w < workloads.count; w++)
        count += holds(claim, value_on(&claim->measure, &workloads.evidence[w], which));
    return cosh_count(count);
}

static void append_rule(GString *text, const CoshClaim *claim, Workloads workloads)
{
    CoshLabel least = cosh_quantity(claim->least, claim->measure.unit),
              most = cosh_quantity(claim->most, claim->measure.unit);
    if (claim->least > 0 && isfinite(claim->most))
        g_string_append_printf(text, "The claim needs %s to %s.", least.text, most.text);
    else
        g_string_append_printf(text, "The claim needs at %s %s.", claim->least > 0 ? "least" : "most",
                               claim->least > 0 ? least.text : most.text);
    g_string_append_printf(text, " Of %zu workloads it holds on ", workloads.count);
    append_both(text, count_holding(claim, workloads, stages[0]).text, count_holding(claim, workloads, stages[1]).text);
}

static char *reason(const CoshClaim *claim, Workloads workloads)
{
    GString *text = g_string_new(claim->untestable);
    if (!claim->untestable)
        append_rule(text, claim, workloads);
    const CoshMeasure *context = &claim->context;
    g_string_append_printf(text, ". %c%s is ", g_ascii_toupper(*context->meaning), context->meaning + 1);
    append_both(text, cosh_quantity(mean(context, workloads, stages[0]), context->unit).text,
                cosh_quantity(mean(context, workloads, stages[1]), context->unit).text);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

json_t *cosh_ledger_rows(const CoshEvidence *evidence, size_t count)
{
    Workloads workloads = {evidence, count};
    json_t *rows = json_array();
    for (const CoshClaim *claim = cosh_claims; claim < cosh_claims + cosh_claim_count; claim++) {
        g_autofree char *why = reason(claim, workloads);
        json_array_append_new(rows, json_pack("{ss ss ss sf sf ss ss}", "claim", claim->name, "statement",
                                              claim->statement, "figure", claim->measure.meaning, "aggregation",
                                              mean(&claim->measure, workloads, COSH_STAGES_AGGREGATION), "all",
                                              mean(&claim->measure, workloads, COSH_STAGES_ALL), "verdict",
                                              verdict(claim, workloads), "reason", why));
    }
    return rows;
}

json_t *cosh_ledger_measurements(const CoshEvidence *evidence, size_t count)
{
    json_t *rows = json_array();
    for (const CoshEvidence *workload = evidence; workload < evidence + count; workload++) {
        for (size_t i = 0; i < cosh_claim_count * G_N_ELEMENTS(stages); i++) {
            const CoshClaim *claim = &cosh_claims[i / G_N_ELEMENTS(stages)];
            CoshStages which = stages[i % G_N_ELEMENTS(stages)];
            double value = value_on(&claim->measure, workload, which);
            json_array_append_new(rows,
                                  json_pack("{so ss ss sf so sf}", "workload", cosh_json_text(workload->name), "claim",
                                            claim->name, "stages", stages_names[which], "value", value, "holds",
                                            claim->untestable ? json_null() : json_boolean(holds(claim, value)),
                                            "context", value_on(&claim->context, workload, which)));
        }
    }
    return rows;
}

static void append_each_workload(GString *page, Workloads workloads)
{
    g_string_append(page, "\n## By workload\n\nEach cell has the figure for `aggregation`, then for `all`, in bold "
                          "where the claim holds.\n\n| Claim |");
    for (size_t w = 0; w < workloads.count; w++) {
        g_autofree char *name = g_strdelimit(g_strdup(workloads.evidence[w].name), "`|\r\n", ' ');
        g_string_append_printf(page, " `%s` |", name);
    }
    g_string_append(page, "\n|---|");
    for (size_t w = 0; w < workloads.count; w++)
        g_string_append(page, "---|");
    for (const CoshClaim *claim = cosh_claims; claim < cosh_claims + cosh_claim_count; claim++) {
        g_string_append_printf(page, "\n| %s |", claim->statement);
        for (size_t i = 0; i < workloads.count * G_N_ELEMENTS(stages); i++) {
            double value = value_on(&claim->measure, &workloads.evidence[i / 2], stages[i % 2]);
            const char *bold = holds(claim, value) ? "**" : "";
            g_string_append_printf(page, " %s%s%s%s", bold, cosh_quantity(value, claim->measure.unit).text, bold,
                                   i % 2 ? " |" : ",");
        }
    }
    g_string_append_c(page, '\n');
}

GString *cosh_ledger_markdown(const CoshEvidence *evidence, size_t count)
{
    Workloads workloads = {evidence, count};
    GString *page =
        g_string_new("# The article's claims, put to the test\n\n"
                     "Written by `cosh claims`. Every figure comes from the simulator, and is a mean over "
                     "the workloads at the end of\n"
                     "the page: geometric for ratios, plain for shares. They are not the article's graphs, "
                     "and the article leaves the\n"
                     "clock and the memory system open, so a claim that fails here may hold there.\n\n"
                     "| Claim | Figure | `aggregation` | `all` | Verdict | Reason |\n|---|---|---|---|---|---|\n");
    for (const CoshClaim *claim = cosh_claims; claim < cosh_claims + cosh_claim_count; claim++) {
        g_autofree char *why = reason(claim, workloads);
        g_string_append_printf(page, "| %s | %s | %s | %s | **%s** | %s |\n", claim->statement, claim->measure.meaning,
                               cosh_quantity(mean(&claim->measure, workloads, stages[0]), claim->measure.unit).text,
                               cosh_quantity(mean(&claim->measure, workloads, stages[1]), claim->measure.unit).text,
                               verdict(claim, workloads), why);
    }
    append_each_workload(page, workloads);
    return page;
}
