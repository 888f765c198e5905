/* Figures as people read them: three significant digits and a unit. Files for programs never use these. */
#pragma once

/* Returned by value, so that it can stand in a printf's arguments: cosh_quantity(2e-3, "s").text is "2.00 ms". */
typedef struct {
    char text[48];
} CoshLabel;

/* A multiple of a unit, such as the ms of s or the MiB of B. */
typedef struct {
    double size; /* in the base unit */
    CoshLabel name;
} CoshMultiple;

/* The multiple of `unit`, spelt as in the table of figures, in which `magnitude` reads best. */
CoshMultiple cosh_multiple(double magnitude, const char *unit);

/* "0.0123", "4.50", "678", "12,345". */
CoshLabel cosh_rounded(double value);

/* "1,234,567". */
CoshLabel cosh_count(double value);

/* Beside those of the figures, the unit may be "%" for a share or "×" for a ratio. */
CoshLabel cosh_quantity(double value, const char *unit);

/* 0.123 is "12.3%". */
CoshLabel cosh_share(double share);

/* The same, but a share above zero never reads as zero. */
CoshLabel cosh_small_share(double share);

/* A ratio as a signed change: 0.877 is "−12.3%". */
CoshLabel cosh_change(double ratio);
