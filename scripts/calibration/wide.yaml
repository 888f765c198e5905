# Synthetic: wide hidden vectors.
vertices: 2000
mean_degree: 4
snapshots: 8
skew: 1.1
plateau: 5
locality: 0.5
reciprocity: 0.5
burstiness: 0.3
churn: 0.3
growth: 1
vertex_types: 1
edge_types: 3
seed: 122
stages: aggregation
hidden_dim: 256
feature_dim: 64
