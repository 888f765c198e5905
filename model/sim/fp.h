/* The feature projector: a systolic array, fed from the aggregation buffer and the weight buffer. */
#pragma once

#include "model/sim/machine.h"

/* rows x depth inputs times depth x cols weights */
typedef struct {
    uint64_t rows;
    int64_t depth, cols;
} CoshProduct;

/* Runs it from machine->now, and gives the cycle from which the array is free again. */
uint64_t cosh_fp_multiply(CoshMachine *machine, CoshProduct product);

/* The bytes of HBM that a tile must read for a set of weights of the current layer: a vertex type's or, numbered on
 * from those, a dense pass's. */
uint64_t cosh_fp_weights_to_fetch(CoshMachine *machine, uint32_t set, uint64_t set_bytes, bool first_tile);
