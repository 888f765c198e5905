/* What to change about a design. Every statement rests on designs that were evaluated, and names the engine. */
#pragma once

#include "explorer/cli/setup.h"
#include "explorer/output/print.h"

/* Advice on setup->design, whose feasible `result` came from either engine. `model` is that of the setup; it prices
 * the changes. Fails only for lack of memory. Each topic is an object with its figures and a `text` that says them in
 * words; docs/report.md lists the fields. */
json_t *cosh_advise(const CoshSetup *setup, const CoshModel *model, const CoshResult *result, GError **error);

/* The texts worth reading, as an array of {"topic", "text"}: all but those of troubles that are absent. */
json_t *cosh_advice_digest(json_t *advice);

/* Prints the digest to standard output, wrapped. */
void cosh_print_advice(json_t *advice);
