/* The first lines of a table, read ahead to find its layout. */
#pragma once

#include "workloads/text/lines.h"

/* What to do with a line such as "#tag,b,1": a row that was commented out, or one that starts with a hashtag. */
typedef enum { COSH_MARKED_REFUSE, COSH_MARKED_SKIP, COSH_MARKED_READ } CoshMarkedRows;

typedef enum {
    COSH_LINE_EMPTY,
    COSH_LINE_COMMENT,
    COSH_LINE_MARKED, /* a comment, unless it has the fields of a row */
    COSH_LINE_ROW,
} CoshLineKind;

/* The arrays hold CoshLine and own the text. */
typedef struct {
    GArray *lines;    /* all from the first row on */
    GArray *rows;     /* the rows among those */
    GArray *comments; /* the last few above the first row */
    char *first_comment;
} CoshHead;

/* Clear the head after any outcome. */
bool cosh_head_read(CoshHead *head, CoshLines *lines, CoshMarkedRows marked, GError **error);
void cosh_head_clear(CoshHead *head);

static inline CoshLineKind cosh_line_kind(const char *text, CoshMarkedRows marked)
{
    if (g_ascii_isalnum(*text))
        return COSH_LINE_ROW;
    text += strspn(text, " ");
    if (*text == '#' || *text == '%') {
        if (marked == COSH_MARKED_SKIP || !text[1] || text[1] == *text || text[1] == ' ' || text[1] == '\t')
            return COSH_LINE_COMMENT;
        return marked == COSH_MARKED_READ ? COSH_LINE_ROW : COSH_LINE_MARKED;
    }
    bool is_fence = g_str_has_prefix(text, "```"); /* copied along from a chat or a README */
    return is_fence || !text[strspn(text, " \t,;|\"")] ? COSH_LINE_EMPTY : COSH_LINE_ROW;
}
