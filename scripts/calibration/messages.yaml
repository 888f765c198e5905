# Synthetic: a small graph with near-total churn.
vertices: 1800
mean_degree: 2
snapshots: 8
skew: 0.9
plateau: 20
locality: 0.4
reciprocity: 0.6
burstiness: 0.5
churn: 0.92
growth: 1
vertex_types: 1
edge_types: 1
seed: 113
stages: aggregation
