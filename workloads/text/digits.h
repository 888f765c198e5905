/* Numbers as text, quickly enough for files of millions of rows: printf would take most of their time. */
#pragma once

#include <glib.h>

#define COSH_NUMBER_CHARS G_ASCII_DTOSTR_BUF_SIZE

/* Writes a number so that it reads back exactly, without needless digits, a whole one without point or exponent. Needs
 * room for COSH_NUMBER_CHARS, and returns the end of the text, which has no NUL. */
char *cosh_put_number(char *out, double value);
