# Synthetic: lasting mutual ties with hubs.
vertices: 5000
mean_degree: 5
snapshots: 8
skew: 1
plateau: 5
locality: 0.7
reciprocity: 0.8
burstiness: 0.2
churn: 0.12
growth: 1
vertex_types: 1
edge_types: 3
seed: 101
stages: aggregation
