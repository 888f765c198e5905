/* Whether a design can be built and can run a workload. The simulator and the model apply the same rules. */
#pragma once

#include "model/design/design.h"
#include "model/graph/workload.h"
#include "model/tech/technology.h"

/* A rule reads only `keys` of the design, so that a sweep can tabulate it. Each costs O(1). */
typedef struct {
    CoshKeyMask keys;
    bool (*holds)(const CoshWorkload *workload, const CoshTechnology *technology, const CoshDesign *design);
    const char *reason; /* cause and remedy, for a design that breaks it */
} CoshRule;

extern const CoshRule cosh_rules[];
extern const size_t cosh_rule_count;

/* The reason of the first rule that the design breaks, or NULL. */
const char *cosh_infeasible_reason(const CoshWorkload *workload, const CoshTechnology *technology,
                                   const CoshDesign *design);
