# Synthetic: a graph that grows and loses few edges.
vertices: 6000
mean_degree: 3
snapshots: 8
skew: 0.8
plateau: 3
locality: 0.8
reciprocity: 0
burstiness: 0.8
churn: 0.1
growth: 2
vertex_types: 3
edge_types: 3
seed: 106
stages: aggregation
