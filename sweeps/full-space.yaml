# What is the best COSH when every size and policy is free, at one node and clock?
# There are far too many designs for a grid, so an evolutionary search visits a few hundred thousand.
workloads: [social]
axes:
  fp_macs: {from: 512, to: 16384, step: 512}
  fp_cols: [16, 32, 64, 128]
  fp_dataflow: [ws, os]
  fa_count: [1, 2, 3, 4, 6, 8, 12, 16, 24, 32]
  pa_macs: {from: 16, to: 512, factor: 2}
  fgp_simd_units: {from: 2, to: 64, factor: 2}
  simd_lanes: [4, 8, 16]
  agg_buffer_bytes: {from: 128KiB, to: 16MiB, factor: 2}
  agg_buffer_banks: {from: 4, to: 128, factor: 2}
  feature_buffer_bytes: {from: 128KiB, to: 16MiB, factor: 2}
  feature_buffer_banks: {from: 4, to: 64, factor: 2}
  weight_buffer_bytes: {from: 32KiB, to: 2MiB, factor: 2}
  gall_array_bytes: {from: 256, to: 8KiB, factor: 2}
  delta_array_bytes: {from: 256, to: 8KiB, factor: 2}
  common_array_bytes: {from: 64, to: 4KiB, factor: 2}
  cvf_comparators: {from: 4, to: 128, factor: 2}
  update_buffer_bytes: {from: 1KiB, to: 16KiB, factor: 2}
  prefetch_depth: [1, 2, 4, 8]
  max_tasks: {from: 64, to: 1024, factor: 2}
  max_outstanding: {from: 128, to: 4096, factor: 2}
  hbm_channels: [2, 4, 6, 8, 12, 16, 24, 32]
  fallback_threshold: [0.6, 0.8, 1]
  fallback_scope: [window, vertex]
search: evolve
budget: 200000
seed: 1
keep_points: 10000
verify: 12
