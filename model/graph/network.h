/* The neural network that runs on a graph. */
#pragma once

#include "model/design/key.h"

typedef enum { COSH_GNN_DYHAN, COSH_GNN_HTGNN, COSH_GNN_MTHG_PA } CoshGnn;
typedef enum { COSH_STAGES_ALL, COSH_STAGES_AGGREGATION } CoshStages;

typedef struct {
    CoshGnn gnn;
    CoshStages stages;
    int64_t layers, heads, feature_dim, hidden_dim;
    double feature_change_rate, attention_spread;
} CoshNetwork;

extern const CoshKeyTable cosh_network_keys;

CoshNetwork cosh_network_default(void);
