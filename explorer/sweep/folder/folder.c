#include "explorer/sweep/folder/folder.h"

#include "explorer/output/file.h"
#include "explorer/output/print.h"
#include "explorer/sweep/folder/state.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define OTHER_FOLDER_OR_FORCE "choose another folder with -o, or replace it with --force"

static const char *const own_names[] = {COSH_CHECKPOINT_FILE, COSH_SUMMARY_FILE, COSH_POINTS_FILE, COSH_PARETO_FILE,
                                        COSH_VERIFIED_FILE,   COSH_REPORT_FILE,  COSH_STUDY_FILE,  NULL};

char *cosh_sweep_folder_file(const CoshSweepFolder *folder, const char *name)
{
    return g_build_filename(folder->path, name, NULL);
}

static bool lock(CoshSweepFolder *folder, GError **error)
{
    g_autofree char *path = cosh_sweep_folder_file(folder, ".lock");
    if (!cosh_make_folder(folder->path, error))
        return false;
    folder->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (folder->lock < 0)
        return cosh_fail_to_create(folder->path, error);
    /* Any other failure means a file system without locks, such as Lustre as it is often mounted. */
    if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return cosh_refuse(error, "%s: another sweep is running in this folder; wait for it, or choose another with -o",
                           folder->path);
    return true;
}

static bool refuse_other(const CoshSweepFolder *folder, GError **error)
{
    return cosh_refuse(error,
                       "%s holds a different sweep: the sweep file, an input or the version of cosh has "
                       "changed; " OTHER_FOLDER_OR_FORCE,
                       folder->path);
}

static bool claim_by_checkpoint(CoshSweepFolder *folder, const char *path, const char *identity, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    folder->checkpoint = g_string_new(NULL);
    if (file && g_mapped_file_get_length(file))
        g_string_append_len(folder->checkpoint, g_mapped_file_get_contents(file),
                            (gssize)g_mapped_file_get_length(file));
    g_autofree char *found = cosh_checkpoint_identity(folder->checkpoint);
    if (!found)
        return cosh_refuse(error, "%s is damaged, or from a newer cosh or another program; " OTHER_FOLDER_OR_FORCE,
                           path);
    return strcmp(found, identity) == 0 || refuse_other(folder, error);
}

/* A finished sweep's checkpoint may have been deleted; its summary still says which sweep it was. */
static bool claim(CoshSweepFolder *folder, const char *identity, GError **error)
{
    for (const char *const *name = own_names; *name; name++) {
        g_autofree char *path = cosh_sweep_folder_file(folder, *name);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        if (strcmp(*name, COSH_CHECKPOINT_FILE) == 0)
            return claim_by_checkpoint(folder, path, identity, error);
        g_autoptr(json_t) summary = strcmp(*name, COSH_SUMMARY_FILE) == 0 ? json_load_file(path, 0, NULL) : NULL;
        const char *found = json_string_value(json_object_get(summary, "identity"));
        if (!found)
            return cosh_refuse(error, "%s is in the way; " OTHER_FOLDER_OR_FORCE, path);
        return strcmp(found, identity) == 0 || refuse_other(folder, error);
    }
    return true;
}

/* The temporary files of a run that was killed while it wrote one. */
static void remove_leftovers(const CoshSweepFolder *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder->path, 0, NULL);
    for (const char *entry = NULL; listing && (entry = g_dir_read_name(listing));) {
        for (const char *const *name = own_names; *name; name++) {
            g_autofree char *pattern = g_strconcat(*name, ".part-??????", NULL);
            g_autofree char *path = cosh_sweep_folder_file(folder, entry);
            if (g_pattern_match_simple(pattern, entry))
                g_unlink(path);
        }
    }
}

bool cosh_sweep_folder_spares(const char *path, const char *input, GError **error)
{
    for (const char *const *name = own_names; *name; name++) {
        g_autofree char *output = g_build_filename(path, *name, NULL);
        if (!cosh_output_spares(output, input, error))
            return false;
    }
    return true;
}

CoshSweepFolder *cosh_sweep_folder_open(const char *path, const char *identity, bool force, GError **error)
{
    CoshSweepFolder *folder = g_new(CoshSweepFolder, 1);
    *folder = (CoshSweepFolder){.path = g_strdup(path), .lock = -1};
    if (!lock(folder, error) || !(force || claim(folder, identity, error))) {
        cosh_sweep_folder_free(folder);
        return NULL;
    }
    remove_leftovers(folder);
    return folder;
}

void cosh_sweep_folder_free(CoshSweepFolder *folder)
{
    if (folder->lock >= 0)
        close(folder->lock);
    if (folder->checkpoint)
        g_string_free(folder->checkpoint, TRUE);
    g_free(folder->path);
    g_free(folder);
}

double cosh_sweep_folder_free_bytes(const CoshSweepFolder *folder)
{
    struct statvfs disk;
    bool known = statvfs(folder->path, &disk) == 0 && disk.f_blocks > 0;
    return known ? (double)disk.f_bavail * (double)disk.f_frsize : INFINITY;
}
