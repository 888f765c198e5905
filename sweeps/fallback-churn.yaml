# Above which change rate should FLAG give way to per-snapshot execution?
# Each churn is a graph of its own, so read the report's curves along fallback_threshold and not its front.
workloads: [social]
set: {stages: aggregation, fallback_scope: window}
axes:
  churn: [0.1, 0.3, 0.5, 0.7, 0.9, 1.0]
  fallback_threshold: {from: 0, to: 1, step: 0.1}
objectives: [latency_s, energy_j]
verify: 0
