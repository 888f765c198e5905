/* A bill of materials at one node and clock. Adding a part adds its area and leakage, and returns the energy of using
 * it once, so a block's description reads as a list of its parts. */
#pragma once

#include "model/tech/sram.h"

typedef enum {
    COSH_PART_FP32_ADD,
    COSH_PART_FP32_MUL,
    COSH_PART_INT32_ADD,
    COSH_PART_INT32_MUL,
    COSH_PART_SPECIAL,
    COSH_PART_COMPARATOR,
    COSH_PART_REGISTER_BIT,
    COSH_PART_CROSSPOINT,
    COSH_PART_GATE,
} CoshPart;

typedef struct {
    const CoshTechnology *technology;
    double node_nm, clock_mhz;
    double area_scale, energy_scale;    /* from the logic constants' node and clock to these */
    double logic_um2;                   /* as the constants give it, before area_scale */
    double macro_mm2, macro_leakage_mw; /* SRAM and PHY */
    double phy_standby_mw;
    double sram_bytes;
} CoshBill;

typedef struct {
    double read_pj, write_pj, access_ns;
} CoshAccess;

CoshBill cosh_bill_start(const CoshTechnology *technology, double node_nm, double clock_mhz);

/* Each of these adds `count` alike, and returns the pJ that one of them spends in one use. */
double cosh_bill_logic(CoshBill *bill, double count, CoshPart part);
double cosh_bill_register(CoshBill *bill, double count, double bits);
double cosh_bill_state_machine(CoshBill *bill, double count);
double cosh_bill_crossbar(CoshBill *bill, double count, double inputs, double outputs, double bits);
CoshAccess cosh_bill_sram(CoshBill *bill, double count, double bytes, double word_bytes, double banks);

/* Controllers and PHYs. Returns the pJ for one access to cross. */
double cosh_bill_hbm_channels(CoshBill *bill, double count);

/* A unit's own array or queue: flip-flops while it is tiny, and SRAM behind them beyond that. */
CoshAccess cosh_bill_array(CoshBill *bill, double count, double bytes, double word_bytes);

/* The pJ to move bits from one unit to another. Wires run above the logic and take no area. */
double cosh_bill_wire_pj(const CoshBill *bill, double bits);

double cosh_bill_area_mm2(const CoshBill *bill);
double cosh_bill_leakage_w(const CoshBill *bill);

/* The clock tree and PHY standby: dynamic power that is spent whatever the activity. */
double cosh_bill_idle_w(const CoshBill *bill);
