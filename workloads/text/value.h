/* Values as people type them. Errors name the key and the remedy; the caller prefixes file and line. */
#pragma once

#include "model/design/key.h"
#include "model/error.h"
#include "workloads/text/digits.h"

/* A finite decimal number, with nothing else but blanks around it. */
bool cosh_parse_number(const char *text, double *value);

/* Writes a number so that it reads back exactly, a whole one without point or exponent. Returns `text`. */
char *cosh_format_number(char text[COSH_NUMBER_CHARS], double value);

/* Reads a value of any kind but text, and checks it against the key's range. */
bool cosh_value_parse(const CoshKey *key, const char *text, double *value, GError **error);

/* Checks a number, such as a step of a sweep axis, against the key's kind and range. */
bool cosh_value_check(const CoshKey *key, double value, GError **error);

/* The value as a person would type it, such as "5MiB" or "auto"; cosh_value_parse reads it back exactly. */
char *cosh_value_format(const CoshKey *key, double value);

/* The legal values, such as "1 to 1024" or "ws, os". */
char *cosh_value_range(const CoshKey *key);
