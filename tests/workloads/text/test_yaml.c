#include "tests/support/test.h"
#include "workloads/text/yaml.h"

static void check_refused(const char *text, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CoshYaml) root = cosh_yaml_load(test_write("a.yaml", text), &error);
    REQUIRE(!root);
    CHECK(g_error_matches(error, COSH_ERROR, COSH_ERROR_INPUT));
    CHECK_CONTAINS(error->message, part);
}

TEST(a_file_from_windows_keeps_its_values_and_lines)
{
    const char *text = "\xef\xbb\xbf---\r\n# note\r\nFirst: &list [1, 2]\r\n\r\nsecond: *list\r\n---\r\n";
    g_autoptr(CoshYaml) root = cosh_yaml_load(test_write("a.yaml", text), NULL);
    REQUIRE(root && cosh_yaml_find(root, "first") && cosh_yaml_find(root, "second"));
    CHECK_EQUAL(cosh_yaml_find(root, "first")->line, 3);
    CHECK_EQUAL(cosh_yaml_find(root, "second")->line, 5);
    CU_ASSERT_STRING_EQUAL(cosh_yaml_find(root, "second")->items[1]->text, "2");
}

TEST(typing_mistakes_name_the_line_and_the_remedy)
{
    check_refused("a: 1\nb:\n\tc: 2\n", "a.yaml:3: not valid YAML");
    check_refused("a: 1\nb:\n\tc: 2\n", "has a tab");
    check_refused("a: 1\nb:\u00a02\nc: 3\n", "no-break space");
    check_refused("", "a.yaml: the file is empty");
    check_refused("a: 1\nA: 2\n", "a.yaml:2: A is given twice");
    check_refused("a:1\n", "space after each colon");
    check_refused("a: 1\nb:2\nc: 3\n", "a.yaml:2:");
    check_refused("edges: *.txt\n", "in quotes");
    check_refused("a: 1\n---\nb: 2\n", "a.yaml:3: a second YAML document");
    check_refused("a: 1\nb: caf\xe9\n", "a.yaml:2:");
}

TEST(size_nesting_and_aliases_are_limited)
{
    g_autofree char *brackets = g_strnfill(500000, '[');
    check_refused(brackets, "32 levels");
    g_autofree char *comments = g_strnfill(COSH_MAX_YAML_BYTES + 1, '#');
    check_refused(comments, "1 MiB");
    check_refused("a: &a [*a]\n", "32 levels");
    g_autoptr(GString) bomb = g_string_new("a0: &a0 [x, x]\n");
    for (int i = 1; i < 30; i++)
        g_string_append_printf(bomb, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    check_refused(bomb->str, "200000 values");
}

TEST(thousands_marks_do_not_split_a_number_in_a_list)
{
    check_refused("a: 1\nb: [4,096]\n", "a.yaml:2: the comma before 096 may be a thousands mark");
    check_refused("b: [512, 8,192, 16,384]\n", "thousands mark");
    const char *lists[] = {"[64,128,256]", "[64,128, 256]", "[512,256, 128]", "[64,128,\n 256]", "['1','024']"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(CoshYaml) list = cosh_yaml_parse(lists[i], "--set", NULL);
        CHECK_THAT(list, "%s", lists[i]);
    }
}
