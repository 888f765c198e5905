#include "explorer/sweep/cluster/mpi/module.h"

#include <mpi.h>
#include <stddef.h>

enum { PIECE_BYTES = 1 << 30 }; /* MPI counts in ints */

static void start(int *rank, int *size, int *neighbours)
{
    int granted = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &granted);
    MPI_Comm_rank(MPI_COMM_WORLD, rank);
    MPI_Comm_size(MPI_COMM_WORLD, size);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, neighbours);
    MPI_Comm_free(&machine);
}

static void finish(void)
{
    MPI_Finalize();
}

static void pass(void *bytes, uint64_t count, int from, bool to_all)
{
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (uint64_t offset = 0; offset < count; offset += PIECE_BYTES) {
        char *piece = (char *)bytes + offset;
        int length = count - offset < PIECE_BYTES ? (int)(count - offset) : PIECE_BYTES;
        if (to_all)
            MPI_Bcast(piece, length, MPI_BYTE, from, MPI_COMM_WORLD);
        else if (rank == from && from != 0)
            MPI_Send(piece, length, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
        else if (rank == 0 && from != 0)
            MPI_Recv(piece, length, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

static int least(int value)
{
    int result = 0;
    MPI_Allreduce(&value, &result, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return result;
}

const CoshMpi cosh_mpi = {start, finish, pass, least};
