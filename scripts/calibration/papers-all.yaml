# Synthetic: fast growth over many snapshots.
vertices: 2500
mean_degree: 3
snapshots: 16
skew: 1
plateau: 8
locality: 0.5
reciprocity: 0.7
burstiness: 0.6
churn: 0.18
growth: 5
vertex_types: 1
edge_types: 1
seed: 107
gnn: htgnn
