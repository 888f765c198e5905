/* The manual is run: each page's `sh` blocks in order, after its blocks marked file=NAME have been written. */
#include "tests/support/run.h"

#include <glob.h>

static void for_each_page(void (*check)(const char *path, const char *text))
{
    glob_t pages;
    glob(test_source_path("*.md"), 0, NULL, &pages);
    glob(test_source_path("*/*.md"), GLOB_APPEND, NULL, &pages);
    CHECK(pages.gl_pathc > 10);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        g_autofree char *text = test_read(pages.gl_pathv[i]);
        check(pages.gl_pathv[i], text);
    }
    globfree(&pages);
}

static void run_commands(const char *path, const char *text)
{
    g_autoptr(GRegex) fence =
        g_regex_new("^```(sh|\\w+ file=(\\S+))\n(.*?)^```$", G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GString) script = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(fence, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *file = g_match_info_fetch(match, 2), *body = g_match_info_fetch(match, 3);
        if (*file)
            g_string_append_printf(script, "cat > %s <<'END_OF_BLOCK'\n%sEND_OF_BLOCK\n", file, body);
        else
            g_string_append(script, body);
    }
    g_autoptr(TestRun) run = test_run("set -e; cd \"$(mktemp -d page-XXXXXX)\"; cp -r '%s' sweeps\n%s",
                                      test_source_path("sweeps"), script->str);
    CHECK_THAT(run->status == 0, "%s: status %d: %s", path, run->status, run->err);
}

TEST(every_documented_command_runs)
{
    for_each_page(run_commands);
}

static void follow_links(const char *path, const char *text)
{
    g_autoptr(GRegex) link = g_regex_new("\\]\\(([^):#]+)[)#]", 0, 0, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(link, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *relative = g_match_info_fetch(match, 1), *target = g_build_filename(folder, relative, NULL);
        CHECK_THAT(g_file_test(target, G_FILE_TEST_EXISTS), "%s links to %s, which is not there", path, relative);
    }
}

TEST(every_link_leads_to_a_file)
{
    for_each_page(follow_links);
}

TEST(the_reference_page_is_up_to_date)
{
    g_autoptr(TestRun) run = test_run("cosh params --markdown | diff - '%s'", test_source_path("docs/reference.md"));
    CHECK_THAT(run->status == 0, "run: cosh params --markdown > docs/reference.md\n%s", run->out);
}
