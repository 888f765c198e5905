#include "explorer/cli/options.h"

#include "explorer/cli/command.h"
#include "explorer/cli/setup.h"
#include "workloads/text/value.h"

#include <omp.h>

/* Values are taken as file names, which GLib passes on byte for byte whatever the locale. */
#define ARG_LIST G_OPTION_ARG_FILENAME_ARRAY
#define ARG_TEXT G_OPTION_ARG_FILENAME
#define ARG_FLAG G_OPTION_ARG_NONE

static const char *const formats[] = {"text", "json", "csv", NULL};
static const CoshKey format_key = {.name = "--format", .kind = COSH_KIND_CHOICE, .choices = formats};
static const CoshKey threads_key = {.name = "--threads", .kind = COSH_KIND_COUNT, .min = 1, .max = 1024, .unit = ""};
static const CoshKey runs_key = {.name = "--runs", .kind = COSH_KIND_COUNT, .min = 1, .max = 1000000, .unit = ""};
static const CoshKey seed_key = {.name = "--seed", .kind = COSH_KIND_COUNT, .max = 1e15, .unit = ""};

static bool parse_if_given(const CoshKey *key, const char *text, double *value, GError **error)
{
    return !text || cosh_value_parse(key, text, value, error);
}

static bool parse_numbers(CoshOptions *options, GError **error)
{
    double format = COSH_FORMAT_TEXT, threads = omp_get_max_threads(), runs = 0, seed = 1;
    if (!parse_if_given(&format_key, options->format_name, &format, error) ||
        !parse_if_given(&threads_key, options->threads_text, &threads, error) ||
        !parse_if_given(&runs_key, options->runs_text, &runs, error) ||
        !parse_if_given(&seed_key, options->seed_text, &seed, error))
        return false;
    options->format = (CoshFormat)format;
    options->threads = (int)threads;
    options->runs = (int64_t)runs;
    options->seed = (uint64_t)seed;
    omp_set_num_threads(options->threads);
    return true;
}

static bool refuse_usage(const CoshCommand *command, const char *cause, GError **error)
{
    return cosh_refuse(error, "%s; usage: cosh %s%s%s (see cosh %s --help)", cause, command->name,
                       *command->operands ? " " : "", command->operands, command->name);
}

/* A key given without --set, as in fa_count=4 or --fa_count 4, is the commonest slip. */
static bool refuse_words(const CoshCommand *command, char *const *words, const char *cause, GError **error)
{
    for (; command->options & COSH_TAKES(SET) && *words; words++) {
        const char *word = *words + strspn(*words, "-");
        g_autofree char *name = g_strdelimit(g_strndup(word, strcspn(word, "=")), "-", '_');
        const CoshKey *key = strstr(cause, *words) ? cosh_find_key(name, NULL) : NULL;
        if (key)
            return cosh_refuse(error, "%s; write --set %s=VALUE, with a --set for each key", cause, key->name);
    }
    return refuse_usage(command, cause, error);
}

/* GLib keeps the last value of a repeated option, so a file that the user named would go unread. */
static bool refuse_repeated_files(char *const *words, GError **error)
{
    static const char *const names[] = {"--design", "--technology", "--calibration", "--points", "--measurements"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        size_t count = 0, length = strlen(names[i]);
        for (char *const *word = words; *word; word++)
            count += strcspn(*word, "=") == length && g_str_has_prefix(*word, names[i]);
        if (count > 1)
            return cosh_refuse(error, "%s is given twice and takes one file; keep one, or merge them", names[i]);
    }
    return true;
}

bool cosh_options_parse(CoshOptions *options, const CoshCommand *command, char **arguments, GError **error)
{
    const GOptionEntry all[] = {
#define OPTION(id, field, kind, name, letter, placeholder, help)                                                       \
    {name, letter, G_OPTION_FLAG_NONE, ARG_##kind, &options->field, help, placeholder},
#include "explorer/cli/options.def"
#undef OPTION
    };
    GOptionEntry entries[COSH_OPTION_COUNT + 2] = {
        {G_OPTION_REMAINING, 0, G_OPTION_FLAG_NONE, ARG_LIST, &options->operands, NULL, NULL}};
    for (unsigned id = 0, count = 1; id < COSH_OPTION_COUNT; id++)
        if (command->options >> id & 1)
            entries[count++] = all[id];

    g_autofree char *program = g_strconcat("cosh ", command->name, NULL);
    g_autofree char *example = g_strdup_printf("Example:\n  %s\n", command->example);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    g_option_context_add_main_entries(context, entries, NULL);

    g_auto(GStrv) words = g_strdupv(arguments);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &words, &cause))
        return refuse_words(command, arguments, cause->message, error);
    if (!options->operands)
        options->operands = g_new0(char *, 1);
    options->operand_count = g_strv_length(options->operands);
    if (options->operand_count < (size_t)command->min_operands)
        return refuse_usage(command, "an argument is missing", error);
    if (options->operand_count > (size_t)command->max_operands) {
        g_autofree char *extra =
            g_strdup_printf("unexpected argument \"%s\"", options->operands[command->max_operands]);
        return refuse_words(command, options->operands + command->max_operands, extra, error);
    }
    return refuse_repeated_files(arguments, error) && parse_numbers(options, error);
}

#define FREE_LIST(value) g_strfreev(value);
#define FREE_TEXT(value) g_free(value);
#define FREE_FLAG(value)

void cosh_options_clear(CoshOptions *options)
{
#define OPTION(id, field, kind, ...) FREE_##kind(options->field)
#include "explorer/cli/options.def"
#undef OPTION
    g_strfreev(options->operands);
}
