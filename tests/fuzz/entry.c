/* libFuzzer's entry, for the target that COSH_FUZZ_TARGET names. */
#include "tests/fuzz/targets.h"

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    /* Setting an error twice, or a NULL where GLib wants none, is a finding too. */
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    for (size_t i = 0; i < fuzz_target_count; i++) {
        if (g_strcmp0(g_getenv("COSH_FUZZ_TARGET"), fuzz_targets[i].name) == 0) {
            fuzz_targets[i].run((const char *)bytes, length);
            return 0;
        }
    }
    g_error("COSH_FUZZ_TARGET must name a folder of tests/fuzz/corpus");
}
