# Synthetic: narrow vectors and several heads through every stage.
vertices: 4000
mean_degree: 2
snapshots: 10
skew: 0.8
plateau: 5
locality: 0.7
reciprocity: 0.6
burstiness: 0.3
churn: 0.25
growth: 1
vertex_types: 1
edge_types: 4
seed: 125
hidden_dim: 32
heads: 4
