#include "workloads/edges/labels.h"

#include "model/graph/limits.h"
#include "model/random/hash.h"
#include "workloads/text/names.h"

struct CoshLabels {
    const char *what;
    CoshNearNames near_names;
    GHashTable *by_spelling, *by_key; /* to the number + 1 */
    GPtrArray *names, *keys;          /* by number */
};

struct CoshRelations {
    GHashTable *numbers; /* from a CoshRelation to its number + 1 */
    GPtrArray *relations;
};

CoshLabels *cosh_labels_new(const char *what, CoshNearNames near_names)
{
    CoshLabels *labels = g_new(CoshLabels, 1);
    *labels = (CoshLabels){
        .what = what,
        .near_names = near_names,
        .by_spelling = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_key = g_hash_table_new(g_str_hash, g_str_equal),
        .names = g_ptr_array_new_with_free_func(g_free),
        .keys = g_ptr_array_new_with_free_func(g_free),
    };
    return labels;
}

void cosh_labels_free(CoshLabels *labels)
{
    g_hash_table_unref(labels->by_spelling);
    g_hash_table_unref(labels->by_key);
    g_ptr_array_unref(labels->names);
    g_ptr_array_unref(labels->keys);
    g_free(labels);
}

/* What near names have in common: all but letter case, letter width, and a closing full stop or ".0". */
static char *loose_key(const char *name)
{
    g_autofree char *plain = g_utf8_validate(name, -1, NULL) ? g_utf8_normalize(name, -1, G_NORMALIZE_NFKC) : NULL;
    char *key = plain ? g_utf8_casefold(plain, -1) : g_strdup(name);
    char *point = strrchr(key, '.');
    if (point && point > key && !point[1 + strspn(point + 1, "0")])
        *point = '\0';
    return key;
}

static bool learn_spelling(CoshLabels *labels, const char *spelling, GError **error)
{
    if (strlen(spelling) > COSH_MAX_NAME_BYTES)
        return cosh_refuse(error, "a type is past the limit of %u bytes; check the columns", COSH_MAX_NAME_BYTES);
    if (g_hash_table_size(labels->by_spelling) == COSH_MAX_RELATIONS)
        return cosh_refuse(error, "past the limit of %u %s; check that the column holds types, or skip it in columns",
                           COSH_MAX_RELATIONS, labels->what);
    g_autofree char *name = cosh_name_composed(spelling);
    g_autofree char *key = labels->near_names == COSH_NEAR_DISTINCT ? g_strdup(name) : loose_key(name);
    unsigned found = GPOINTER_TO_UINT(g_hash_table_lookup(labels->by_key, key));
    if (found && labels->near_names == COSH_NEAR_REFUSE && strcmp(name, labels->names->pdata[found - 1]) != 0) {
        g_autofree char *one = cosh_excerpt(labels->names->pdata[found - 1]);
        g_autofree char *other = cosh_excerpt(name);
        return cosh_refuse(error,
                           "the %s \"%s\" and \"%s\" may be one or two; spell them alike, or set near_names to "
                           "same or to distinct",
                           labels->what, one, other);
    }
    if (!found) {
        found = labels->names->len + 1;
        g_hash_table_insert(labels->by_key, key, GUINT_TO_POINTER(found));
        g_ptr_array_add(labels->keys, g_steal_pointer(&key));
        g_ptr_array_add(labels->names, g_steal_pointer(&name));
    }
    g_hash_table_insert(labels->by_spelling, g_strdup(spelling), GUINT_TO_POINTER(found));
    return true;
}

bool cosh_labels_number(CoshLabels *labels, const char *name, uint16_t *number, GError **error)
{
    unsigned found = 0;
    while (!(found = GPOINTER_TO_UINT(g_hash_table_lookup(labels->by_spelling, name))))
        if (!learn_spelling(labels, name, error))
            return false;
    *number = (uint16_t)(found - 1);
    return true;
}

uint32_t cosh_labels_count(const CoshLabels *labels)
{
    return labels->names->len;
}

