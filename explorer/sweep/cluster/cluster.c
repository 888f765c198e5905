#include "explorer/sweep/cluster/cluster.h"

#include <dlfcn.h>
#include <omp.h>
#include <stdlib.h>
#include <unistd.h>

/* Hydra and Slurm's PMI-2 give the job's size, as does Open MPI; a PMIx launcher gives only the rank. */
static bool was_launched(void)
{
    const char *size = g_getenv("PMI_SIZE") ? g_getenv("PMI_SIZE") : g_getenv("OMPI_COMM_WORLD_SIZE");
    return size ? strcmp(size, "1") != 0 : g_getenv("PMIX_RANK") != NULL;
}

static const CoshMpi *load_mpi(GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    g_autofree char *path = g_build_filename(folder, COSH_MPI_MODULE, NULL);
    void *module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    const CoshMpi *mpi = module ? dlsym(module, "cosh_mpi") : NULL;
    if (!mpi)
        cosh_refuse(error, "%s; install MPI (libmpich-dev) and build cosh again, or run it without mpirun", dlerror());
    return mpi;
}

bool cosh_cluster_join(CoshCluster *cluster, int threads, bool threads_chosen, GError **error)
{
    *cluster = (CoshCluster){.size = 1, .threads = threads};
    if (!was_launched())
        return true;
    if (!(cluster->mpi = load_mpi(error)))
        return false;
    int neighbours = 1;
    cluster->mpi->start(&cluster->rank, &cluster->size, &neighbours);
    if (!threads_chosen)
        cluster->threads = CLAMP((int)sysconf(_SC_NPROCESSORS_ONLN) / neighbours, 1, threads);
    omp_set_num_threads(cluster->threads);
    return true;
}

void cosh_cluster_leave(CoshCluster *cluster)
{
    if (cluster->mpi)
        cluster->mpi->finish();
}

void cosh_cluster_pass(const CoshCluster *cluster, GString *bytes, int from, bool to_all)
{
    if (!cluster->mpi)
        return;
    uint64_t count = bytes->len;
    cluster->mpi->pass(&count, sizeof count, from, to_all);
    g_string_set_size(bytes, count);
    cluster->mpi->pass(bytes->str, count, from, to_all);
}

int cosh_cluster_least(const CoshCluster *cluster, int value)
{
    return cluster->mpi ? cluster->mpi->least(value) : value;
}

bool cosh_cluster_agree(const CoshCluster *cluster, bool ok, GError **error)
{
    int first = cosh_cluster_least(cluster, ok ? cluster->size : cluster->rank);
    if (first == cluster->size)
        return true;
    g_autoptr(GString) message = g_string_new(ok ? "" : (*error)->message);
    int code = cosh_cluster_least(cluster, !ok && first == cluster->rank ? (*error)->code : INT_MAX);
    cosh_cluster_pass(cluster, message, first, true);
    g_clear_error(error);
    g_set_error_literal(error, COSH_ERROR, code, message->str);
    return false;
}
