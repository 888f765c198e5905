# Which COSH should I build for a social graph, in 60 mm2 and 30 W?
# Prices over a million designs with the model, then checks 16 of the best in the simulator.
workloads: [social]
axes:
  fp_macs: [1024, 2048, 3072, 4096, 6144, 8192]
  fa_count: [2, 4, 8, 16]
  pa_macs: [32, 64, 128]
  fgp_simd_units: [4, 8, 16, 32]
  agg_buffer_bytes: {from: 256KiB, to: 8MiB, factor: 2}
  feature_buffer_bytes: {from: 256KiB, to: 4MiB, factor: 2}
  weight_buffer_bytes: [64KiB, 256KiB, 1MiB]
  common_array_bytes: [128, 512, 2KiB]
  cvf_comparators: [4, 8, 16, 32, 64]
  hbm_channels: [2, 4, 8, 16]
constraints:
  area_mm2: {max: 60}
  power_w: {max: 30}
verify: 16
keep_points: 20000
