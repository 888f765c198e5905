/* The third stage: chosen designs go through the simulator, and the best of them is recommended. */
#pragma once

#include "explorer/sweep/answer.h"
#include "explorer/sweep/stages/run.h"

/* Fills an empty answer. After an interrupt it holds what was simulated until then. */
bool cosh_verify(CoshRun *run, CoshAnswer *answer, GError **error);

/* For a sweep that was interrupted before this stage: the knee of the front so far. Needs no other rank. */
bool cosh_answer_so_far(CoshRun *run, CoshAnswer *answer, GError **error);
