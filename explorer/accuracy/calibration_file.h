/* Reading the file that --calibration names. */
#pragma once

#include "model/analytic/calibration.h"
#include "model/graph/workload.h"
#include "model/tech/technology.h"

typedef struct CoshCalibrationFile CoshCalibrationFile;

/* Refuses a file that is damaged, or that a newer cosh wrote. */
CoshCalibrationFile *cosh_calibration_file_load(const char *path, GError **error);
void cosh_calibration_file_free(CoshCalibrationFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshCalibrationFile, cosh_calibration_file_free)

/* The shipped constants, then those that the file's measurements rescaled, then the overrides that `name` gives, as
 * --technology takes it. `file` and `name` may be NULL. */
CoshTechnology *cosh_calibration_file_technology(const CoshCalibrationFile *file, const char *name, GError **error);

/* The calibration for one workload; it lives as long as the file, and is NULL, the shipped one, if `file` is. For a
 * workload that was not among those fitted to, it says so on standard error, once for each `name`, and gives a
 * calibration that marks every estimate as extrapolated, with error bars no narrower than the shipped ones. */
const CoshCalibration *cosh_calibration_file_for(CoshCalibrationFile *file, const CoshWorkload *workload,
                                                 const char *name);
