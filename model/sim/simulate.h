/* The cycle-level simulator. */
#pragma once

#include "model/design/design.h"
#include "model/design/result.h"
#include "model/graph/workload.h"
#include "model/tech/technology.h"

/* Callbacks through which a run streams what happens; any may be NULL. */
typedef struct {
    void *context;
    /* Copy `instance` of a unit was busy with `what`, a static string, for these cycles. */
    void (*activity)(void *context, CoshUnit unit, uint32_t instance, const char *what, uint64_t start, uint64_t end);
    void (*occupancy)(void *context, CoshUnit buffer, uint64_t cycle, uint64_t bytes);
    /* A 64 B access, in the order of time. */
    void (*dram_access)(void *context, uint64_t address, bool write, uint64_t time_ns);
} CoshSimObserver;

/* For tests: something that goes wrong once, in the first FLAG task where it can. */
typedef enum {
    COSH_FAULT_NONE,
    COSH_FAULT_DROP_TOKEN,     /* the FGP goes on without a partial */
    COSH_FAULT_CORRUPT_DELTA,  /* a leave reads as a join */
    COSH_FAULT_WITHHOLD_TOKEN, /* the FGP waits for a token that never comes */
} CoshFault;

typedef struct {
    bool check;            /* carry FP32 values along the schedule and compare them with the reference */
    uint64_t address_seed; /* other than 0, shifts the arrays' base addresses in HBM */
    CoshSimObserver observer;
    CoshFault fault;
} CoshSimOptions;

/* Runs one design; `options` may be NULL. An infeasible design is a result with a reason. Fails only for lack of
 * memory or when nothing can move. Deterministic, and safe to call from many threads on one workload. */
bool cosh_simulate(const CoshWorkload *workload, const CoshTechnology *technology, const CoshDesign *design,
                   const CoshSimOptions *options, CoshResult *result, GError **error);
