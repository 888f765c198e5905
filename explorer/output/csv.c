#include "explorer/output/csv.h"

#include "workloads/text/value.h"

#include <csv.h>

void cosh_csv_append_number(GString *csv, double value)
{
    char text[COSH_NUMBER_CHARS];
    g_string_append_len(csv, text, cosh_put_number(text, value) - text);
}

void cosh_csv_append_text(GString *csv, const char *text)
{
    double number = 0;
    bool formula = *text && strchr("=+-@\t\r", *text) && !cosh_parse_number(text, &number);
    g_autofree char *guarded = formula ? g_strconcat("'", text, NULL) : NULL;
    if (guarded)
        text = guarded;
    if (!strpbrk(text, ",;\t\"\r\n") && *text != '#' && *text != '%') {
        g_string_append(csv, text);
        return;
    }
    size_t start = csv->len, length = strlen(text), quoted_length = csv_write(NULL, 0, text, length);
    g_string_set_size(csv, start + quoted_length);
    csv_write(csv->str + start, quoted_length, text, length);
}
