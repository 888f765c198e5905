# Synthetic: two vertex types and short-lived edges.
vertices: 9000
mean_degree: 1.5
snapshots: 8
skew: 1
plateau: 10
locality: 0.4
reciprocity: 1
burstiness: 0.4
churn: 0.5
growth: 1
vertex_types: 2
edge_types: 4
seed: 103
stages: aggregation
gnn: htgnn
