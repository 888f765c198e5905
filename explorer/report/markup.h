/* HTML and SVG text. Every argument is escaped, so a user's name can only ever be text. */
#pragma once

#include <glib.h>

void cosh_markup(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
