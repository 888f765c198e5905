# How should the arithmetic be shared between the projector, the PAs and the FGPs?
# The article has 3,072 MACs in the projector and 8 aggregators of 128 MACs and 128 lanes.
# The dense stages favour the projector; add `--set stages=aggregation` to see the part that FLAG speeds up.
workloads: [social]
axes:
  fp_macs: [512, 1024, 2048, 3072, 4096, 6144, 8192]
  fa_count: [1, 2, 4, 8, 16]
  pa_macs: [32, 64, 128, 256]
  fgp_simd_units: [4, 8, 16, 32]
objectives: [latency_s, area_mm2]
verify: 8
