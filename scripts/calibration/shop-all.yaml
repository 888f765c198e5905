# Synthetic: edges that almost never repeat, through every stage.
vertices: 6000
mean_degree: 1
snapshots: 10
skew: 0.9
plateau: 20
locality: 0.3
reciprocity: 1
burstiness: 0.5
churn: 0.95
growth: 1
vertex_types: 2
edge_types: 4
seed: 104
gnn: mthg-pa
