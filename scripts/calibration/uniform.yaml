# Synthetic: no hubs and no communities.
vertices: 3000
mean_degree: 6
snapshots: 6
skew: 0.2
plateau: 0
locality: 0.05
reciprocity: 0.3
burstiness: 0.1
churn: 0.3
growth: 1
vertex_types: 1
edge_types: 1
seed: 117
stages: aggregation
gnn: mthg-pa
