/* Designs and results as JSON objects with their fields at the top level. */
#pragma once

#include "explorer/output/print.h"
#include "model/design/design.h"
#include "model/design/result.h"

json_t *cosh_key_to_json(const CoshKey *key, double value);

/* Every key of the table but those of text. */
void cosh_record_add_keys(json_t *record, CoshKeyTable table, const void *values);

/* `detailed` adds units, stage_cycles, events and check. */
void cosh_record_add_result(json_t *record, const CoshResult *result, bool detailed);

/* " --set key=value" for each key that is not at its default. */
char *cosh_design_as_options(const CoshDesign *design);

/* Appends a blank and the text as one word of a shell command: quoted only if it needs to be. */
void cosh_shell_append_word(GString *command, const char *text);

/* Appends an option such as "--technology" with its value, or nothing if that is NULL. */
void cosh_shell_append_option(GString *command, const char *option, const char *value);
