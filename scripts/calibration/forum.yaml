# Synthetic: more vertices than the default feature buffer holds.
vertices: 14000
mean_degree: 2.5
snapshots: 6
skew: 1.1
plateau: 20
locality: 0.3
reciprocity: 0.4
burstiness: 0.6
churn: 0.35
growth: 1.5
vertex_types: 1
edge_types: 3
seed: 115
stages: aggregation
