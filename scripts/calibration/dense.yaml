# Synthetic: high degrees.
vertices: 1000
mean_degree: 16
snapshots: 8
skew: 0.8
plateau: 20
locality: 0.7
reciprocity: 0.5
burstiness: 0.2
churn: 0.25
growth: 1
vertex_types: 2
edge_types: 2
seed: 118
stages: aggregation
gnn: htgnn
