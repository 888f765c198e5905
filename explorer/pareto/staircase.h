/* The sweep behind fronts and hypervolumes of up to three objectives (Kung, Luccio and Preparata, 1975): points arrive
 * in the order of the first objective, and the front of those so far in the other two is a staircase. */
#pragma once

#include "explorer/pareto/rows.h"

typedef struct CoshStaircase CoshStaircase;

/* For the rows in the order of `sorted`. `reference` bounds the area, and all rows lie below it. */
CoshStaircase *cosh_staircase_new(CoshRows rows, const CoshRowRef *sorted, const double *reference, GError **error);
void cosh_staircase_free(CoshStaircase *staircase);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshStaircase, cosh_staircase_free)

typedef enum { COSH_STEP_ADDED, COSH_STEP_COVERED } CoshStepFate;

/* Offers the next row, in amortised O(log n / log 64). It is covered if an earlier one is nowhere worse. */
CoshStepFate cosh_staircase_next(CoshStaircase *staircase);

/* What the rows so far dominate in all objectives but the first; 1 if there are no others. */
double cosh_staircase_area(const CoshStaircase *staircase);
