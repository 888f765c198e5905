#include "workloads/text/names.h"

#define DIGITS "0123456789"

enum { EXCERPT_CHARACTERS = 60 };

bool cosh_names_match(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " -_");
        b += strspn(b, " -_");
        if (g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return false;
        if (!*a)
            return true;
    }
}

static void append_count(GString *key, size_t count)
{
    for (; count >= UCHAR_MAX - 1; count -= UCHAR_MAX - 1)
        g_string_append_c(key, (char)UCHAR_MAX);
    g_string_append_c(key, (char)(count + 1));
}

/* A run of digits becomes its length, its digits and its number of leading zeros. */
void cosh_append_natural_key(GString *key, const char *text)
{
    while (*text) {
        if (!g_ascii_isdigit(*text)) {
            g_string_append_c(key, *text++);
            continue;
        }
        size_t zeros = strspn(text, "0"), digits = strspn(text + zeros, DIGITS);
        g_string_append_c(key, '0');
        append_count(key, digits);
        g_string_append_len(key, text + zeros, (gssize)digits);
        append_count(key, zeros);
        text += zeros + digits;
    }
}

int cosh_natural_compare(const char *a, const char *b)
{
    g_autoptr(GString) key_a = g_string_new(NULL);
    g_autoptr(GString) key_b = g_string_new(NULL);
    cosh_append_natural_key(key_a, a);
    cosh_append_natural_key(key_b, b);
    return strcmp(key_a->str, key_b->str);
}

char *cosh_name_composed(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return g_strdup(text);
    GString *spaced = g_string_new(text);
    g_string_replace(spaced, "\u00a0", " ", 0);
    g_autofree char *plain = g_string_free(spaced, false);
    return g_utf8_normalize(plain, -1, G_NORMALIZE_NFC);
}

char *cosh_excerpt(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *excerpt = g_string_new(NULL);
    const char *next = valid;
    for (int i = 0; i < EXCERPT_CHARACTERS && *next; i++, next = g_utf8_next_char(next))
        g_string_append_unichar(excerpt, g_unichar_iscntrl(g_utf8_get_char(next)) ? '?' : g_utf8_get_char(next));
    if (*next)
        g_string_append(excerpt, "...");
    return g_string_free(excerpt, false);
}
