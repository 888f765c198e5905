# Synthetic: two layers through every stage.
vertices: 1500
mean_degree: 2.5
snapshots: 6
skew: 0.9
plateau: 5
locality: 0.5
reciprocity: 0.4
burstiness: 0.3
churn: 0.4
growth: 1
vertex_types: 2
edge_types: 3
seed: 120
layers: 2
gnn: htgnn
heads: 2
