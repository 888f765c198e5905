#include "model/graph/network.h"

static const char *const gnns[] = {"dyhan", "htgnn", "mthg-pa", NULL};
static const char *const stage_sets[] = {"all", "aggregation", NULL};

/* clang-format off */
#define KEY(name, kind, initial, min, max, unit, choices, meaning) \
    {#name, COSH_KIND_##kind, COSH_ROLE_NETWORK, offsetof(CoshNetwork, name), initial, min, max, unit, choices, meaning, NULL}
/* clang-format on */

static const CoshKey keys[] = {
    KEY(gnn, CHOICE, COSH_GNN_DYHAN, 0, 2, "", gnns, "the network; mthg-pa is an approximation from its abstract"),
    KEY(stages, CHOICE, COSH_STAGES_ALL, 0, 1, "", stage_sets, "the whole inference, or stop after the gather"),
    KEY(layers, COUNT, 1, 1, 8, "", NULL, "network layers"),
    KEY(heads, COUNT, 1, 1, 64, "", NULL, "attention heads, which divide hidden_dim between them"),
    KEY(feature_dim, COUNT, 128, 1, 65536, "values", NULL, "FP32 values of a vertex before projection"),
    KEY(hidden_dim, COUNT, 64, 1, 8192, "values", NULL, "FP32 values of a vertex after projection"),
    KEY(feature_change_rate, REAL, 0, 0, 1, "", NULL, "share of vertices whose features change at each step"),
    KEY(attention_spread, REAL, 1, 0, 10, "", NULL, "standard deviation of the attention scores"),
};

const CoshKeyTable cosh_network_keys = {keys, sizeof keys / sizeof *keys};

CoshNetwork cosh_network_default(void)
{
    CoshNetwork network = {0};
    cosh_keys_set_defaults(cosh_network_keys, &network);
    return network;
}
