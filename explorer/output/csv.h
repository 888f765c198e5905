/* CSV fields, appended to a string. */
#pragma once

#include <glib.h>

/* A plain number that reads back exactly; a whole number has no point or exponent. */
void cosh_csv_append_number(GString *csv, double value);

/* Quoted where needed. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
void cosh_csv_append_text(GString *csv, const char *text);
