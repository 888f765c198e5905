/* YAML files as a plain tree that remembers lines. Size and nesting are limited and repeated keys are refused. */
#pragma once

#include "model/design/key.h"
#include "model/error.h"

#define COSH_MAX_YAML_BYTES (1 << 20)
#define COSH_MAX_YAML_DEPTH 32
#define COSH_MAX_YAML_ANCHORS 1000
#define COSH_MAX_YAML_NODES 200000 /* with aliases expanded */

typedef enum { COSH_YAML_SCALAR, COSH_YAML_LIST, COSH_YAML_MAP } CoshYamlKind;

typedef struct CoshYaml CoshYaml;
struct CoshYaml {
    CoshYamlKind kind;
    const char *origin; /* the file's path, or the option that gave the text; lives until the program ends */
    size_t line;        /* from 1; 0 when the origin is not a file */
    char *key;          /* this node's key in its map, or NULL */
    char *text;         /* a scalar's value, or NULL */
    size_t count;       /* of a list's or a map's items */
    CoshYaml **items;
};

/* A file's top level, which must be a map. A file of only comments is an empty map; one of no bytes is refused. */
CoshYaml *cosh_yaml_load(const char *path, GError **error);

/* Any YAML value in memory, such as a compiled-in file or the "[src, dst]" of a --set. */
CoshYaml *cosh_yaml_parse(const char *text, const char *origin, GError **error);

/* A scalar that no parser has touched, such as the value of a --set. */
CoshYaml *cosh_yaml_scalar_new(const char *key, const char *text, const char *origin);

void cosh_yaml_free(CoshYaml *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CoshYaml, cosh_yaml_free)

/* A map's item, whatever the key's letter case, or NULL. */
const CoshYaml *cosh_yaml_find(const CoshYaml *map, const char *key);

/* Refuses a node of another kind, or a map with a key outside the NULL-terminated `known`. */
bool cosh_yaml_expect(const CoshYaml *node, CoshYamlKind kind, GError **error);
bool cosh_yaml_expect_keys(const CoshYaml *map, const char *const *known, GError **error);

/* A scalar as a value of `key`, as cosh_value_parse reads it. */
bool cosh_yaml_value(const CoshYaml *node, const CoshKey *key, double *value, GError **error);

/* Both put the node's "FILE:LINE: " before the message and return false. */
bool cosh_yaml_refuse(const CoshYaml *node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool cosh_yaml_locate(const CoshYaml *node, GError **error);

/* A path written in the node, resolved against the folder of the node's file, or for ~/ the home folder. */
char *cosh_yaml_path(const CoshYaml *node);
