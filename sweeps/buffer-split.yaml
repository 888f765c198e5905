# How should at most 8.5 MiB of on-chip memory be split between the three buffers?
# The article gives 5 MiB to partials, 2 MiB to features and 1 MiB to weights. Wide vectors put them under pressure.
workloads: [social]
set: {stages: aggregation, hidden_dim: 256}
axes:
  agg_buffer_bytes: [128KiB, 256KiB, 512KiB, 1MiB, 2MiB, 3MiB, 5MiB, 7MiB]
  feature_buffer_bytes: [128KiB, 256KiB, 512KiB, 1MiB, 2MiB, 4MiB, 6MiB, 7MiB]
  weight_buffer_bytes: {from: 32KiB, to: 1MiB, factor: 2}
constraints:
  sram_bytes: {max: 8.5MiB}
verify: 8
