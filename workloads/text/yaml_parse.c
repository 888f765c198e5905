/* From YAML text to the tree of yaml.h. */
#include "workloads/text/yaml.h"

#include <errno.h>
#include <stdio.h>
#include <yaml.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_document_t, yaml_document_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

typedef struct {
    const char *text, *origin;
    size_t length;
    bool is_file;
    yaml_document_t *document;
    size_t nodes, text_bytes; /* so far, since aliases can multiply both */
} Source;

static CoshYaml place_at(const Source *source, size_t line_from_0)
{
    return (CoshYaml){.origin = source->origin, .line = source->is_file ? line_from_0 + 1 : 0};
}

static bool line_has(const Source *source, size_t line_from_0, const char *part)
{
    g_autofree char *text = g_strndup(source->text, source->length);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    return line_from_0 < g_strv_length(lines) && strstr(lines[line_from_0], part);
}

static bool refuse_syntax(const Source *source, const yaml_parser_t *parser, GError **error)
{
    size_t line = parser->problem_mark.line;
    const char *remedy = "write each setting as \"key: value\", indent with spaces, and close brackets and quotes";
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < MIN(parser->problem_offset, source->length); i++)
            line += source->text[i] == '\n';
        remedy = "save the file as UTF-8 text";
    } else if (parser->context && strstr(parser->context, "alias")) {
        remedy = "put a value that starts with * in quotes";
    } else if (parser->context && strstr(parser->context, "simple key")) {
        line = parser->context_mark.line;
    }
    if (line_has(source, line, "\t"))
        remedy = "this line has a tab: indent with spaces";
    else if (line_has(source, line, "\u00a0"))
        remedy = "this line has a no-break space: type a plain one";
    CoshYaml place = place_at(source, line);
    return cosh_yaml_refuse(&place, error, "not valid YAML (%s); %s", parser->problem ? parser->problem : "no memory",
                            remedy);
}

static void start_parser(yaml_parser_t *parser, const Source *source)
{
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)source->text, source->length);
}

static bool refuse_size(const CoshYaml *place, GError **error)
{
    return cosh_yaml_refuse(place, error, "past the limit of %d levels, %d values or %d anchors; simplify the file",
                            COSH_MAX_YAML_DEPTH, COSH_MAX_YAML_NODES, COSH_MAX_YAML_ANCHORS);
}

/* libyaml's loader takes quadratic time on deep nesting and on many anchors, so this pass goes first. */
static bool check_shape(const Source *source, GError **error)
{
    g_auto(yaml_parser_t) parser;
    start_parser(&parser, source);
    int depth = 0, documents = 0, anchors = 0;
    for (;;) {
        g_auto(yaml_event_t) event = {0};
        if (!yaml_parser_parse(&parser, &event))
            return refuse_syntax(source, &parser, error);
        if (event.type == YAML_STREAM_END_EVENT)
            return true;
        bool opens = event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        bool is_scalar = event.type == YAML_SCALAR_EVENT;
        documents += depth == 0 && (opens || (is_scalar && event.data.scalar.length));
        anchors += (opens || is_scalar) && event.data.scalar.anchor; /* the first member of all three events */
        depth += opens - (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT);
        CoshYaml place = place_at(source, event.start_mark.line);
        if (depth > COSH_MAX_YAML_DEPTH || anchors > COSH_MAX_YAML_ANCHORS)
            return refuse_size(&place, error);
        if (documents > 1)
            return cosh_yaml_refuse(&place, error, "a second YAML document starts here; remove the --- above it");
    }
}

static CoshYaml *convert(Source *source, const yaml_node_t *from, int depth, GError **error);

