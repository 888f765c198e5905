/* A subcommand. Each lives in a file of explorer/commands and has a row in commands.def. */
#pragma once

#include "explorer/cli/options.h"

struct CoshCommand {
    const char *name;
    const char *operands;           /* as the usage line shows them */
    int min_operands, max_operands; /* INT_MAX for any number */
    const char *summary;
    const char *example;
    CoshOptionSet options; /* those it takes; any other is refused */
    bool (*run)(const CoshOptions *options, GError **error);
};

#define COMMAND(name) extern const CoshCommand cosh_command_##name;
#include "explorer/commands/commands.def"
#undef COMMAND
