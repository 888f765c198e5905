# Synthetic: a graph like routers through every stage.
vertices: 1500
mean_degree: 3
snapshots: 18
skew: 1
plateau: 4
locality: 0.4
reciprocity: 1
burstiness: 0.2
churn: 0.06
growth: 1.2
vertex_types: 1
edge_types: 1
seed: 109
window: 6
gnn: mthg-pa