const char *cosh_labels_name(const CoshLabels *labels, uint16_t number)
{
    return labels->names->pdata[number];
}

/* `compare` is given pointers to two numbers. */
static uint16_t *rank_numbers(uint32_t count, GCompareDataFunc compare, void *keys)
{
    g_autoptr(GArray) order = g_array_sized_new(false, false, sizeof(uint32_t), count);
    for (uint32_t number = 0; number < count; number++)
        g_array_append_val(order, number);
    g_array_sort_with_data(order, compare, keys);
    uint16_t *ranks = g_new(uint16_t, count);
    for (uint32_t rank = 0; rank < count; rank++)
        ranks[g_array_index(order, uint32_t, rank)] = (uint16_t)rank;
    return ranks;
}

static int compare_names(const void *a, const void *b, void *keys)
{
    return cosh_natural_compare(((char **)keys)[*(const uint32_t *)a], ((char **)keys)[*(const uint32_t *)b]);
}

uint16_t *cosh_labels_ranks(const CoshLabels *labels)
{
    return rank_numbers(labels->keys->len, compare_names, (void *)labels->keys->pdata);
}

static uint64_t relation_key(CoshRelation relation)
{
    return (uint64_t)relation.src_type << 32 | (uint64_t)relation.edge_type << 16 | relation.dst_type;
}

static guint hash_relation(const void *relation)
{
    return (guint)cosh_mix(relation_key(*(const CoshRelation *)relation));
}

static gboolean relations_equal(const void *a, const void *b)
{
    return relation_key(*(const CoshRelation *)a) == relation_key(*(const CoshRelation *)b);
}

CoshRelations *cosh_relations_new(void)
{
    CoshRelations *relations = g_new(CoshRelations, 1);
    relations->numbers = g_hash_table_new(hash_relation, relations_equal);
    relations->relations = g_ptr_array_new_with_free_func(g_free);
    return relations;
}

void cosh_relations_free(CoshRelations *relations)
{
    g_hash_table_unref(relations->numbers);
    g_ptr_array_unref(relations->relations);
    g_free(relations);
}

bool cosh_relations_number(CoshRelations *relations, CoshRelation relation, uint16_t *number, GError **error)
{
    unsigned found = GPOINTER_TO_UINT(g_hash_table_lookup(relations->numbers, &relation));
    if (!found) {
        if (relations->relations->len == COSH_MAX_RELATIONS)
            return cosh_refuse(error, "past the limit of %u relations; use fewer vertex or edge types",
                               COSH_MAX_RELATIONS);
        CoshRelation *kept = g_memdup2(&relation, sizeof relation);
        g_ptr_array_add(relations->relations, kept);
        found = relations->relations->len;
        g_hash_table_insert(relations->numbers, kept, GUINT_TO_POINTER(found));
    }
    *number = (uint16_t)(found - 1);
    return true;
}

uint32_t cosh_relations_count(const CoshRelations *relations)
{
    return relations->relations->len;
}

CoshRelation cosh_relations_get(const CoshRelations *relations, uint16_t number)
{
    return *(const CoshRelation *)relations->relations->pdata[number];
}

static int compare_keys(const void *a, const void *b, void *keys)
{
    uint64_t key_a = ((uint64_t *)keys)[*(const uint32_t *)a], key_b = ((uint64_t *)keys)[*(const uint32_t *)b];
    return (key_a > key_b) - (key_a < key_b);
}

uint16_t *cosh_relations_ranks(const CoshRelations *relations, const uint16_t *vertex_type_ranks,
                               const uint16_t *edge_type_ranks)
{
    uint32_t count = cosh_relations_count(relations);
    g_autofree uint64_t *keys = g_new(uint64_t, count);
    for (uint32_t number = 0; number < count; number++) {
        CoshRelation met = cosh_relations_get(relations, (uint16_t)number);
        keys[number] = relation_key((CoshRelation){vertex_type_ranks[met.src_type], edge_type_ranks[met.edge_type],
                                                   vertex_type_ranks[met.dst_type]});
    }
    return rank_numbers(count, compare_keys, keys);
}
