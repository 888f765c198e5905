/* Comparing and showing text that users wrote. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Equal but for letter case, blanks, hyphens and underscores. */
bool cosh_names_match(const char *a, const char *b);

/* Appends a key whose byte order is the natural order of the text: "day2" before "day10". Keys hold no NUL, and
 * differ whenever the texts do. */
void cosh_append_natural_key(GString *key, const char *text);
int cosh_natural_compare(const char *a, const char *b);

/* The text with its accents composed and its spaces plain, so that names that look the same are the same. */
char *cosh_name_composed(const char *text);

/* For a message: valid UTF-8 without control characters, cut short if it is long. */
char *cosh_excerpt(const char *text);
