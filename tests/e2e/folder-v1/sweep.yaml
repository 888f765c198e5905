# The sweep behind this folder, which is kept as cosh 0.1.0 wrote it: later versions must still open it.
workloads: [social, finance]
set: {vertices: 500}
axes:
  fp_macs: [32, 256, 1024, 4096]
  fallback_scope: [window, off]
  hidden_dim: [32, 64]
constraints: {area_mm2: {max: 50}}
search: random
budget: 14
verify: 2
