#include "explorer/output/file.h"

#include "explorer/output/litter.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

struct CoshOutputFile {
    char *path;
    char *temporary; /* NULL for a pipe or a device, which is written directly */
    FILE *stream;
};

bool cosh_fail_to_write(const char *path, GError **error)
{
    return cosh_fail(error, "%s: %s; make room and run again", path, g_strerror(errno));
}

bool cosh_fail_to_create(const char *path, GError **error)
{
    if (errno == ENOSPC || errno == EDQUOT)
        return cosh_fail_to_write(path, error);
    return cosh_refuse(error, "%s: %s; choose a folder that you may write to", path, g_strerror(errno));
}

CoshOutputFile *cosh_output_open(const char *path, GError **error)
{
    g_autoptr(CoshOutputFile) file = g_new0(CoshOutputFile, 1);
    file->path = g_strdup(path);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        file->stream = fopen(path, "w");
    } else {
        char *target = realpath(path, NULL); /* a link stays a link */
        if (target) {
            g_free(file->path);
            file->path = target;
        }
        file->temporary = g_strconcat(file->path, ".part-XXXXXX", NULL);
        cosh_litter_note(file->temporary);
        GStatBuf earlier; /* a private file stays private */
        int mode = g_stat(file->path, &earlier) == 0 ? (int)(earlier.st_mode & 0666) : 0666;
        int descriptor = g_mkstemp_full(file->temporary, O_WRONLY, mode);
        file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    }
    if (file->stream)
        return g_steal_pointer(&file);
    cosh_fail_to_create(path, error);
    return NULL;
}

FILE *cosh_output_stream(const CoshOutputFile *file)
{
    return file->stream;
}

bool cosh_output_flush(CoshOutputFile *file, GError **error)
{
    bool written =
        fflush(file->stream) == 0 && !ferror(file->stream) && (!file->temporary || g_fsync(fileno(file->stream)) == 0);
    return written || cosh_fail_to_write(file->path, error);
}

bool cosh_output_commit(CoshOutputFile *file, GError **error)
{
    if (!cosh_output_flush(file, error))
        return false;
    if (file->temporary && g_rename(file->temporary, file->path) != 0)
        return cosh_fail_to_write(file->path, error);
    cosh_litter_forget(file->temporary);
    g_clear_pointer(&file->temporary, g_free);
    return true;
}

void cosh_output_free(CoshOutputFile *file)
{
    if (!file)
        return;
    if (file->stream)
        fclose(file->stream);
    if (file->stream && file->temporary)
        g_unlink(file->temporary);
    cosh_litter_forget(file->temporary);
    g_free(file->temporary);
    g_free(file->path);
    g_free(file);
}

bool cosh_write_file(const char *path, const char *bytes, size_t length, GError **error)
{
    g_autoptr(CoshOutputFile) file = cosh_output_open(path, error);
    if (!file)
        return false;
    fwrite(bytes, 1, length, file->stream);
    return cosh_output_commit(file, error);
}

bool cosh_output_spares(const char *output, const char *input, GError **error)
{
    GStatBuf written, read;
    if (output && input && g_stat(output, &written) == 0 && g_stat(input, &read) == 0 && S_ISREG(written.st_mode) &&
        written.st_dev == read.st_dev && written.st_ino == read.st_ino)
        return cosh_refuse(error, "%s: the output would replace this input; give it another name", output);
    return true;
}

bool cosh_make_folder(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 || cosh_fail_to_create(path, error);
}
