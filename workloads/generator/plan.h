/* How many edges join and leave at each snapshot, so that size, growth and churn come out as asked. */
#pragma once

#include "workloads/generator/generator.h"

typedef struct {
    uint32_t joins, leaves;
} CoshPlanStep;

typedef struct {
    uint32_t snapshot_count;
    uint32_t join_count; /* over all steps */
    uint32_t peak_edges; /* of the largest snapshot */
    CoshPlanStep steps[];
} CoshPlan;

/* `possible_edges` is how many distinct edges the vertices allow. Free the plan with g_free. */
CoshPlan *cosh_plan_new(const CoshGenerator *generator, double possible_edges, GError **error);
