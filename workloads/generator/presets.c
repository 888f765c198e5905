#include "workloads/generator/presets.h"

/* clang-format off */
const CoshPreset cosh_presets[] = {
    {"social", "synthetic: users with celebrities, close communities and lasting, mutual ties of three kinds",
     {.vertices = 8000, .mean_degree = 6, .vertex_types = 1, .edge_types = 3, .churn = 0.15, .growth = 1, .seed = 1,
      .skew = 1, .plateau = 4, .locality = 0.7, .reciprocity = 0.7, .burstiness = 0.2}},
    {"ecommerce", "synthetic: shoppers and items, with best-sellers and four short-lived actions",
     {.vertices = 12000, .mean_degree = 2.5, .vertex_types = 2, .edge_types = 4, .churn = 0.45, .growth = 1, .seed = 2,
      .skew = 1, .plateau = 10, .locality = 0.4, .reciprocity = 1, .burstiness = 0.4}},
    {"finance", "synthetic: accounts, merchants and banks, with a few huge hubs and payments that seldom last",
     {.vertices = 10000, .mean_degree = 2, .vertex_types = 3, .edge_types = 4, .churn = 0.7, .growth = 1, .seed = 3,
      .skew = 1.1, .plateau = 0, .locality = 0.2, .reciprocity = 0.1, .burstiness = 0.1}},
    {"citation", "synthetic: papers, authors and venues in fields; it doubles in size and loses almost no edge",
     {.vertices = 10000, .mean_degree = 4, .vertex_types = 3, .edge_types = 3, .churn = 0.1, .growth = 2, .seed = 4,
      .skew = 0.8, .plateau = 3, .locality = 0.8, .reciprocity = 0, .burstiness = 0.8}},
    {"mag-scale", "synthetic: an academic graph whose features and largest hub overflow the default buffers",
     {.vertices = 250000, .mean_degree = 3.2, .vertex_types = 4, .edge_types = 4, .churn = 0.3, .growth = 1.2, .seed = 5,
      .skew = 1.35, .plateau = 0, .locality = 0.5, .reciprocity = 0.4, .burstiness = 0.1}},
};
/* clang-format on */

const size_t cosh_preset_count = G_N_ELEMENTS(cosh_presets);

const CoshPreset *cosh_preset_find(const char *name)
{
    for (size_t i = 0; i < cosh_preset_count; i++)
        if (g_ascii_strcasecmp(name, cosh_presets[i].name) == 0)
            return &cosh_presets[i];
    return NULL;
}
