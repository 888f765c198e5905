/* A sweep with its graphs read and profiled: everything that evaluating a point needs. Threads share it. */
#pragma once

#include "explorer/accuracy/calibration_file.h"
#include "explorer/sweep/sweep.h"
#include "model/analytic/model.h"

/* One workload under one variant. */
typedef struct {
    CoshWorkload *workload;
    CoshModel *model;
    const CoshCalibration *calibration; /* the model's; NULL for the shipped one */
    char *snapshot_rule;
} CoshCase;

typedef struct {
    const CoshSweep *sweep;
    CoshTechnology *technology;
    CoshCalibrationFile *calibration_file; /* or NULL */
    CoshCase *cases;                       /* by variant, then by workload */
    size_t case_count;
    GPtrArray *files; /* the path of every workload file and edge list, once each */
} CoshStudy;

/* Reads each distinct graph once. The sweep must outlive the study. */
CoshStudy *cosh_study_new(const CoshSweep *sweep, GError **error);
void cosh_study_free(CoshStudy *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshStudy, cosh_study_free)

/* The point's case for each of the sweep's workloads. */
const CoshCase *cosh_study_cases(const CoshStudy *study, const CoshPoint *point);

/* The model's result on each workload, with all its details: for any design, and for a point of the space. */
void cosh_estimate_each(const CoshSweep *sweep, const CoshCase *cases, const CoshDesign *design, CoshResult *results);
void cosh_study_estimate(const CoshStudy *study, const CoshPoint *point, CoshResult *results);
