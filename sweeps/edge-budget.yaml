# What fits an edge device: 10 mm2 and 2 W at 12 nm, on one or two HBM channels?
workloads: [citation]
set: {node_nm: 12}
axes:
  clock_mhz: [400, 600, 800, 1000]
  hbm_channels: [1, 2]
  fp_macs: [256, 512, 1024, 2048]
  fp_cols: [16, 32, 64]
  fa_count: [1, 2, 4]
  pa_macs: [16, 32, 64]
  fgp_simd_units: [2, 4, 8]
  agg_buffer_bytes: {from: 128KiB, to: 1MiB, factor: 2}
  agg_buffer_banks: [4, 8]
  feature_buffer_bytes: {from: 128KiB, to: 1MiB, factor: 2}
  weight_buffer_bytes: [64KiB, 256KiB]
constraints:
  area_mm2: {max: 10}
  power_w: {max: 2}
verify: 8
