/* The last stage: the results take their places in the folder. */
#pragma once

#include "explorer/sweep/answer.h"
#include "explorer/sweep/stages/run.h"

/* On the root. All files are written before any replaces an earlier one, so a full disk leaves those as they were. */
bool cosh_publish(CoshRun *run, const CoshAnswer *answer, json_t *summary, GError **error);
