/* The terms: each turns a few design keys and the profile into its slots. docs/model.md gives their equations. */
#pragma once

#include "model/analytic/arithmetic.h"
#include "model/analytic/batch.h"
#include "model/analytic/calibration.h"
#include "model/analytic/profile.h"
#include "model/design/capacity.h"

/* The projections, and then the passes. */
#define COSH_DENSE_SHAPES (COSH_PROJECTIONS + COSH_PASSES)

typedef struct {
#define SLOT double
#include "model/analytic/slots.def"
#undef SLOT
} CoshSlots;

/* A calibration's coefficients, by name. */
typedef struct {
#define COEFFICIENT(name, ...) double name;
#include "model/analytic/coefficients.def"
#undef COEFFICIENT
} CoshFit;

struct CoshModel {
    const CoshWorkload *workload;
    const CoshTechnology *technology;
    CoshProfile *profile;
    CoshCalibration calibration;
    CoshFit fit;
    double hidden_dim, vector_words, vector_accesses; /* of a hidden vector */
};

/* What the dataflow and the fallback make of the run. */
typedef struct {
    CoshMode mode;
    CoshDataflow order; /* whose stream has the reuse distances */
    double partials;
    double fresh_share; /* of the results that reuse would save, those that are computed all the same */
    /* The visits are those that run FLAG and those that do not, each a weighted sum of two histograms. */
    struct CoshPlanPart {
        const CoshHistogram *histograms[2];
        double weights[2];
    } buffered, direct;
} CoshPlan;

CoshPlan cosh_plan(const CoshModel *model, const CoshDesign *design);

/* Tasks that are alike. All but `count` are means for one of them. */
typedef struct {
    double count;
    double partials, fewest, most;
    double references, duplicates, repeats;
    double register_fills, filtered, filtered_ids, deltas, gathers;
    double results, sums_added; /* divided by this task; added to those of its group, by a piece */
    bool buffered, piece;
} CoshTaskKind;

/* Two parts of the plan, in which the visits of a size class stay whole or give two sizes of group, whole or cut. */
#define COSH_MOST_TASK_KINDS (2 * (4 * COSH_SIZE_CLASSES + 1))

typedef struct {
    CoshVisits visits;            /* all of them */
    double idle_visits, idle_ids; /* RACE's, that find no change and end in the filter */
    const CoshReuse *reuse;
    CoshTaskKind *end, kinds[COSH_MOST_TASK_KINDS];
} CoshStratum;

/* The tasks that the dispatcher makes of the plan's visits. */
void cosh_split_tasks(const CoshModel *model, const CoshDesign *design, const CoshPlan *plan,
                      CoshStratum strata[COSH_STRATA]);

typedef struct {
    const CoshModel *model;
    const CoshDesign *design;
    const CoshPlan *plan;      /* for terms whose keys include the policy's */
    const CoshStratum *strata; /* for those whose keys include the task limit's too */
} CoshTermInput;

typedef void CoshTermFunction(const CoshTermInput *input, CoshSlots *slots);

CoshTermFunction cosh_policy_term, cosh_tasks_term, cosh_cvf_term, cosh_hdl_term, cosh_pa_term, cosh_fgp_term,
    cosh_room_term, cosh_tiles_term, cosh_fp_term, cosh_hbm_term, cosh_counts_term, cosh_agg_buffer_term,
    cosh_feature_buffer_term, cosh_weight_buffer_term;

/* How many loads of an array of so many entries a task needs after the first, for a list of `length` on average. */
static inline double cosh_refills(const CoshTaskKind *kind, double length, double entries)
{
    if (kind->most * length <= entries * kind->partials)
        return 0;
    double loads_per_partial = length / (entries * kind->partials);
    return mean_ceil(kind->fewest * loads_per_partial, kind->most * loads_per_partial) - 1;
}

/* The cycles in which the banks serve n vectors asked for at once are about first + (n - 1) each. */
typedef struct {
    double first, each;
} CoshBurstCycles;

CoshBurstCycles cosh_burst_cycles(const CoshModel *model, int64_t banks);
