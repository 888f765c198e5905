# Synthetic: a sparse graph with many relations.
vertices: 5000
mean_degree: 0.8
snapshots: 8
skew: 0.8
plateau: 10
locality: 0.6
reciprocity: 0
burstiness: 0.3
churn: 0.15
growth: 1.3
vertex_types: 1
edge_types: 10
seed: 111
stages: aggregation
