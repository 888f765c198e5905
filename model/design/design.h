/* One COSH accelerator and its run-time policies. */
#pragma once

#include "model/design/key.h"

#define COSH_ID_BYTES 4      /* a vertex id or an array entry */
#define COSH_VALUE_BYTES 4   /* FP32 */
#define COSH_WORD_BYTES 128  /* a word of a shared buffer */
#define COSH_ACCESS_BYTES 64 /* an HBM access */

typedef enum { COSH_FP_WS, COSH_FP_OS } CoshFpDataflow;
typedef enum { COSH_DATAFLOW_FLAG, COSH_DATAFLOW_SNAPSHOT, COSH_DATAFLOW_RACE } CoshDataflow;
typedef enum { COSH_FALLBACK_WINDOW, COSH_FALLBACK_VERTEX, COSH_FALLBACK_OFF } CoshFallbackScope;

typedef struct {
#define KEY(name, type, ...) type name;
#include "model/design/design_keys.def"
#undef KEY
} CoshDesign;

/* A key's row in cosh_design_keys. */
typedef enum {
#define KEY(name, ...) COSH_KEY_##name,
#include "model/design/design_keys.def"
#undef KEY
    COSH_DESIGN_KEY_COUNT
} CoshDesignKeyId;

/* A set of design keys, such as COSH_KEY_BIT(fa_count) | COSH_KEY_BIT(pa_macs). */
typedef uint64_t CoshKeyMask;
#define COSH_KEY_BIT(name) (UINT64_C(1) << COSH_KEY_##name)

extern const CoshKeyTable cosh_design_keys;

CoshDesign cosh_design_default(void);

static inline bool cosh_is_design_key(const CoshKey *key)
{
    return key->role == COSH_ROLE_HARDWARE || key->role == COSH_ROLE_POLICY;
}

static inline int64_t cosh_design_fp_rows(const CoshDesign *design)
{
    return design->fp_macs / design->fp_cols;
}

/* split_degree, with `auto` resolved. */
static inline int64_t cosh_design_split_degree(const CoshDesign *design)
{
    return design->split_degree ? design->split_degree : design->gall_array_bytes / COSH_ID_BYTES;
}
