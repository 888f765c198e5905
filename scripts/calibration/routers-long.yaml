# Synthetic: one long window.
vertices: 1500
mean_degree: 3
snapshots: 32
skew: 1
plateau: 2
locality: 0.5
reciprocity: 1
burstiness: 0.1
churn: 0.05
growth: 1
vertex_types: 1
edge_types: 1
seed: 110
stages: aggregation
gnn: htgnn
