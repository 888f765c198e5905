# Synthetic: few changes, in several windows.
vertices: 2000
mean_degree: 3
snapshots: 24
skew: 1.1
plateau: 2
locality: 0.3
reciprocity: 1
burstiness: 0.1
churn: 0.04
growth: 1
vertex_types: 1
edge_types: 1
seed: 108
stages: aggregation
window: 8
