# Synthetic: sparse, with large features.
vertices: 12000
mean_degree: 1
snapshots: 6
skew: 1.05
plateau: 10
locality: 0.4
reciprocity: 0.3
burstiness: 0.5
churn: 0.4
growth: 1
vertex_types: 1
edge_types: 3
seed: 116
feature_dim: 256
