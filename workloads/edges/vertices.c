/* An open-addressed hash table. GHashTable would need an allocation for each id and cannot prefetch. */
#include "workloads/edges/vertices.h"

#include "model/graph/limits.h"
#include "model/random/hash.h"
#include "workloads/edges/id_sort.h"
#include "workloads/edges/small_ids.h"
#include "workloads/text/names.h"

#include <inttypes.h>

/* The key of a number is its value. That of a text is its hash in the high half, and its place in the low. */
typedef enum {
    KIND_EMPTY,
    KIND_NUMBER,
    KIND_POINTED, /* a number written as 12.0 or 1.2e+01 */
    KIND_TEXT,
    KIND_ALIAS, /* another encoding of a text that has its own slot */
} Kind;

enum { FIRST_SLOTS = 1024, TEXT_ALIGNMENT = 4, MAX_NUMBER_DIGITS = 19 };

/* The number of a small id is this bit, its type and the id itself. Hashed ids are counted from 0. */
#define SMALL (UINT32_C(1) << 31)

typedef struct {
    CoshIdEntry entry;
    uint32_t hash;
    const char *text;
} Query;

struct CoshVertices {
    CoshNearNames near_names;
    CoshIdEntry *slots;
    size_t slot_count, filled;
    uint32_t hashed, small_count;
    CoshSmallIds small[COSH_SMALL_ID_TYPES], small_pointed[COSH_SMALL_ID_TYPES];
    char *texts;
    size_t text_bytes, text_capacity;
    Query batch[COSH_VERTEX_BATCH];
    size_t batch_count, batch_bytes;
    char batch_texts[COSH_VERTEX_BATCH * (COSH_MAX_NAME_BYTES + 1)];
};

CoshVertices *cosh_vertices_new(CoshNearNames near_names)
{
    CoshVertices *vertices = g_new0(CoshVertices, 1);
    vertices->near_names = near_names;
    vertices->slot_count = FIRST_SLOTS;
    vertices->slots = g_new0(CoshIdEntry, FIRST_SLOTS);
    return vertices;
}

void cosh_vertices_free(CoshVertices *vertices)
{
    if (!vertices)
        return;
    for (size_t type = 0; type < COSH_SMALL_ID_TYPES; type++) {
        cosh_small_ids_clear(&vertices->small[type]);
        cosh_small_ids_clear(&vertices->small_pointed[type]);
    }
    g_free(vertices->slots);
    g_free(vertices->texts);
    g_free(vertices);
}

static inline bool is_text(const CoshIdEntry *entry)
{
    return entry->kind >= KIND_TEXT;
}

static inline bool is_small(const CoshIdEntry *entry)
{
    /* Shorter bitmaps for later types keep all of them together below 50 MiB. */
    unsigned bits = entry->type < 2 ? COSH_SMALL_ID_BITS : COSH_SMALL_ID_BITS - 4;
    return !is_text(entry) && entry->key >> bits == 0 && entry->type < COSH_SMALL_ID_TYPES;
}

static inline size_t text_offset(const CoshIdEntry *entry)
{
    return (size_t)(uint32_t)entry->key * TEXT_ALIGNMENT;
}

static inline uint32_t hash_of(const CoshIdEntry *entry)
{
    return (uint32_t)(is_text(entry) ? entry->key >> 32 : cosh_mix(entry->key ^ (uint64_t)entry->type << 48));
}

/* By the high bits of the hash, so that growing the table is one sweep from end to end. */
static inline size_t home_of(const CoshVertices *vertices, uint32_t hash)
{
    return (size_t)((uint64_t)hash * vertices->slot_count >> 32);
}

static Query text_query(uint16_t type, const char *text, size_t length)
{
    uint64_t hash = type, word = 0;
    size_t i = 0;
    for (; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        hash = cosh_mix(hash) ^ word;
    }
    for (word = 0; i < length; i++)
        word = word << 8 | (unsigned char)text[i];
    hash = cosh_mix(cosh_mix(hash) ^ word) >> 32;
    return (Query){{.key = hash << 32, .type = type, .kind = KIND_TEXT}, (uint32_t)hash, text};
}

