/* The topics of the advice. Each gives an object of figures with a `text`. */
#pragma once

#include "explorer/advice/break_even.h"
#include "explorer/advice/trial.h"

/* `observed` is the result on which advice was asked, from either engine. */
json_t *cosh_advise_bottleneck(const CoshBaseline *baseline, const CoshResult *observed);
json_t *cosh_advise_best_buy(const CoshBaseline *baseline);
json_t *cosh_advise_free_gain(const CoshBaseline *baseline);
json_t *cosh_advise_shrink(const CoshBaseline *baseline);
json_t *cosh_advise_fallback(const CoshBaseline *baseline, const CoshChurnCurve *curve, double change_rate);

/* The four troubles of the article's tuning guide, by name, each with `present`. */
json_t *cosh_advise_troubles(const CoshBaseline *baseline, const CoshResult *observed, double change_rate,
                             json_t *shrink);

/* Such as "fp_macs=6144 gives −31.0% latency for +4.20 mm²". */
char *cosh_trial_text(const CoshTrial *trial);

static inline const char *cosh_engine_name(CoshEngine engine)
{
    return engine == COSH_ENGINE_MODEL ? "model" : "simulator";
}
