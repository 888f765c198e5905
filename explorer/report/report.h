/* The report of a sweep. It is made in two steps, so that the second needs nothing but the sweep's folder. */
#pragma once

#include "explorer/sweep/answer.h"
#include "explorer/sweep/folder/format.h"
#include "explorer/sweep/study.h"

/* Writes study.json beside summary.json: all that the page shows and only the models can tell. */
bool cosh_report_write_study(const CoshStudy *study, const CoshAnswer *answer, const char *folder, GError **error);

/* Writes report.html from the folder's files, and each plot as an SVG file into `plot_folder` unless that is NULL.
 * A damaged folder is refused and left as it was. */
bool cosh_report_write(const char *folder, const char *plot_folder, GError **error);