/* Only the plain spelling is a number: 007 is another vertex than 7. */
static inline Kind scan_number(const CoshVertices *vertices, const char *id, uint64_t *value)
{
    const char *rest = id;
    uint64_t number = 0;
    for (; (unsigned char)(*rest - '0') < 10; rest++)
        number = number * 10 + (uint64_t)(*rest - '0');
    *value = number;
    if (rest == id || rest - id > MAX_NUMBER_DIGITS || (*id == '0' && rest > id + 1))
        return KIND_TEXT;
    if (!*rest)
        return KIND_NUMBER;
    /* Without the plus, 1e5 is more likely to be hexadecimal. */
    if (vertices->near_names == COSH_NEAR_DISTINCT || (*rest != '.' && rest[1] != '+'))
        return KIND_TEXT;
    CoshInstant real;
    rest = cosh_instant_scan(id, &real);
    *value = (uint64_t)real.whole;
    return rest && !*rest && rest[-1] != '.' && !real.ticks ? KIND_POINTED : KIND_TEXT;
}

/* A spreadsheet saves a number of 12 digits or more as it shows it, with 6 of them, which merges vertices. */
static inline bool was_rounded(const char *id, uint64_t value)
{
    return value >= UINT64_C(100000000000) && strlen(id) == strlen("1.23457E+11") && id[7] == 'E';
}

bool cosh_vertices_push(CoshVertices *vertices, uint16_t type, const char *id, GError **error)
{
    Query *query = &vertices->batch[vertices->batch_count++];
    query->entry.type = type;
    query->entry.kind = (uint8_t)scan_number(vertices, id, &query->entry.key);
    if (query->entry.kind == KIND_POINTED && was_rounded(id, query->entry.key))
        return cosh_refuse(error, "the id %s has lost digits in a spreadsheet; export it again with ids as text", id);
    if (is_text(&query->entry)) {
        size_t length = strlen(id);
        if (length > COSH_MAX_NAME_BYTES)
            return cosh_refuse(error, "a vertex id is past the limit of %u bytes; check the columns",
                               COSH_MAX_NAME_BYTES);
        *query = text_query(type, id, length);
        query->text = memcpy(vertices->batch_texts + vertices->batch_bytes, id, length + 1);
        vertices->batch_bytes += length + 1;
    } else if (is_small(&query->entry)) {
        cosh_small_ids_prefetch(&vertices->small[type], (uint32_t)query->entry.key);
        return true;
    } else {
        query->hash = hash_of(&query->entry);
    }
    __builtin_prefetch(&vertices->slots[home_of(vertices, query->hash)]);
    return true;
}

static inline bool answers(const CoshVertices *vertices, const CoshIdEntry *slot, const Query *query)
{
    if (slot->type != query->entry.type || is_text(slot) != is_text(&query->entry))
        return false;
    if (!is_text(slot))
        return slot->key == query->entry.key;
    return hash_of(slot) == query->hash && strcmp(vertices->texts + text_offset(slot), query->text) == 0;
}

/* The slot that holds the id, or the empty one where it belongs. */
static inline CoshIdEntry *find_slot(const CoshVertices *vertices, const Query *query)
{
    size_t i = home_of(vertices, query->hash);
    while (vertices->slots[i].kind != KIND_EMPTY && !answers(vertices, &vertices->slots[i], query))
        i = (i + 1) & (vertices->slot_count - 1);
    return &vertices->slots[i];
}

static bool grow_slots(CoshVertices *vertices, GError **error)
{
    CoshIdEntry *slots = cosh_try_array(2 * vertices->slot_count, sizeof *slots, error);
    if (!slots)
        return false;
    g_autofree CoshIdEntry *old = vertices->slots;
    const CoshIdEntry *old_end = old + vertices->slot_count;
    vertices->slots = slots;
    vertices->slot_count *= 2;
    for (const CoshIdEntry *entry = old; entry < old_end; entry++) {
        if (entry->kind == KIND_EMPTY)
            continue;
        size_t i = home_of(vertices, hash_of(entry));
        while (slots[i].kind != KIND_EMPTY)
            i = (i + 1) & (vertices->slot_count - 1);
        slots[i] = *entry;
    }
    return true;
}

