# Synthetic: a graph like messages through every stage.
vertices: 2200
mean_degree: 1.5
snapshots: 6
skew: 1
plateau: 30
locality: 0.3
reciprocity: 0.5
burstiness: 0.6
churn: 0.88
growth: 1
vertex_types: 1
edge_types: 2
seed: 114
