/* A page in headless Chromium, driven through the DevTools protocol as a user would drive it. */
#pragma once

#include "explorer/output/print.h"

typedef struct TestBrowser TestBrowser;

/* Opens a local file in a window of this width. Without Chromium on PATH, skips the test and gives NULL. */
TestBrowser *test_browser_open(const char *path, int width);
void test_browser_free(TestBrowser *browser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestBrowser, test_browser_free)

/* The value of a JavaScript expression, as a number; true is 1. */
double test_browser_number(TestBrowser *browser, const char *expression);

/* Scrolls to the first element that matches, and moves the mouse to its middle. */
void test_browser_hover(TestBrowser *browser, const char *selector);
void test_browser_click(TestBrowser *browser, const char *selector);

/* Replaces the text of the field that has the focus. */
void test_browser_type(TestBrowser *browser, const char *text);

/* Every console message, exception, dialog and request for anything but the page itself so far, a line each. */
const char *test_browser_complaints(TestBrowser *browser);
