/* The record that cosh_graph_keys describes. */
#pragma once

#include "workloads/edges/options.h"
#include "workloads/generator/generator.h"

/* A text key is a string that the record owns, or NULL. `snapshots` and `window` serve the generator too. */
typedef struct {
    CoshEdgeOptions edges;
    CoshGenerator generator;
} CoshGraphSettings;
