# The cheap end of each published range: --technology low. `cosh technology` names the sources in full.
# Clock limits and SRAM delays stay as shipped, so cycles and feasibility do not move.

# Horowitz's bare operators, scaled from 45 to 40 nm.
fp32_add_um2: 3201
fp32_add_pj: 0.78
fp32_mul_um2: 5891
fp32_mul_pj: 3.2
int32_add_um2: 105
int32_add_pj: 0.087
int32_mul_um2: 2674
int32_mul_pj: 2.68

# ALADDIN's sine unit.
special_pj: 5.29

# Stillmaker and Baas. From 32 nm up it is within 11% of the shipped scale, which stays.
logic_energy_scale: {7: 0.0943, 10: 0.118, 14: 0.139, 16: 0.174, 22: 0.276}

# CACTI's all-low-standby devices leak 1/27 as much. That they are twice as slow is left out.
sram_cell_leakage_nw: 0.076
sram_edge_leakage_nw: 7.2
sram_small_bank_leakage_nw: 0.12
sram_bank_wiring_leakage_nw: 0.1

# A channel's share of F1's PHY by bandwidth.
hbm_phy_mm2: 0.93

# Assumed: half of the shipped values.
clock_pj_per_mm2: 15
hbm_phy_pj_per_bit: 0.25
hbm_phy_standby_mw: 10
