# What fits an FPGA-style budget: 1,024 FP32 MACs and 4 MiB of block RAM at 250 MHz?
# cosh prices area and energy as for an ASIC, so this sweep counts resources instead.
workloads: [ecommerce]
set: {clock_mhz: 250, weight_buffer_bytes: 256KiB}
axes:
  fp_macs: [128, 256, 384, 512, 640, 768, 896]
  fp_cols: [16, 32, 64]
  fa_count: [1, 2, 4]
  pa_macs: [16, 32, 64, 128]
  agg_buffer_bytes: {from: 128KiB, to: 2MiB, factor: 2}
  feature_buffer_bytes: {from: 128KiB, to: 2MiB, factor: 2}
constraints:
  mac_units: {max: 1024}
  sram_bytes: {max: 4MiB}
objectives: [latency_s]
verify: 8
