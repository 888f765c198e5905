/* An open-addressed hash table. GHashTable would need an allocation for each id and cannot prefetch. */
#include "workloads/edges/vertices.h"

#include "model/graph/limits.h"
#include "model/random/hash.h"
#include "workloads/edges/id_sort.h"
#include "workloads/text/names.h"

#include <inttypes.h>

/* The key of a number is its value. That of a text is its hash in the high half, and its place in the low. */
typedef enum {
    KIND_EMPTY,
    KIND_NUMBER,
    KIND_POINTED, /* a number written as 12.0 */
    KIND_TEXT,
    KIND_ALIAS, /* another encoding of a text that has its own slot */
} Kind;

enum { FIRST_SLOTS = 1024, TEXT_ALIGNMENT = 4, MAX_NUMBER_DIGITS = 19 };

typedef struct {
    CoshIdEntry entry;
    uint32_t hash;
    const char *text;
} Query;

struct CoshVertices {
    CoshNearNames near_names;
    CoshIdEntry *slots;
    size_t slot_count, filled;
    uint32_t count;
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
    g_free(vertices->slots);
    g_free(vertices->texts);
    g_free(vertices);
}

static inline bool is_text(const CoshIdEntry *entry)
{
    return entry->kind >= KIND_TEXT;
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
    for (; (unsigned char)(*rest - '0') < 10 && rest - id < MAX_NUMBER_DIGITS; rest++)
        number = number * 10 + (uint64_t)(*rest - '0');
    *value = number;
    if (rest == id || (*id == '0' && rest > id + 1))
        return KIND_TEXT;
    if (!*rest)
        return KIND_NUMBER;
    return vertices->near_names != COSH_NEAR_DISTINCT && strcmp(rest, ".0") == 0 ? KIND_POINTED : KIND_TEXT;
}

bool cosh_vertices_push(CoshVertices *vertices, uint16_t type, const char *id, GError **error)
{
    Query *query = &vertices->batch[vertices->batch_count];
    query->entry.type = type;
    query->entry.kind = (uint8_t)scan_number(vertices, id, &query->entry.key);
    if (is_text(&query->entry)) {
        size_t length = strlen(id);
        if (length > COSH_MAX_NAME_BYTES)
            return cosh_refuse(error, "a vertex id is past the limit of %u bytes; check the columns",
                               COSH_MAX_NAME_BYTES);
        *query = text_query(type, id, length);
        query->text = memcpy(vertices->batch_texts + vertices->batch_bytes, id, length + 1);
        vertices->batch_bytes += length + 1;
    } else {
        query->hash = hash_of(&query->entry);
    }
    __builtin_prefetch(&vertices->slots[home_of(vertices, query->hash)]);
    vertices->batch_count++;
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
    } else if (vertices->count == COSH_MAX_VERTICES) {
        return cosh_refuse(error, "past the limit of %u vertices; keep fewer rows with time_from and time_to",
                           COSH_MAX_VERTICES);
    } else {
        entry.number = vertices->count++;
    }
    if (is_text(&entry) && !keep_text(vertices, query->text, &entry, error))
        return false;
    *find_slot(vertices, query) = entry;
    *number = entry.number;
    return ++vertices->filled * 4 <= vertices->slot_count * 3 || grow_slots(vertices, error);
}

static inline bool number_of(CoshVertices *vertices, const Query *query, uint32_t *number, GError **error)
{
    const CoshIdEntry *slot = find_slot(vertices, query);
    if (slot->kind == KIND_EMPTY)
        return add_vertex(vertices, query, number, error);
    if (slot->kind != query->entry.kind && !is_text(slot) && vertices->near_names == COSH_NEAR_REFUSE)
        return cosh_refuse(error,
                           "the ids %" PRIu64 " and %" PRIu64 ".0 may be one vertex or two; spell them alike, or "
                           "set near_names to same or to distinct",
                           slot->key, slot->key);
    *number = slot->number;
    return true;
}

size_t cosh_vertices_resolve(CoshVertices *vertices, uint32_t numbers[COSH_VERTEX_BATCH], GError **error)
{
    size_t count = vertices->batch_count;
    for (size_t i = 0; i < count && vertices->batch_bytes > 0; i++) {
        const CoshIdEntry *slot = &vertices->slots[home_of(vertices, vertices->batch[i].hash)];
        while (slot->kind != KIND_EMPTY && hash_of(slot) != vertices->batch[i].hash &&
               slot + 1 < vertices->slots + vertices->slot_count)
            slot++;
        if (is_text(slot))
            __builtin_prefetch(vertices->texts + text_offset(slot));
    }
    vertices->batch_count = vertices->batch_bytes = 0;
    for (size_t i = 0; i < count; i++)
        if (!number_of(vertices, &vertices->batch[i], &numbers[i], error))
            return i;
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

uint32_t *cosh_vertices_ranks(CoshVertices *vertices, const uint16_t *type_ranks, uint32_t type_count,
                              uint32_t *first_vertex, GError **error)
{
    size_t numbers = pack_slots(vertices);
    CoshIdEntry *entries = vertices->slots;
    if (!cosh_ids_sort_numbers(entries, numbers, error) ||
        !cosh_ids_sort_texts(entries + numbers, vertices->count - numbers, vertices->texts, vertices->count, error))
        return NULL;
    uint32_t *ranks = cosh_try_array(vertices->count, sizeof *ranks, error);
    if (!ranks)
        return NULL;
    g_autofree uint32_t *next = g_new0(uint32_t, type_count + 1);
    for (uint32_t i = 0; i < vertices->count; i++)
        next[type_ranks[entries[i].type] + 1]++;
    for (uint32_t type = 0; type < type_count; type++)
        next[type + 1] += next[type];
    memcpy(first_vertex, next, (type_count + 1) * sizeof *next);
    for (uint32_t i = 0; i < vertices->count; i++)
        ranks[entries[i].number] = next[type_ranks[entries[i].type]]++;
    return ranks;
}