static bool keep_text(CoshVertices *vertices, const char *text, CoshIdEntry *entry, GError **error)
{
    size_t length = strlen(text), end = vertices->text_bytes + (length / TEXT_ALIGNMENT + 1) * TEXT_ALIGNMENT;
    if (end / TEXT_ALIGNMENT > UINT32_MAX)
        return cosh_refuse(error, "the vertex ids are past the limit of 16 GiB of text; number the vertices");
    if (end > vertices->text_capacity) {
        char *texts = cosh_try_resize(vertices->texts, end + end / 2, 1, error);
        if (!texts)
            return false;
        vertices->texts = texts;
        vertices->text_capacity = end + end / 2;
    }
    memcpy(vertices->texts + vertices->text_bytes, text, length + 1);
    entry->key |= vertices->text_bytes / TEXT_ALIGNMENT;
    vertices->text_bytes = end;
    return true;
}

static bool number_of(CoshVertices *vertices, const Query *query, uint32_t *number, GError **error);

static bool add_vertex(CoshVertices *vertices, const Query *query, uint32_t *number, GError **error)
{
    CoshIdEntry entry = query->entry;
    g_autofree char *composed =
        is_text(&entry) && !g_str_is_ascii(query->text) ? cosh_name_composed(query->text) : NULL;
    if (composed && strcmp(composed, query->text) != 0) {
        Query original = text_query(entry.type, composed, strlen(composed));
        entry.kind = KIND_ALIAS;
        if (!number_of(vertices, &original, &entry.number, error))
            return false;
    } else {
        entry.number = vertices->hashed++;
    }
    if (is_text(&entry) && !keep_text(vertices, query->text, &entry, error))
        return false;
    *find_slot(vertices, query) = entry;
    *number = entry.number;
    return ++vertices->filled * 4 <= vertices->slot_count * 3 || grow_slots(vertices, error);
}

static bool refuse_pointed(uint64_t id, GError **error)
{
    return cosh_refuse(error,
                       "the id %" PRIu64 " is also written as a real number, like %" PRIu64
                       ".0, which may be another vertex; spell them alike, or set near_names to same or to distinct",
                       id, id);
}

static inline bool number_of(CoshVertices *vertices, const Query *query, uint32_t *number, GError **error)
{
    const CoshIdEntry *slot = find_slot(vertices, query);
    if (slot->kind == KIND_EMPTY)
        return add_vertex(vertices, query, number, error);
    *number = slot->number;
    return slot->kind == query->entry.kind || is_text(slot) || vertices->near_names != COSH_NEAR_REFUSE ||
           refuse_pointed(slot->key, error);
}

static inline bool number_of_small(CoshVertices *vertices, const CoshIdEntry *entry, uint32_t *number, GError **error)
{
    uint32_t id = (uint32_t)entry->key;
    CoshSmallIds *pointed = &vertices->small_pointed[entry->type];
    bool is_new = cosh_small_ids_add(&vertices->small[entry->type], id);
    vertices->small_count += is_new;
    if (entry->kind == KIND_POINTED && is_new)
        cosh_small_ids_add(pointed, id);
    *number = SMALL | (uint32_t)entry->type << COSH_SMALL_ID_BITS | id;
    return cosh_small_ids_has(pointed, id) == (entry->kind == KIND_POINTED) ||
           vertices->near_names != COSH_NEAR_REFUSE || refuse_pointed(id, error);
}

/* Once the slots have arrived, asks for the texts that they point to. */
static void prefetch_texts(const CoshVertices *vertices)
{
    for (const Query *query = vertices->batch; query < vertices->batch + vertices->batch_count; query++) {
        if (!is_text(&query->entry))
            continue;
        size_t i = home_of(vertices, query->hash);
        while (is_text(&vertices->slots[i]) && hash_of(&vertices->slots[i]) != query->hash)
            i = (i + 1) & (vertices->slot_count - 1);
        if (is_text(&vertices->slots[i]))
            __builtin_prefetch(vertices->texts + text_offset(&vertices->slots[i]));
    }
}

