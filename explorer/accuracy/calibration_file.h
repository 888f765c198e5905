/* The YAML file that cosh calibrate writes and --calibration reads. */
#pragma once

#include "model/analytic/calibration.h"
#include "model/graph/workload.h"
#include "model/tech/technology.h"

typedef struct CoshCalibrationFile CoshCalibrationFile;

/* Refuses a file that is damaged, or that another version of the model wrote. */
CoshCalibrationFile *cosh_calibration_file_load(const char *path, GError **error);
void cosh_calibration_file_free(CoshCalibrationFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshCalibrationFile, cosh_calibration_file_free)

/* Sets the constants that measurements rescaled, if the file has any. Call it before applying --technology. */
bool cosh_calibration_file_rescale(const CoshCalibrationFile *file, CoshTechnology *technology, GError **error);

/* The calibration for one workload; it lives as long as the file, and is NULL, the shipped one, if `file` is. For a
 * workload that was not among those fitted to, it says so on standard error, once for each `name`, and gives a
 * calibration that marks every estimate as extrapolated, with error bars no narrower than the shipped ones. */
const CoshCalibration *cosh_calibration_file_for(CoshCalibrationFile *file, const CoshWorkload *workload,
                                                 const char *name);

typedef struct {
    const char *name;
    const CoshWorkload *workload;
} CoshNamedWorkload;

/* The file's text. `measured` is the technology that measurements gave, or NULL. */
GString *cosh_calibration_file_text(const CoshCalibration *calibration, const CoshNamedWorkload *workloads,
                                    size_t workload_count, const CoshTechnology *measured);
