/* From --set, --design, --technology and --calibration to the objects that the model takes. */
#pragma once

#include "explorer/accuracy/calibration_file.h"
#include "explorer/cli/options.h"
#include "model/analytic/model.h"
#include "workloads/spec.h"

#define COSH_TAKES_KEYS (COSH_TAKES(SET) | COSH_TAKES(DESIGN))

/* The design, network or graph key that `name` is; otherwise NULL and an error that suggests the nearest. */
const CoshKey *cosh_find_key(const char *name, GError **error);

/* A NULL-terminated list of all those keys' names, to free with g_free alone. */
const char **cosh_key_names(void);

/* Applies one setting to the design or to the spec, whichever has the key. The spec may be NULL. */
bool cosh_apply_setting(const CoshYaml *setting, CoshDesign *design, CoshSpec *spec, GError **error);

/* A value given on one line: as it stands, or as YAML if it is in brackets or braces. */
CoshYaml *cosh_setting_new(const char *key, const char *value, const char *origin, GError **error);

/* The text of one --set. */
CoshYaml *cosh_setting_parse(const char *assignment, GError **error);

/* Visits the settings of --design, then each --set, until one fails. */
typedef bool CoshSettingVisitor(const CoshYaml *setting, void *context, GError **error);
bool cosh_visit_settings(const CoshOptions *options, CoshSettingVisitor *visit, void *context, GError **error);

/* Applies them all. */
bool cosh_apply_options(const CoshOptions *options, CoshDesign *design, CoshSpec *spec, GError **error);

/* Refuses an output, which may be NULL, that is one of the files that the options or the spec name as input. */
bool cosh_spare_inputs(const char *output, const CoshOptions *options, const CoshSpec *spec, GError **error);

/* The constants that --calibration and --technology give, for a command that has no workload. */
CoshTechnology *cosh_options_technology(const CoshOptions *options, GError **error);

/* Everything that a command needs to evaluate designs on one workload. */
typedef struct {
    CoshSpec *spec;
    char *snapshot_rule;
    CoshWorkload *workload;
    CoshDesign design;
    CoshTechnology *technology;
    CoshCalibrationFile *calibration_file; /* NULL without --calibration */
    const CoshCalibration *calibration;    /* for `workload`; NULL for the shipped one */
} CoshSetup;

CoshSetup *cosh_setup_new(const CoshOptions *options, const char *workload_name, GError **error);

/* The same without reading the graph: `workload`, `snapshot_rule` and `calibration` stay NULL. */
CoshSetup *cosh_setup_new_unread(const CoshOptions *options, const char *workload_name, GError **error);

void cosh_setup_free(CoshSetup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshSetup, cosh_setup_free)
