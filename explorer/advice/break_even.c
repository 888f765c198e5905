#include "explorer/advice/break_even.h"

#include "explorer/advice/stand_in.h"
#include "model/design/feasibility.h"

#include <math.h>
#include <omp.h>

#define STAND_IN_EDGES 100000
/* Dataflows closer than this are level: both are then bound by work that they share. */
#define LEVEL 0.005

/* For change rates from 0.05 to 1. */
static const double lifetimes[COSH_CHURN_POINTS] = {39, 9, 4, 2.5, 1.8, 1.4, 1.15, 1};

static CoshDesign scaled_design(const CoshWorkload *workload, const CoshTechnology *technology, CoshDesign design,
                                uint32_t fold)
{
    int64_t whole_bytes = design.feature_buffer_bytes;
    design.feature_buffer_bytes = MAX(whole_bytes / fold, COSH_KIB);
    while (design.feature_buffer_bytes < whole_bytes && cosh_infeasible_reason(workload, technology, &design))
        design.feature_buffer_bytes = MIN(2 * design.feature_buffer_bytes, whole_bytes);
    return design;
}

typedef struct {
    double change_rate, speedup, energy_gain;
    bool feasible;
    GError *error;
} Point;

static Point compare_dataflows(const CoshModel *model, CoshDesign design, double change_rate)
{
    CoshResult flag, snapshot;
    design.fallback_scope = COSH_FALLBACK_OFF;
    design.dataflow = COSH_DATAFLOW_FLAG;
    cosh_estimate(model, &design, &flag);
    design.dataflow = COSH_DATAFLOW_SNAPSHOT;
    cosh_estimate(model, &design, &snapshot);
    if (flag.reason || snapshot.reason)
        return (Point){0};
    return (Point){.change_rate = change_rate,
                   .speedup = snapshot.figures[COSH_FIGURE_CYCLES] / flag.figures[COSH_FIGURE_CYCLES],
                   .energy_gain = snapshot.figures[COSH_FIGURE_ENERGY_J] / flag.figures[COSH_FIGURE_ENERGY_J],
                   .feasible = true};
}

static void add_point(CoshChurnCurve *curve, const Point *point)
{
    if (!point->feasible || (curve->count && point->change_rate <= curve->change_rate[curve->count - 1]))
        return;
    curve->change_rate[curve->count] = point->change_rate;
    curve->energy_gain[curve->count] = point->energy_gain;
    curve->speedup[curve->count++] = point->speedup;
}

bool cosh_churn_curve(const CoshWorkload *workload, const CoshTechnology *technology,
                      const CoshCalibration *calibration, const CoshDesign *design, CoshChurnCurve *curve,
                      GError **error)
{
    g_autoptr(CoshStandIn) stand_in = cosh_stand_in_new(workload->graph, STAND_IN_EDGES);
    curve->count = 0;
    if (!stand_in || workload->graph->windows->snapshot_count == 1)
        return true;
    Point points[COSH_CHURN_POINTS] = {0};
#pragma omp parallel for schedule(dynamic) num_threads(MIN(omp_get_max_threads(), COSH_CHURN_POINTS))
    for (size_t i = 0; i < COSH_CHURN_POINTS; i++) {
        GError **failure = &points[i].error;
        g_autoptr(CoshGraph) churned = cosh_stand_in_with_lifetime(stand_in, lifetimes[i], failure);
        g_autoptr(CoshWorkload) small = churned ? cosh_workload_new(churned, &workload->network, failure) : NULL;
        g_autoptr(CoshModel) model = small ? cosh_model_new_plain(small, technology, calibration, failure) : NULL;
        if (model)
            points[i] = compare_dataflows(
                model, scaled_design(small, technology, *design, cosh_stand_in_fold(stand_in)), churned->change_rate);
    }
    bool done = true;
    for (Point *point = points; point < points + COSH_CHURN_POINTS; point++) {
        add_point(curve, point);
        if (point->error)
            g_propagate_error(done ? error : NULL, point->error);
        done &= !point->error;
    }
    return done;
}

static double advantage(double gain)
{
    return fabs(gain - 1) < LEVEL ? 0 : gain - 1;
}

double cosh_break_even(const CoshChurnCurve *curve, const double *gains)
{
    double gained = 0, most_gained = 0, best = 0;
    for (size_t i = 0; i < curve->count; i++) {
        double from = i ? curve->change_rate[i - 1] : 0, width = curve->change_rate[i] - from;
        double before = advantage(gains[i ? i - 1 : 0]), after = advantage(gains[i]);
        double paying = before >= 0 && after < 0 ? width * before / (before - after) : NAN;
        if (gained + paying * before / 2 >= most_gained) {
            most_gained = gained + paying * before / 2;
            best = fmin(round(100 * (from + paying)), 99) / 100;
        }
        gained += width * (before + after) / 2;
    }
    return gained >= most_gained && (curve->count == 0 || advantage(gains[curve->count - 1]) >= 0) ? 1 : best;
}
