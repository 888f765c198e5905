/* The files of a sweep's folder, which docs/sweep-folder.md describes. */
#pragma once

/* Raising it calls for a migration: tests/e2e/folder-v1 must still open. */
#define COSH_FOLDER_VERSION 1

#define COSH_CHECKPOINT_FILE "checkpoint"
#define COSH_SUMMARY_FILE "summary.json"
#define COSH_POINTS_FILE "points.csv"
#define COSH_PARETO_FILE "pareto.csv"
#define COSH_VERIFIED_FILE "verified.csv"
#define COSH_STUDY_FILE "study.json"
#define COSH_REPORT_FILE "report.html"
