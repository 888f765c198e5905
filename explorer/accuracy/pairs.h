/* A trial's pairs as CSV: the workload, the design, then what the simulator and the model made of it. */
#pragma once

#include "explorer/accuracy/trial.h"

#include <stdio.h>

void cosh_pairs_write(const CoshTrial *trial, FILE *stream);
