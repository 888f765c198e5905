# Synthetic: scores that make the guard trip.
vertices: 1500
mean_degree: 8
snapshots: 12
skew: 1.1
plateau: 10
locality: 0.4
reciprocity: 0.5
burstiness: 0.3
churn: 0.5
growth: 1
vertex_types: 1
edge_types: 1
seed: 126
stages: aggregation
attention_spread: 4
hidden_dim: 128
