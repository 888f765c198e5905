#include "tests/support/run.h"

#include <sys/wait.h>

G_GNUC_PRINTF(1, 0) static TestRun *run_line(const char *format, va_list arguments)
{
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    g_autofree char *folder = g_path_get_dirname(COSH_PROGRAM);
    g_autofree char *path = g_strconcat(folder, ":", g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    char *argv[] = {"/bin/sh", "-c", line, NULL};
    TestRun *run = g_new0(TestRun, 1);
    int status = 0;
    REQUIRE(g_spawn_sync(NULL, argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &run->out, &run->err, &status, NULL));
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return run;
}

TestRun *test_run(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    TestRun *run = run_line(format, arguments);
    va_end(arguments);
    return run;
}

void test_run_free(TestRun *run)
{
    g_free(run->out);
    g_free(run->err);
    g_free(run);
}

void test_succeed(const char *line)
{
    g_autoptr(TestRun) run = test_run("%s", line);
    CHECK_THAT(run->status == 0, "%s: %s", line, run->err);
}

json_t *test_run_json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(TestRun) run = run_line(format, arguments);
    va_end(arguments);
    json_t *value = json_loads(run->out, 0, NULL);
    if (!CHECK_THAT(run->status == 0 && value, "%s: status %d: %s", format, run->status, run->err))
        test_abandon();
    return value;
}

static json_t *field_at(json_t *record, const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, ".", -1);
    for (char **name = names; *name; name++)
        record = json_object_get(record, *name);
    return record;
}

double test_number(json_t *record, const char *path)
{
    json_t *field = field_at(record, path);
    if (!CHECK_THAT(json_is_number(field), "no number at %s", path))
        test_abandon();
    return json_number_value(field);
}

const char *test_text(json_t *record, const char *path)
{
    json_t *field = field_at(record, path);
    if (!CHECK_THAT(json_is_string(field), "no text at %s", path))
        test_abandon();
    return json_string_value(field);
}

void test_refused(TestRun *run, const char *part, const char *file, unsigned line)
{
    test_check(run->status == 2, file, line, "status %d, not 2: %s", run->status, run->err);
    test_contains(run->err, part, file, line);
    test_run_free(run);
}

json_t *test_row(json_t *rows, const char *field, const char *text)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (g_str_equal(test_text(json_array_get(rows, i), field), text))
            return json_array_get(rows, i);
    CHECK_THAT(false, "no row has %s %s", field, text);
    test_abandon();
}
