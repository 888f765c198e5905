/* What each unit is built from, and so what its events cost. */
#pragma once

#include "model/design/design.h"
#include "model/tech/bill.h"

#define COSH_CHANNEL_ACCESSES_PER_US 500.0 /* 64 B at 32 GB/s */

typedef struct {
    /* Adds the unit's parts to the bill and sets its entries of event_pj. Returns the pJ of a fully busy cycle. */
    double (*add)(CoshBill *bill, const CoshDesign *design, double *event_pj);
    CoshKeyMask keys; /* those that it reads; the node and clock come with the bill */
} CoshUnitParts;

extern const CoshUnitParts cosh_unit_parts[COSH_UNIT_COUNT];

/* The shape of one of the three shared buffers. It reaches `ports` users through a crossbar; 0 is a direct wire. */
typedef struct {
    double bytes, banks, ports;
} CoshBufferShape;

CoshBufferShape cosh_buffer_shape(const CoshDesign *design, CoshUnit buffer);
