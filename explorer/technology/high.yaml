# The dear end of each published range: --technology high. `cosh technology` names the sources in full.
# Clock limits and SRAM delays stay as shipped, so cycles and feasibility do not move.

# ALADDIN's pipelined 1 GHz units.
fp32_add_pj: 5.56
fp32_mul_pj: 11.77
int32_add_pj: 0.2104
int32_mul_pj: 12.68

# A division, scaled from 45 to 40 nm.
special_pj: 22.8

# A power law through the FP32 energies of Jouppi et al. at 45 and 7 nm.
logic_energy_scale: {7: 0.367, 10: 0.445, 14: 0.533, 16: 0.573, 22: 0.68}

# Published bit cells, relative to 45 nm, where they shrink less than Stillmaker and Baas's logic; 10 nm interpolated.
logic_area_scale: {7: 0.078, 10: 0.117, 16: 0.214, 22: 0.266}

# Intel's 22 nm cell is 1.3 times CACTI's, and a small commercial 12 nm macro 1.39 times CACTI's 22 nm one. 1.3 times
# the shipped area is used at every node.
sram_area_scale: {7: 0.494, 10: 0.741, 14: 1.08, 16: 1.14, 22: 1.3, 32: 2.61, 45: 5.05}

# CACTI's all-high-performance devices leak 8.5 times as much.
sram_cell_leakage_nw: 17.5
sram_edge_leakage_nw: 1650
sram_small_bank_leakage_nw: 27.9
sram_bank_wiring_leakage_nw: 23.2

# Horowitz's 1 MiB SRAM at 45 nm spends 1.7 times the shipped energy on a read of 64 bits.
sram_energy_scale: {7: 0.81, 10: 1.02, 14: 1.27, 16: 1.38, 22: 1.7, 32: 3.26, 45: 5.77}

# A channel's share of F1's PHY by pins.
hbm_phy_mm2: 1.86

# Jouppi et al. give HBM2 up to 7.0 pJ/bit; all that is above the shipped total is put here.
hbm_phy_pj_per_bit: 3.5

# Assumed: twice the shipped values.
clock_pj_per_mm2: 60
hbm_phy_standby_mw: 40
