# How does the time grow with the number of snapshots in a window, with FLAG and without?
# Each length is a graph of its own, so read the report's curves along snapshots and not its front.
workloads: [social]
set: {stages: aggregation}
axes:
  snapshots: [2, 4, 8, 16, 24, 32]
  dataflow: [flag, race, snapshot]
objectives: [latency_s, energy_j, dram_bytes]
verify: 0
