#include "tests/support/browser.h"

#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

struct TestBrowser {
    GPid process;
    FILE *to, *from;
    int last_id;
    char *url, *session;
    bool loaded;
    GString *complaints;
};

static void note_event(TestBrowser *browser, json_t *event)
{
    static const char *const complaints[] = {"Runtime.consoleAPICalled", "Runtime.exceptionThrown", "Log.entryAdded",
                                             "Page.javascriptDialogOpening", NULL};
    const char *method = json_string_value(json_object_get(event, "method"));
    if (!method)
        return;
    const char *url =
        json_string_value(json_object_get(json_object_get(json_object_get(event, "params"), "request"), "url"));
    browser->loaded |= g_str_equal(method, "Page.loadEventFired");
    if (g_strv_contains(complaints, method) ||
        (url && !g_str_equal(url, browser->url) && !g_str_has_prefix(url, "data:"))) {
        g_autofree char *text = json_dumps(event, JSON_COMPACT);
        g_string_append_printf(browser->complaints, "%s\n", text);
    }
}

/* Messages are JSON texts, each ended by a NUL. */
static json_t *receive(TestBrowser *browser)
{
    g_autofree char *text = NULL;
    size_t capacity = 0;
    REQUIRE(getdelim(&text, &capacity, '\0', browser->from) > 0);
    json_t *message = json_loads(text, 0, NULL);
    note_event(browser, message);
    return message;
}

/* Takes `parameters`, and gives the result. */
static json_t *call(TestBrowser *browser, const char *method, json_t *parameters)
{
    g_autoptr(json_t) request = json_pack("{si ss so* ss*}", "id", ++browser->last_id, "method", method, "params",
                                          parameters, "sessionId", browser->session);
    json_dumpf(request, browser->to, JSON_COMPACT);
    fputc('\0', browser->to);
    fflush(browser->to);
    for (;;) {
        g_autoptr(json_t) message = receive(browser);
        if (json_integer_value(json_object_get(message, "id")) != browser->last_id)
            continue;
        CHECK_THAT(json_object_get(message, "result"), "%s failed", method);
        return json_incref(json_object_get(message, "result"));
    }
}

static void tell(TestBrowser *browser, const char *method, json_t *parameters)
{
    json_decref(call(browser, method, parameters));
}

/* The protocol runs over descriptors 3 and 4. Chromium cannot use its sandbox as root. */
static void launch(TestBrowser *browser, const char *program)
{
    g_autofree char *script =
        g_strconcat("exec timeout 300 \"$0\" --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
                    "--disable-background-networking --disable-component-update --user-data-dir=profile "
                    "--remote-debugging-pipe ",
                    geteuid() == 0 ? "--no-sandbox " : "", "3<&0 4>&1 </dev/null >chromium.log 2>&1", NULL);
    const char *arguments[] = {"/bin/sh", "-c", script, program, NULL};
    int to = -1, from = -1;
    REQUIRE(g_spawn_async_with_pipes(NULL, (char **)arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                     &browser->process, &to, &from, NULL, NULL));
    browser->to = fdopen(to, "w");
    browser->from = fdopen(from, "r");
}

TestBrowser *test_browser_open(const char *path, int width)
{
    g_autofree char *program = g_find_program_in_path("chromium");
    if (!program) {
        test_skip("chromium is not on PATH");
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    TestBrowser *browser = g_new0(TestBrowser, 1);
    browser->url = g_filename_to_uri(absolute, NULL, NULL);
    browser->complaints = g_string_new(NULL);
    launch(browser, program);

    g_autoptr(json_t) target = call(browser, "Target.createTarget", json_pack("{ss}", "url", "about:blank"));
    g_autoptr(json_t) session =
        call(browser, "Target.attachToTarget",
             json_pack("{sO sb}", "targetId", json_object_get(target, "targetId"), "flatten", true));
    browser->session = g_strdup(json_string_value(json_object_get(session, "sessionId")));
    for (const char *const *domain =
             (const char *[]){"Page.enable", "Runtime.enable", "Log.enable", "Network.enable", NULL};
         *domain; domain++)
        tell(browser, *domain, NULL);
    tell(browser, "Emulation.setDeviceMetricsOverride",
         json_pack("{si si si sb}", "width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    browser->loaded = false;
    tell(browser, "Page.navigate", json_pack("{ss}", "url", browser->url));
    while (!browser->loaded)
        json_decref(receive(browser));
    return browser;
}

/* Chromium ends when its pipe closes. */
void test_browser_free(TestBrowser *browser)
{
    fclose(browser->to);
    fclose(browser->from);
    waitpid(browser->process, NULL, 0);
    g_string_free(browser->complaints, TRUE);
    g_free(browser->session);
    g_free(browser->url);
    g_free(browser);
}

double test_browser_number(TestBrowser *browser, const char *expression)
{
    g_autofree char *number = g_strdup_printf("Number(%s)", expression);
    g_autoptr(json_t) reply = call(browser, "Runtime.evaluate", json_pack("{ss}", "expression", number));
    json_t *value = json_object_get(json_object_get(reply, "result"), "value");
    CHECK_THAT(json_is_number(value), "%s has no value", expression);
    return json_number_value(value);
}

static void use_mouse(TestBrowser *browser, const char *selector, const char *const *events)
{
    g_autofree char *left = g_strdup_printf(
        "(e => (e.scrollIntoView({block: 'center', inline: 'center'}), box = e.getBoundingClientRect(), "
        "box.x + box.width / 2))(document.querySelector('%s'))",
        selector);
    double x = test_browser_number(browser, left), y = test_browser_number(browser, "box.y + box.height / 2");
    for (const char *const *event = events; *event; event++)
        tell(browser, "Input.dispatchMouseEvent",
             json_pack("{ss sf sf ss si}", "type", *event, "x", x, "y", y, "button", event == events ? "none" : "left",
                       "clickCount", 1));
}

void test_browser_hover(TestBrowser *browser, const char *selector)
{
    use_mouse(browser, selector, (const char *[]){"mouseMoved", NULL});
}

void test_browser_click(TestBrowser *browser, const char *selector)
{
    use_mouse(browser, selector, (const char *[]){"mouseMoved", "mousePressed", "mouseReleased", NULL});
}

void test_browser_type(TestBrowser *browser, const char *text)
{
    test_browser_number(browser, "(document.activeElement.select(), 0)");
    tell(browser, "Input.insertText", json_pack("{ss}", "text", text));
}

const char *test_browser_complaints(TestBrowser *browser)
{
    test_browser_number(browser, "0"); /* events that are under way arrive before the reply */
    return browser->complaints->str;
}
