#include "workloads/text/head.h"

enum { HEAD_ROWS = 64, HEAD_BYTES = 128 * 1024, HEAD_COMMENTS = 16 };

static void clear_line(void *line)
{
    g_free(((CoshLine *)line)->text);
}

static GArray *line_array_new(void)
{
    GArray *lines = g_array_new(false, false, sizeof(CoshLine));
    g_array_set_clear_func(lines, clear_line);
    return lines;
}

static void append_line(GArray *lines, CoshLine line)
{
    line.text = g_strdup(line.text);
    g_array_append_val(lines, line);
}

static void add_comment(CoshHead *head, CoshLine line)
{
    if (!head->first_comment)
        head->first_comment = g_strdup(line.text);
    if (head->comments->len == HEAD_COMMENTS)
        g_array_remove_index(head->comments, 0);
    append_line(head->comments, line);
}

bool cosh_head_read(CoshHead *head, CoshLines *lines, CoshMarkedRows marked, GError **error)
{
    *head = (CoshHead){.lines = line_array_new(), .rows = line_array_new(), .comments = line_array_new()};
    GError *failure = NULL;
    CoshLine line;
    size_t bytes = 0;
    while (head->rows->len < HEAD_ROWS && bytes < HEAD_BYTES && cosh_lines_next(lines, &line, &failure)) {
        CoshLineKind kind = cosh_line_kind(line.text, marked);
        /* Excel's "sep=;" says nothing that the rows do not. */
        if (head->rows->len == 0 && (kind == COSH_LINE_EMPTY || g_str_has_prefix(line.text, "sep=")))
            continue;
        if (kind == COSH_LINE_ROW)
            append_line(head->rows, line);
        if (head->rows->len == 0) {
            add_comment(head, line);
        } else {
            append_line(head->lines, line);
            bytes += line.length + 1;
        }
    }
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

void cosh_head_clear(CoshHead *head)
{
    g_clear_pointer(&head->lines, g_array_unref);
    g_clear_pointer(&head->rows, g_array_unref);
    g_clear_pointer(&head->comments, g_array_unref);
    g_clear_pointer(&head->first_comment, g_free);
}
