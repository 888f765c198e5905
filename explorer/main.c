/* Finds the command, runs it, and turns its error into a message and an exit status. */
#include "explorer/cli/command.h"
#include "workloads/text/unknown.h"

#include <errno.h>
#include <gsl/gsl_errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

static const CoshCommand *const commands[] = {
#define COMMAND(name) &cosh_command_##name,
#include "explorer/commands/commands.def"
#undef COMMAND
};

static void print_overview(FILE *stream)
{
    fputs("Usage: cosh COMMAND [OPTION...]\n\n"
          "Which COSH accelerator should you build for your dynamic graphs and your budget?\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-11s %.*s\n", commands[i]->name, (int)strcspn(commands[i]->summary, "\n"),
                commands[i]->summary);
    fputs("\nA WORKLOAD is an edge list, a workload YAML file or a synthetic preset, such as social.\n"
          "cosh COMMAND --help gives a command's options.\n\nExample:\n  cosh estimate social --set fa_count=16\n",
          stream);
}

static bool run_command(char **arguments, GError **error)
{
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i] = commands[i]->name;
        if (strcmp(names[i], arguments[0]) == 0) {
            g_auto(CoshOptions) options = {0};
            return cosh_options_parse(&options, commands[i], arguments, error) && commands[i]->run(&options, error);
        }
    }
    return cosh_refuse_unknown(error, "command", arguments[0], names);
}

static bool run(char **arguments, GError **error)
{
    bool wants_help = g_strv_contains((const char *const[]){"help", "--help", "-h", NULL}, arguments[0]);
    if (wants_help && arguments[1])
        return run_command((char *[]){arguments[1], "--help", NULL}, error);
    if (wants_help)
        print_overview(stdout);
    else if (strcmp(arguments[0], "--version") == 0)
        puts("cosh " COSH_VERSION);
    else if (!run_command(arguments, error))
        return false;
    if (fflush(stdout) != 0 || ferror(stdout))
        return cosh_fail(error, "standard output: %s; the result is incomplete", g_strerror(errno));
    return true;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return 2;
    }
    setlocale(LC_CTYPE, "C.UTF-8"); /* numbers and dates stay in the C locale */
    signal(SIGXFSZ, SIG_IGN);       /* a file size limit is then a write error like any other */
    gsl_set_error_handler_off();
    g_autoptr(GError) error = NULL;
    if (run(argv + 1, &error))
        return 0;
    fflush(stdout);
    g_autofree char *message = g_utf8_make_valid(error->message, -1);
    fprintf(stderr, "cosh: %s\n", message);
    return g_error_matches(error, COSH_ERROR, COSH_ERROR_INPUT) ? 2 : 1;
}
