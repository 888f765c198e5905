/* The YAML file that cosh calibrate writes. */
#pragma once

#include "explorer/accuracy/trial.h"

#define COSH_CALIBRATION_FORMAT_VERSION 1

/* Of the graph as it is in memory, so that the order of rows and the form of the file do not matter. */
char *cosh_graph_checksum(const CoshGraph *graph);
char *cosh_network_checksum(const CoshNetwork *network);

/* Of every key and value in the file but `checksum`, so that comments, blanks and line ends do not matter. */
char *cosh_calibration_checksum(const CoshYaml *root);

/* The file for a calibration on the trial's workloads. With `measured`, it also holds the trial's technology. */
GString *cosh_calibration_text(const CoshCalibration *calibration, const CoshTrial *trial, bool measured,
                               GError **error);
