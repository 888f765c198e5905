/* What to change about a design. Every statement rests on designs that were evaluated, and names the engine. */
#pragma once

#include "explorer/cli/setup.h"
#include "explorer/output/print.h"

/* Advice on setup->design, whose feasible `result` came from either engine. `model` is that of the setup; it prices
 * the changes, a few hundred designs in all. Fails only for lack of memory. docs/report.md lists the fields. */
json_t *cosh_advise(const CoshSetup *setup, const CoshModel *model, const CoshResult *result, GError **error);

/* The same advice as plain sentences, a topic to each, in a NULL-terminated list. */
char **cosh_advice_sentences(json_t *advice);

/* Prints those sentences to standard output, wrapped, under the heading "advice". */
void cosh_print_advice(json_t *advice);
