#include "workloads/edges/id_sort.h"

#include "workloads/text/names.h"

enum { DIGIT_BITS = 8, BUCKETS = 1 << DIGIT_BITS, FEW_ENTRIES = 48 };

static void insertion_sort(CoshIdEntry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        CoshIdEntry entry = entries[i];
        size_t place = i;
        for (; place > 0 && entry.key < entries[place - 1].key; place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static void copy_by_digit(const CoshIdEntry *from, CoshIdEntry *to, size_t count, unsigned shift)
{
    size_t next[BUCKETS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        next[(from[i].key >> shift) % BUCKETS + 1]++;
    for (size_t bucket = 1; bucket < BUCKETS; bucket++)
        next[bucket] += next[bucket - 1];
    for (size_t i = 0; i < count; i++)
        to[next[(from[i].key >> shift) % BUCKETS]++] = from[i];
}

/* A radix sort from the least significant digit, which leaves out the digits that all keys share. */
static void sort_by_key(CoshIdEntry *entries, CoshIdEntry *spare, size_t count)
{
    if (count <= FEW_ENTRIES) {
        insertion_sort(entries, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++)
        varying |= entries[i].key ^ entries[0].key;
    bool in_spare = false;
    for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % BUCKETS == 0)
            continue;
        copy_by_digit(in_spare ? spare : entries, in_spare ? entries : spare, count, shift);
        in_spare = !in_spare;
    }
    if (in_spare)
        memcpy(entries, spare, count * sizeof *entries);
}

bool cosh_ids_sort_numbers(CoshIdEntry *entries, size_t count, GError **error)
{
    g_autofree CoshIdEntry *spare = cosh_try_array(count, sizeof *spare, error);
    if (spare)
        sort_by_key(entries, spare, count);
    return spare != NULL;
}

/* Natural keys, each padded with at least one zero byte to a whole number of big-endian words. */
typedef struct {
    uint64_t *words;
    size_t *first_word; /* by the entry's number */
} NaturalKeys;

static void sort_by_words(CoshIdEntry *entries, CoshIdEntry *spare, size_t count, const NaturalKeys *keys, size_t depth)
{
    for (size_t i = 0; i < count; i++)
        entries[i].key = GUINT64_FROM_BE(keys->words[keys->first_word[entries[i].number] + depth]);
    sort_by_key(entries, spare, count);
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && entries[end].key == entries[begin].key)
            end++;
        if (end - begin > 1 && entries[begin].key % BUCKETS != 0)
            sort_by_words(entries + begin, spare, end - begin, keys, depth + 1);
    }
}

static bool make_keys(NaturalKeys *keys, const CoshIdEntry *entries, size_t count, const char *texts, GError **error)
{
    g_autoptr(GString) key = g_string_new(NULL);
    size_t used = 0, capacity = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 8 < count)
            __builtin_prefetch(texts + entries[i + 8].key);
        cosh_append_natural_key(g_string_truncate(key, 0), texts + entries[i].key);
        size_t length = key->len / sizeof *keys->words + 1;
        if (!keys->words || used + length > capacity) {
            capacity = (used + length) * 2;
            uint64_t *words = cosh_try_resize(keys->words, capacity, sizeof *words, error);
            if (!words)
                return false;
            keys->words = words;
        }
        keys->first_word[entries[i].number] = used;
        keys->words[used + length - 1] = 0;
        memcpy(keys->words + used, key->str, key->len);
        used += length;
    }
    return true;
}

bool cosh_ids_sort_texts(CoshIdEntry *entries, size_t count, const char *texts, uint32_t number_count, GError **error)
{
    if (count == 0)
        return true;
    g_autofree CoshIdEntry *spare = cosh_try_array(count, sizeof *spare, error);
    NaturalKeys keys = {.first_word = spare ? cosh_try_array(number_count, sizeof *keys.first_word, error) : NULL};
    bool made = keys.first_word && make_keys(&keys, entries, count, texts, error);
    if (made)
        sort_by_words(entries, spare, count, &keys, 0);
    g_free(keys.words);
    g_free(keys.first_word);
    return made;
}
