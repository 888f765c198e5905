/* What cosh needs of MPI. It is a module of its own, loaded only under mpirun, because merely linking an MPI library
 * slows the start of every command. A failure of MPI ends the whole job. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    /* `neighbours` counts the ranks on this machine, this one included. */
    void (*start)(int *rank, int *size, int *neighbours);
    void (*finish)(void);
    /* Every rank calls these with the same arguments but `bytes`. Bytes go from one rank to all, or only to rank 0. */
    void (*pass)(void *bytes, uint64_t count, int from, bool to_all);
    int (*least)(int value);
} CoshMpi;

extern const CoshMpi cosh_mpi;
