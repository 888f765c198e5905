/* Not fitted yet: the initial coefficients, a wide interval and no calibrated range. */
.coefficients = {[COSH_COEFFICIENT_hbm_overhead] = 1.15, [COSH_COEFFICIENT_unit_coupling] = 0.1},
.cycles_ratio = {{0.5, 4}, {0.5, 4}, {0.5, 4}, {0.5, 4}, {0.5, 4}, {0.5, 4}, {0.5, 4}, {0.5, 4}, {0.5, 4}, {0.5, 4}},
