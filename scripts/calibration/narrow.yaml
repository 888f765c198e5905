# Synthetic: narrow vectors.
vertices: 5000
mean_degree: 3
snapshots: 8
skew: 1
plateau: 10
locality: 0.5
reciprocity: 0.4
burstiness: 0.4
churn: 0.45
growth: 1
vertex_types: 2
edge_types: 3
seed: 124
stages: aggregation
hidden_dim: 16
feature_dim: 32
