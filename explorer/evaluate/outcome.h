/* What `estimate` and `simulate` print for a design: its workload, its keys and its result. */
#pragma once

#include "explorer/output/record.h"
#include "workloads/spec.h"

/* The largest error that --check accepts. */
#define COSH_CHECK_TOLERANCE 1e-4

/* The fields that name a workload: its name, how time was cut, and the network's keys. */
json_t *cosh_outcome_workload(const CoshSpec *spec, const char *snapshot_rule);

/* The JSON object: the fields of `workload`, the design's keys, then the result in detail. */
json_t *cosh_outcome_record(json_t *workload, const CoshDesign *design, const CoshResult *result);

/* The CSV columns that follow those of the workload, with the end of the line. */
void cosh_outcome_append_header(GString *csv, CoshEngine engine, bool checked);
void cosh_outcome_append_row(GString *csv, const CoshDesign *design, const CoshResult *result, bool checked);

/* A flat object's keys or values as CSV fields, each followed by a comma. */
void cosh_outcome_append_fields(GString *csv, json_t *fields, bool keys);

/* Fails for a result whose check found a wrong output. */
bool cosh_outcome_passes_check(const CoshResult *result, GError **error);
