# Written by cosh calibrate, for --calibration. Do not change its values.
format_version: 1
model_version: 1
runs: 16
workloads:
  - {name: "edges", graph: crc32-958da9bd, network: crc32-6a64240c}
coefficients:
  sharing: 1.1124627113922367 # references found in the batch, over what the reuse distances predict
  batch_waste: 0.503921989390538 # room left in a batch, over the size of the task that did not fit
  run_coupling: 0.0034290399999999943 # between batches closed by their size and those cut short by a large task
  lonely_batches: 0.29016499161686765 # batches of one task, beyond what their mean number of tasks predicts
  tile_waste: 0.5364195454190761 # room left in a tile, over the size of the target that did not fit
  tile_spread: 0.269167 # how much a tile's rows vary with the number of its targets' groups
  tile_mixing: 0.0819735 # the same with their groups and reuse, when a full buffer ends the tile
  tile_grain: 0.47854 # how much they vary with the size of a target
  open_rows: 1.0414205944123738 # rows that random reads find open, over the number of banks
  closed_rows: 0.1344152584679227 # share of reads that must open a row however many banks there are
  list_open_ns: 2.54734 # bus time lost to a list read that opens a row between writes
  activate_coupling: 0.170321 # between a channel's data bus and its rate of opening rows
  write_back_turns: 2.74491 # bus turns for a row's worth of scattered write-backs
  read_bunching: 0.000511996 # how much each task in flight bunches list reads, which saves turns
  turning_reads: 1.67943 # chances to turn a bus, for each row of the lists that is read
  turn_blocking: 0.022669099999999998 # bus time lost while a channel that turns holds up the port
  port_blocking: 0.565411 # bus time lost while long reads for one channel hold up the port
  list_slot_time: 0.953724 # how long a list read holds its slot, over an unloaded read
  write_coupling: 4.269 # between the buses and max_outstanding, if all the traffic were writes
  miss_clustering: 0.7951699999999999 # the misses of the mean batch at which half of the batches have one
  slowest_miss_ns: 66.4042 # by how much the slowest of many misses is later than the mean one
  own_bus_share: 0.628228 # share of its misses' bus time that a batch waits for
  own_slot_share: 0.28497 # the same for their time in the slots of max_outstanding
  channel_scatter: 2.50372 # how unevenly a batch's misses fall on the channels
  miss_exposure: 0.961452 # share of a batch's wait that other traffic can lengthen
  round_exposure_ns: 117.378 # the same, as a time, for the wait on earlier slots
  slowest_list_ns: 73.5107 # by how much the slowest of many list reads is later than a row hit
  idle_share: 0.913853 # share of that time for which a RACE visit that finds no change is in flight
  loading_share: 1.154330520896246 # share of its batch's sort and fetch that adds to a task's time
  list_exposure_ns: 59.62239545698441 # time of a task's list read that other traffic can lengthen
  demand_latency: 0.842309 # an on-demand loader's wait for a list, over that of a task read ahead
  flush_exposure_ns: 64.5189 # time of a flush of the update buffer that other traffic can lengthen
  own_reads: 0.834006 # share of its vectors that a PA reads itself, and not by multicast
  write_conflicts: 1.29645 # vectors in the banks' way for each partial that a PA writes
  bank_time: 1.03957 # time of the aggregation buffer's busiest bank, over the mean
  bank_coupling: 0.26927 # between one aggregator and the banks
  gather_coupling: 0.09034960719449878 # between a PA and its FGP, which hold four tasks between them
  room_held: 0.694502 # share of its reservation that a task holds, on average over its time
  room_waste: 0.290455 # room left unused, over the reservation that waits for more
  live_partials: 0.953801 # share of a task's partials that are live at once
  pin_time: 1.50085 # how long a batch stays pinned, over the PA's time on a long task
  slot_coupling: 0.302593 # between the loader's stages and its batch slots
  queue_coupling: 0.018637215220907166 # between units with a long queue between them
  window_coupling: 0.15943477287649183 # between the units and a bound on what is in flight
  longest_task: 1.8641486086642602 # the least time of a phase, over that of its longest task
  tail_coupling: 0.11908342528369548 # between that time and the rest of the phase
  aggregate_scale: 0.989231044331935 # what the terms miss of the aggregate phases
  vector_fill: 0.6111456568399514 # share of a tile's products that pass before the FGPs have steady work
  product_drain: 0.6019182127702148 # share of a tile's vector work that follows the last product
  load_drain: 0.19009900000000002 # share of a tile's work that follows the last transfer
  store_fill: 0.6066813459321818 # share of the first four tiles' work that passes before stores are steady
  step_coupling: 0.01118905738678151 # between the projector and the FGPs
  few_tiles_coupling: 0.23485625295763157 # added to that, over the number of tiles
  tile_coupling: 0.005273820675117974 # between those, the banks and the HBM
  trip_share: 0.409244 # the least time between two tiles of a pass, over a tile's whole trip
  pass_scale: 0.9776942917426751 # what the terms miss of the dense passes
cycles_ratio: # by bottleneck, a 90% interval of simulated over estimated cycles
  hdl: [0.8793575469976274, 1.1112]
  cvf: [0.8793575469976274, 1.0606801058847486]
  fp: [0.8793575469976274, 1.0606801058847486]
  td: [0.8793575469976274, 1.0606801058847486]
  pa: [0.8793575469976274, 1.0606801058847486]
  fgp: [0.8793575469976274, 1.0799]
  agg_buffer: [0.8793575469976274, 1.0606801058847486]
  feature_buffer: [0.8793575469976274, 1.1025]
  weight_buffer: [0.8793575469976274, 1.0606801058847486]
  hbm: [0.8793575469976274, 1.0778]
keys: # what the designs were drawn from; a choice is given by its position
  fp_macs: [384, 24576]
  fp_cols: [8, 512]
  fp_dataflow: [0, 1]
  fa_count: [1, 64]
  pa_macs: [16, 1024]
  fgp_simd_units: [2, 128]
  simd_lanes: [1, 64]
  agg_buffer_bytes: [163840, 41943040]
  agg_buffer_banks: [4, 256]
  feature_buffer_bytes: [65536, 16777216]
  feature_buffer_banks: [2, 128]
  weight_buffer_bytes: [32768, 8388608]
  gall_array_bytes: [256, 16384]
  delta_array_bytes: [256, 16384]
  common_array_bytes: [64, 4096]
  cvf_comparators: [2, 128]
  update_buffer_bytes: [128, 32768]
  prefetch_depth: [1, 16]
  max_tasks: [32, 2048]
  max_outstanding: [64, 4096]
  hbm_channels: [1, 64]
  clock_mhz: [125, 8000]
  node_nm: [22, 22]
  parallel_filter: [0, 1]
  hierarchical_loader: [0, 1]
  coordinated_aggregator: [0, 1]
  dataflow: [0, 2]
  split_degree: [0, 4096]
  fallback_threshold: [0, 1]
  fallback_scope: [0, 2]
technology: # rescaled to measurements
  area_factor: {hdl: 1, cvf: 1, fp: 1.4994316855082797, td: 1, pa: 1, fgp: 1, agg_buffer: 1, feature_buffer: 1, weight_buffer: 1, hbm: 1}
checksum: crc32-0519c696
