# How large should the common-vertex array be?
# A larger one finds more neighbours that targets share, and takes longer to sort. The article settles on 512 B.
workloads: [social, ecommerce, finance, citation]
set: {stages: aggregation}
axes:
  common_array_bytes: {from: 16, to: 16KiB, factor: 2}
verify: 4