size_t cosh_vertices_resolve(CoshVertices *vertices, uint32_t numbers[COSH_VERTEX_BATCH], GError **error)
{
    size_t count = vertices->batch_count;
    if (vertices->batch_bytes > 0)
        prefetch_texts(vertices);
    vertices->batch_count = vertices->batch_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        const Query *query = &vertices->batch[i];
        if (!(is_small(&query->entry) ? number_of_small(vertices, &query->entry, &numbers[i], error)
                                      : number_of(vertices, query, &numbers[i], error)))
            return i;
        if (vertices->hashed + vertices->small_count > COSH_MAX_VERTICES) {
            cosh_refuse(error, "past the limit of %u vertices; keep fewer rows with time_from and time_to",
                        COSH_MAX_VERTICES);
            return i;
        }
    }
    return count;
}

/* Packs the vertices at the front of the table, whole numbers first, and returns how many of those there are. */
static size_t pack_slots(CoshVertices *vertices)
{
    CoshIdEntry *slots = vertices->slots;
    size_t packed = 0, numbers = 0;
    for (size_t i = 0; i < vertices->slot_count; i++) {
        CoshIdEntry entry = slots[i];
        if (entry.kind == KIND_TEXT) {
            entry.key = text_offset(&entry);
            slots[packed++] = entry;
        } else if (entry.kind == KIND_NUMBER || entry.kind == KIND_POINTED) {
            slots[packed++] = slots[numbers];
            slots[numbers++] = entry;
        }
    }
    vertices->slots = g_renew(CoshIdEntry, slots, packed + 1);
    return numbers;
}

static inline uint32_t rank_of(const CoshVertices *vertices, uint32_t number, const uint32_t *hashed_ranks,
                               const uint32_t *small_starts)
{
    if (!(number & SMALL))
        return hashed_ranks[number];
    uint32_t type = (number & ~SMALL) >> COSH_SMALL_ID_BITS;
    return small_starts[type] + cosh_small_ids_rank(&vertices->small[type], number % (1U << COSH_SMALL_ID_BITS));
}

bool cosh_vertices_renumber(CoshVertices *vertices, const uint16_t *type_ranks, uint32_t type_count,
                            uint32_t *first_vertex, CoshRows *rows, GError **error)
{
    size_t numbers = pack_slots(vertices);
    CoshIdEntry *entries = vertices->slots;
    if (!cosh_ids_sort_numbers(entries, numbers, error) ||
        !cosh_ids_sort_texts(entries + numbers, vertices->hashed - numbers, vertices->texts, vertices->hashed, error))
        return false;
    g_autofree uint32_t *ranks = cosh_try_array(vertices->hashed, sizeof *ranks, error);
    if (!ranks)
        return false;

    /* By type: first how many small ids it has, and then the rank of its next hashed one. */
    g_autofree uint32_t *next = g_new0(uint32_t, type_count);
    g_autofree uint32_t *starts = g_new(uint32_t, type_count);
    memset(first_vertex, 0, (type_count + 1) * sizeof *first_vertex);
    for (uint32_t type = 0; type < MIN(type_count, COSH_SMALL_ID_TYPES); type++)
        first_vertex[type_ranks[type] + 1] = next[type] = cosh_small_ids_count(&vertices->small[type]);
    for (uint32_t i = 0; i < vertices->hashed; i++)
        first_vertex[type_ranks[entries[i].type] + 1]++;
    for (uint32_t rank = 0; rank < type_count; rank++)
        first_vertex[rank + 1] += first_vertex[rank];
    for (uint32_t type = 0; type < type_count; type++) {
        starts[type] = first_vertex[type_ranks[type]];
        next[type] += starts[type];
    }
    for (uint32_t i = 0; i < vertices->hashed; i++)
        ranks[entries[i].number] = next[entries[i].type]++;
    for (CoshSpan *span = rows->spans; span < rows->spans + rows->count; span++) {
        span->src = rank_of(vertices, span->src, ranks, starts);
        span->dst = rank_of(vertices, span->dst, ranks, starts);
    }
    return true;
}
