#include "workloads/text/lines.h"

#include "workloads/text/limits.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>
#include <zlib.h>

enum { READ_BYTES = 128 * 1024 };

static const char byte_order_mark[] = "\xef\xbb\xbf";

struct CoshLines {
    gzFile file;
    char *name;
    char *buffer;
    size_t begin, end; /* the unread bytes; a NUL follows them */
    uint64_t number;
    bool at_end, after_cr, has_quote;
    bool only_lf; /* the buffer has no CR and no NUL, so the quicker memchr finds where lines end */
};

CoshLines *cosh_lines_open(const char *path, GError **error)
{
    bool is_stdin = strcmp(path, "-") == 0;
    gzFile file = is_stdin ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rb");
    if (!file) {
        cosh_refuse(error, "%s: cannot open it (%s); check the path", path, g_strerror(errno));
        return NULL;
    }
    gzbuffer(file, READ_BYTES / 2);
    CoshLines *lines = g_new0(CoshLines, 1);
    lines->file = file;
    lines->name = g_strdup(is_stdin ? "standard input" : path);
    lines->buffer = g_malloc(COSH_MAX_LINE_BYTES + READ_BYTES + 1);
    lines->buffer[0] = '\0';
    return lines;
}

void cosh_lines_free(CoshLines *lines)
{
    if (!lines)
        return;
    gzclose(lines->file);
    g_free(lines->name);
    g_free(lines->buffer);
    g_free(lines);
}

const char *cosh_lines_name(const CoshLines *lines)
{
    return lines->name;
}

static bool refill(CoshLines *lines, GError **error)
{
    lines->end -= lines->begin;
    memmove(lines->buffer, lines->buffer + lines->begin, lines->end);
    lines->begin = 0;
    int count = gzread(lines->file, lines->buffer + lines->end, READ_BYTES), status = Z_OK;
    lines->end += (size_t)MAX(count, 0);
    lines->buffer[lines->end] = '\0';
    lines->at_end = count < READ_BYTES;
    lines->has_quote = memchr(lines->buffer, '"', lines->end) != NULL;
    lines->only_lf = !memchr(lines->buffer, '\r', lines->end) && !memchr(lines->buffer, '\0', lines->end);
    gzerror(lines->file, &status);
    if (status == Z_ERRNO)
        return cosh_refuse(error, "%s: cannot read it (%s); name a readable file", lines->name, g_strerror(errno));
    if (status != Z_OK)
        return cosh_refuse(error, "%s: the gzip file is %s; download or compress it again", lines->name,
                           status == Z_BUF_ERROR ? "truncated" : "damaged");
    return true;
}

bool cosh_lines_next(CoshLines *lines, CoshLine *line, GError **error)
{
    for (;;) {
        if (lines->after_cr && lines->begin < lines->end) {
            lines->begin += lines->buffer[lines->begin] == '\n';
            lines->after_cr = false;
        }
        char *text = lines->buffer + lines->begin;
        const char *lf = lines->only_lf ? memchr(text, '\n', lines->end - lines->begin) : NULL;
        size_t length = lf ? (size_t)(lf - text) : strcspn(text, "\r\n");
        bool ended = lines->begin + length < lines->end;
        if (length > COSH_MAX_LINE_BYTES)
            return cosh_refuse(error, "%s:%" PRIu64 ": the line is past the limit of %u bytes; put one row on a line",
                               lines->name, lines->number + 1, COSH_MAX_LINE_BYTES);
        if (ended && text[length] == '\0')
            return cosh_refuse(error,
                               "%s:%" PRIu64 ": a NUL byte, so this is not UTF-8 text; unpack an archive, and save a "
                               "workbook or UTF-16 file as CSV in UTF-8",
                               lines->name, lines->number + 1);
        if (ended || (lines->at_end && length > 0)) {
            lines->after_cr = text[length] == '\r';
            lines->begin += length + ended;
            text[length] = '\0';
            size_t mark = text[0] == byte_order_mark[0] && g_str_has_prefix(text, byte_order_mark) ? 3 : 0;
            *line = (CoshLine){text + mark, length - mark, ++lines->number, lines->has_quote};
            return true;
        }
        if (lines->at_end || !refill(lines, error))
            return false;
    }
}
