# Which one design serves four different graphs best?
# The objectives are geometric means over the workloads; each constraint must hold on every one.
workloads: [social, ecommerce, finance, citation]
axes:
  fp_macs: [1024, 2048, 4096, 8192]
  fa_count: [2, 4, 8, 16]
  pa_macs: [32, 64, 128]
  agg_buffer_bytes: {from: 256KiB, to: 4MiB, factor: 2}
  feature_buffer_bytes: {from: 256KiB, to: 4MiB, factor: 2}
  weight_buffer_bytes: [128KiB, 1MiB]
  hbm_channels: [4, 8, 16]
  fallback_scope: [window, vertex, off]
constraints:
  area_mm2: {max: 60}
verify: 6
