#include "explorer/sweep/folder/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <zlib.h>

struct CoshSpool {
    char *path, *part_path;
    int descriptor; /* -1 once the file has its own name */
    CoshSpoolMark *mark;
    uint64_t piece_count;
};

static bool fail_to_write(const CoshSpool *spool, int cause, GError **error)
{
    return cosh_fail(error, "%s: %s; make room and run the same command again to resume", spool->part_path,
                     g_strerror(cause));
}

static bool starts_as_marked(const char *path, const CoshSpoolMark *mark, bool ends_there)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    Bytef buffer[1 << 16];
    uint64_t left = mark->bytes, crc = 0;
    for (size_t size = 1; left && size; left -= size) {
        size = fread(buffer, 1, MIN(left, sizeof buffer), file);
        crc = crc32_z(crc, buffer, size);
    }
    bool same = left == 0 && crc == mark->crc && (!ends_there || getc(file) == EOF);
    fclose(file);
    return same;
}

CoshSpool *cosh_spool_open(const char *path, CoshSpoolMark *mark, uint64_t piece_count, GError **error)
{
    CoshSpool *spool = g_new(CoshSpool, 1);
    *spool = (CoshSpool){g_strdup(path), g_strconcat(path, ".part", NULL), -1, mark, piece_count};
    if (cosh_spool_is_whole(spool) && starts_as_marked(path, mark, true)) {
        g_unlink(spool->part_path);
        return spool;
    }
    if (mark->pieces > piece_count || !starts_as_marked(spool->part_path, mark, false))
        *mark = (CoshSpoolMark){0};
    spool->descriptor = open(spool->part_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (spool->descriptor >= 0 && ftruncate(spool->descriptor, (off_t)mark->bytes) == 0)
        return spool;
    fail_to_write(spool, errno, error);
    cosh_spool_free(spool);
    return NULL;
}

void cosh_spool_free(CoshSpool *spool)
{
    if (spool->descriptor >= 0)
        close(spool->descriptor);
    if (spool->descriptor >= 0 && spool->mark->bytes == 0)
        g_unlink(spool->part_path);
    g_free(spool->path);
    g_free(spool->part_path);
    g_free(spool);
}

void cosh_spool_seal(GString *piece)
{
    uint64_t crc = crc32_z(0, (const Bytef *)piece->str, piece->len);
    g_string_append_len(piece, (const char *)&crc, sizeof crc);
}

bool cosh_spool_append(CoshSpool *spool, const GString *sealed, GError **error)
{
    CoshSpoolMark *mark = spool->mark;
    uint64_t crc = 0;
    size_t size = sealed->len - sizeof crc;
    memcpy(&crc, sealed->str + size, sizeof crc);
    for (size_t done = 0; done < size;) {
        ssize_t written = write(spool->descriptor, sealed->str + done, size - done);
        if (written < 0) {
            int cause = errno;
            /* Giving back the broken piece's room lets a last checkpoint be written. */
            return fail_to_write(spool, ftruncate(spool->descriptor, (off_t)mark->bytes) == 0 ? cause : errno, error);
        }
        done += (size_t)written;
    }
    *mark = (CoshSpoolMark){mark->pieces + 1, mark->bytes + size, crc32_combine(mark->crc, crc, (z_off_t)size)};
    return true;
}

bool cosh_spool_is_whole(const CoshSpool *spool)
{
    return spool->mark->pieces == spool->piece_count;
}

bool cosh_spool_publish(CoshSpool *spool, GError **error)
{
    int descriptor = spool->descriptor;
    spool->descriptor = -1;
    return descriptor < 0 || (close(descriptor) == 0 && g_rename(spool->part_path, spool->path) == 0) ||
           fail_to_write(spool, errno, error);
}
