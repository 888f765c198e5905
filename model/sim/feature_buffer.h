/* The feature buffer: a fully associative LRU cache of projected vectors, in front of their array in HBM. */
#pragma once

#include "model/sim/banks.h"
#include "model/sim/memory_port.h"

typedef struct {
    CoshBanks banks;
    CoshMemoryPort *port;
    uint64_t vector_bytes; /* in HBM */
    uint32_t capacity, used;
    struct CoshLine *lines; /* from 1; line 0 closes the ring of recency */
    uint32_t *line_of;      /* by vector; 0 if it is not in the buffer */
    uint64_t misses;
} CoshFeatureBuffer;

/* `port` must outlive it. */
bool cosh_feature_buffer_init(CoshFeatureBuffer *buffer, const CoshWorkload *workload, const CoshDesign *design,
                              int64_t latency_cycles, CoshMemoryPort *port, GError **error);
void cosh_feature_buffer_clear(CoshFeatureBuffer *buffer);

/* The projector writes a new vector. Gives the cycle by which it is in, and whatever it evicted is out. */
uint64_t cosh_feature_buffer_put(CoshFeatureBuffer *buffer, uint64_t now, uint32_t vector);

/* Makes a vector the most recent, reading it from HBM if it is missing. Gives the cycle from which it is in *line. */
uint64_t cosh_feature_buffer_fetch(CoshFeatureBuffer *buffer, uint64_t now, uint32_t vector, uint32_t *line);
