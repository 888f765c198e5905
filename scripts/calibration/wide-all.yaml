# Synthetic: wide hidden vectors through every stage.
vertices: 2000
mean_degree: 2
snapshots: 6
skew: 0.9
plateau: 10
locality: 0.6
reciprocity: 0.8
burstiness: 0.2
churn: 0.3
growth: 1
vertex_types: 2
edge_types: 2
seed: 123
hidden_dim: 128
gnn: mthg-pa