/* The value of up to three plain digits, or -1. */
static int digit_group(const yaml_node_t *node)
{
    if (node->type != YAML_SCALAR_NODE || node->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return -1;
    guint64 value = 0;
    const char *text = (const char *)node->data.scalar.value;
    return strlen(text) <= 3 && g_ascii_string_to_unsigned(text, 10, 0, 999, &value, NULL) ? (int)value : -1;
}

/* YAML reads [1,024] as two numbers and [8,192, 16,384] as four. A leading zero gives that away, and so do values
 * that rise at a bare comma and fall at one with a blank. */
static bool check_thousands(const Source *source, const yaml_node_t *list, GError **error)
{
    const yaml_node_t *suspect = NULL;
    bool telling = false;
    const yaml_node_item_t *ids = list->data.sequence.items.start;
    for (ptrdiff_t i = 1; i < list->data.sequence.items.top - ids; i++) {
        const yaml_node_t *left = yaml_document_get_node(source->document, ids[i - 1]);
        const yaml_node_t *right = yaml_document_get_node(source->document, ids[i]);
        int before = digit_group(left), after = digit_group(right);
        if (before < 0 || after < 0)
            continue;
        bool bare = right->start_mark.index == left->end_mark.index + 1;
        bool grouped = bare && right->data.scalar.length == 3, leading_zero = grouped && after < 100;
        if (leading_zero || (grouped && after > before))
            suspect = right;
        telling |= leading_zero || (!bare && after < before);
    }
    if (!suspect || !telling)
        return true;
    CoshYaml place = place_at(source, suspect->start_mark.line);
    return cosh_yaml_refuse(&place, error,
                            "the comma before %s may be a thousands mark; remove it, or put a space after it",
                            (const char *)suspect->data.scalar.value);
}

static bool convert_list(Source *source, const yaml_node_t *from, int depth, CoshYaml *list, GError **error)
{
    list->kind = COSH_YAML_LIST;
    list->items = g_new(CoshYaml *, (size_t)(from->data.sequence.items.top - from->data.sequence.items.start));
    for (const yaml_node_item_t *id = from->data.sequence.items.start; id < from->data.sequence.items.top; id++) {
        CoshYaml *item = convert(source, yaml_document_get_node(source->document, *id), depth + 1, error);
        if (!item)
            return false;
        list->items[list->count++] = item;
    }
    return true;
}

static bool convert_map(Source *source, const yaml_node_t *from, int depth, CoshYaml *map, GError **error)
{
    map->kind = COSH_YAML_MAP;
    map->items = g_new(CoshYaml *, (size_t)(from->data.mapping.pairs.top - from->data.mapping.pairs.start));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const yaml_node_pair_t *pair = from->data.mapping.pairs.start; pair < from->data.mapping.pairs.top; pair++) {
        g_autoptr(CoshYaml) key =
            convert(source, yaml_document_get_node(source->document, pair->key), depth + 1, error);
        if (!key || !cosh_yaml_expect(key, COSH_YAML_SCALAR, error))
            return false;
        if (!g_hash_table_add(seen, g_ascii_strdown(key->text, -1)))
            return cosh_yaml_refuse(key, error, "%.60s is given twice; keep one", key->text);
        CoshYaml *item = convert(source, yaml_document_get_node(source->document, pair->value), depth + 1, error);
        if (!item)
            return false;
        item->key = g_steal_pointer(&key->text);
        item->line = key->line;
        map->items[map->count++] = item;
    }
    return true;
}

static CoshYaml *convert(Source *source, const yaml_node_t *from, int depth, GError **error)
{
    g_autoptr(CoshYaml) node = g_new(CoshYaml, 1);
    *node = place_at(source, from->start_mark.line);
    source->text_bytes += from->type == YAML_SCALAR_NODE ? from->data.scalar.length : 0;
    bool converted = true;
    if (depth > COSH_MAX_YAML_DEPTH || ++source->nodes > COSH_MAX_YAML_NODES ||
        source->text_bytes > (size_t)16 * COSH_MAX_YAML_BYTES)
        converted = refuse_size(node, error);
    else if (from->type == YAML_SEQUENCE_NODE)
        converted = check_thousands(source, from, error) && convert_list(source, from, depth, node, error);
    else if (from->type == YAML_MAPPING_NODE)
        converted = convert_map(source, from, depth, node, error);
    else
        node->text = g_strdup((const char *)from->data.scalar.value);
    return converted ? g_steal_pointer(&node) : NULL;
}

static CoshYaml *parse(Source source, GError **error)
{
    if (source.length > COSH_MAX_YAML_BYTES) {
        cosh_refuse(error, "%s: larger than the limit of 1 MiB for YAML; is it the right file?", source.origin);
        return NULL;
    }
    if (!check_shape(&source, error))
        return NULL;
    g_auto(yaml_parser_t) parser;
    start_parser(&parser, &source);
    for (;;) {
        g_auto(yaml_document_t) document = {0};
        if (!yaml_parser_load(&parser, &document)) {
            refuse_syntax(&source, &parser, error);
            return NULL;
        }
        const yaml_node_t *root = yaml_document_get_root_node(&document);
        if (!root)
            break;
        source.document = &document;
        if (root->type != YAML_SCALAR_NODE || root->data.scalar.length)
            return convert(&source, root, 0, error);
    }
    CoshYaml *empty = g_new(CoshYaml, 1);
    *empty = place_at(&source, 0);
    empty->kind = COSH_YAML_MAP;
    return empty;
}

CoshYaml *cosh_yaml_parse(const char *text, const char *origin, GError **error)
{
    return parse((Source){.text = text, .length = strlen(text), .origin = g_intern_string(origin)}, error);
}

CoshYaml *cosh_yaml_load(const char *path, GError **error)
{
    g_autofree char *text = g_malloc(COSH_MAX_YAML_BYTES + 1);
    FILE *file = fopen(path, "rb");
    size_t length = file ? fread(text, 1, COSH_MAX_YAML_BYTES + 1, file) : 0;
    int cause = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (cause || !length) {
        cosh_refuse(error, "%s: %s; check the path", path, cause ? g_strerror(cause) : "the file is empty");
        return NULL;
    }
    Source source = {.text = text, .length = length, .origin = g_intern_string(path), .is_file = true};
    g_autoptr(CoshYaml) root = parse(source, error);
    return root && cosh_yaml_expect(root, COSH_YAML_MAP, error) ? g_steal_pointer(&root) : NULL;
}
