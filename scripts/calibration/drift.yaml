# Synthetic: features that change.
vertices: 3000
mean_degree: 3
snapshots: 8
skew: 1
plateau: 5
locality: 0.5
reciprocity: 0.5
burstiness: 0.3
churn: 0.15
growth: 1
vertex_types: 1
edge_types: 2
seed: 121
stages: aggregation
feature_change_rate: 0.1
heads: 4
