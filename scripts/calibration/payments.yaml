# Synthetic: a few huge hubs.
vertices: 7000
mean_degree: 2
snapshots: 8
skew: 1.15
plateau: 0
locality: 0.2
reciprocity: 0.1
burstiness: 0.1
churn: 0.7
growth: 1
vertex_types: 3
edge_types: 4
seed: 105
stages: aggregation
gnn: mthg-pa
