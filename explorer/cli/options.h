/* A parsed command line. */
#pragma once

#include "model/error.h"

#include <stdint.h>

typedef struct CoshCommand CoshCommand;

typedef enum { COSH_FORMAT_TEXT, COSH_FORMAT_JSON, COSH_FORMAT_CSV } CoshFormat;

typedef enum {
#define OPTION(id, ...) COSH_OPTION_##id,
#include "explorer/cli/options.def"
#undef OPTION
    COSH_OPTION_COUNT
} CoshOptionId;

/* Such as COSH_TAKES(SET) | COSH_TAKES(FORMAT). */
typedef uint32_t CoshOptionSet;
#define COSH_TAKES(id) (UINT32_C(1) << COSH_OPTION_##id)

typedef char **CoshOptionLIST;
typedef char *CoshOptionTEXT;
typedef gboolean CoshOptionFLAG;

/* An option that was not given is NULL or false. */
typedef struct {
#define OPTION(id, field, kind, ...) CoshOption##kind field;
#include "explorer/cli/options.def"
#undef OPTION
    char **operands; /* NULL-terminated */
    size_t operand_count;
    CoshFormat format; /* text unless given */
    int threads;       /* all cores unless given; OpenMP is already set to it */
    int64_t runs;      /* 0 unless given */
    uint64_t seed;     /* 1 unless given */
} CoshOptions;

/* Parses the arguments after the command's name, which is arguments[0]. For --help, prints and exits. */
bool cosh_options_parse(CoshOptions *options, const CoshCommand *command, char **arguments, GError **error);
void cosh_options_clear(CoshOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CoshOptions, cosh_options_clear)
