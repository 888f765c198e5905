/* An SRAM's area, energy, leakage and delay from its cells, periphery and wires. */
#pragma once

#include "model/tech/technology.h"

/* A macro has at most this many banks. More are tiled macros, behind the crossbar of their buffer. */
#define COSH_MACRO_BANKS 16

/* One read/write port for each bank. The node is from 7 to 45, and the rest at least 1. */
typedef struct {
    double node_nm, capacity_bytes, word_bytes, banks;
} CoshSram;

/* Area and leakage cover all banks. Energy and delay are for one word, the way to its bank included. */
typedef struct {
    double area_mm2, read_energy_pj, write_energy_pj, leakage_mw, access_ns;
} CoshSramPrice;

/* Every figure rises with capacity, and area with banks. O(1). */
CoshSramPrice cosh_sram_price(const CoshTechnology *technology, CoshSram sram);
