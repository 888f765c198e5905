# How large should each PA's G_all and delta arrays be?
# A target too large for the first is split into several tasks; what overflows the second goes through HBM.
# The article settles on 2 KiB for each.
workloads: [social]
set: {stages: aggregation}
axes:
  delta_array_bytes: [64, 128, 512, 2KiB]
  gall_array_bytes: {from: 32, to: 16KiB, factor: 2}
verify: 4
