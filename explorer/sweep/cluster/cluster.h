/* The processes that share a sweep: one, or the ranks of an MPI job. All run the same steps; only rank 0, the root,
 * touches the folder. Every rank must make the same calls in the same order. */
#pragma once

#include "explorer/sweep/cluster/mpi/module.h"
#include "model/error.h"

typedef struct {
    const CoshMpi *mpi; /* NULL when alone */
    int rank, size;
    int threads; /* of this rank */
} CoshCluster;

/* Joins the job if mpirun or srun started this process. Unless the user chose `threads`, ranks on one machine divide
 * its cores between them. */
bool cosh_cluster_join(CoshCluster *cluster, int threads, bool threads_chosen, GError **error);
void cosh_cluster_leave(CoshCluster *cluster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CoshCluster, cosh_cluster_leave)

/* Replaces the bytes with rank `from`'s, on all ranks or only on the root. */
void cosh_cluster_pass(const CoshCluster *cluster, GString *bytes, int from, bool to_all);

int cosh_cluster_least(const CoshCluster *cluster, int value);

/* True if `ok` is on every rank. Otherwise each gets the error of the first that failed, so that none is left waiting.
 */
bool cosh_cluster_agree(const CoshCluster *cluster, bool ok, GError **error);
