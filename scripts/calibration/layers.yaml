# Synthetic: two layers.
vertices: 2000
mean_degree: 3
snapshots: 8
skew: 1
plateau: 10
locality: 0.6
reciprocity: 0.5
burstiness: 0.3
churn: 0.2
growth: 1
vertex_types: 1
edge_types: 3
seed: 119
stages: aggregation
layers: 2
