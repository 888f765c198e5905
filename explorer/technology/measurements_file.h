/* The table of --measurements: a row for a unit of a design, with its area, dynamic power or leakage. */
#pragma once

#include "explorer/technology/rescale.h"
#include "model/error.h"

#define COSH_MAX_MEASUREMENT_ROWS 2000

typedef struct {
    GArray *of[COSH_MEASURED_COUNT]; /* of CoshMeasurement */
} CoshMeasurements;

/* The usual name of each figure's column. */
extern const char *const cosh_measured_names[COSH_MEASURED_COUNT];

/* Keys that a row leaves out are those of `base`. A figure wildly unlike the technology's is refused as a slip. */
CoshMeasurements *cosh_measurements_read(const char *path, const CoshDesign *base, const CoshTechnology *technology,
                                         GError **error);
void cosh_measurements_free(CoshMeasurements *measurements);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshMeasurements, cosh_measurements_free)
