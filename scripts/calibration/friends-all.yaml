# Synthetic: a graph like friends through every stage.
vertices: 3000
mean_degree: 4
snapshots: 8
skew: 0.9
plateau: 10
locality: 0.6
reciprocity: 0.6
burstiness: 0.3
churn: 0.2
growth: 1
vertex_types: 1
edge_types: 2
seed: 102
