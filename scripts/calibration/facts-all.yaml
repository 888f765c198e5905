# Synthetic: a graph like facts through every stage.
vertices: 4000
mean_degree: 1
snapshots: 8
skew: 0.9
plateau: 5
locality: 0.5
reciprocity: 0.1
burstiness: 0.4
churn: 0.2
growth: 1
vertex_types: 2
edge_types: 8
seed: 112
gnn: htgnn
