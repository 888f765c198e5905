#include "explorer/sweep/folder/state.h"
#include "tests/support/sweeps.h"

typedef struct {
    CoshSweep *sweep;
    GString *checkpoint;
} Saved;

static Saved run_and_save(const char *method)
{
    json_decref(test_sweep("axes: {fa_count: {from: 1, to: 9}, pa_macs: {from: 8, to: 64, step: 8}}\n%s", method));
    g_autoptr(GMappedFile) file = g_mapped_file_new("out/checkpoint", FALSE, NULL);
    REQUIRE(file);
    return (Saved){cosh_sweep_read("sweep.yaml", &(CoshOptions){0}, NULL),
                   g_string_new_len(g_mapped_file_get_contents(file), (gssize)g_mapped_file_get_length(file))};
}

static void saved_clear(Saved *saved)
{
    cosh_sweep_free(saved->sweep);
    g_string_free(saved->checkpoint, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Saved, saved_clear)

TEST(a_restored_state_saves_the_same_bytes)
{
    static const char *const methods[] = {"verify: 2", "search: evolve\nbudget: 40\nengine: simulator"};
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_auto(Saved) saved = run_and_save(methods[i]);
        g_autofree char *identity = cosh_checkpoint_identity(saved.checkpoint);
        CoshState state;
        REQUIRE(identity && cosh_state_init(&state, saved.sweep, NULL) && cosh_state_restore(&state, saved.checkpoint));
        CHECK_EQUAL(state.tally->counts.evaluated, i ? 40 : 72);
        g_autoptr(GString) again = cosh_state_checkpoint(&state, identity);
        CHECK(g_string_equal(again, saved.checkpoint));
        cosh_state_clear(&state);
    }
}

TEST(any_changed_or_missing_byte_is_noticed)
{
    g_auto(Saved) saved = run_and_save("verify: 1");
    size_t accepted = 0;
    for (size_t i = saved.checkpoint->len; i-- > 0;) {
        g_autoptr(GString) changed = g_string_new_len(saved.checkpoint->str, (gssize)saved.checkpoint->len);
        changed->str[i] ^= 4;
        g_autofree char *of_changed = cosh_checkpoint_identity(changed);
        g_autofree char *of_cut = cosh_checkpoint_identity(g_string_truncate(changed, i));
        accepted += of_changed || of_cut;
    }
    CHECK_EQUAL(accepted, 0);
}

TEST(the_state_of_a_larger_sweep_does_not_fit)
{
    g_auto(Saved) large = run_and_save("verify: 0"), small = run_and_save("search: random\nbudget: 10\nverify: 0");
    CoshState state;
    REQUIRE(cosh_state_init(&state, small.sweep, NULL));
    CHECK(!cosh_state_restore(&state, large.checkpoint));
    cosh_state_clear(&state);
}
