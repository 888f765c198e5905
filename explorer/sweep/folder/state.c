#include "explorer/sweep/folder/state.h"

#include <math.h>
#include <zlib.h>

typedef enum { SEARCH, TALLY, HISTORY, SIMULATED, VERIFIED, SECTION_COUNT } Section;

/* The sections follow, each padded to whole doubles, in the machine's own byte order. */
typedef struct {
    char magic[8];
    uint64_t crc; /* of all that follows it */
    uint64_t version;
    char identity[64];
    CoshCursor cursor;
    uint64_t section_bytes[SECTION_COUNT];
} Header;

static const char magic[8] = {'c', 'o', 's', 'h', 'c', 'k', 'p', 't'};

bool cosh_state_init(CoshState *state, const CoshSweep *sweep, GError **error)
{
    *state = (CoshState){
        .search = cosh_search_new(&sweep->space, sweep->search, sweep->point_count, sweep->seed, error),
        .tally = cosh_tally_new(sweep),
        .history = g_array_new(FALSE, FALSE, (guint)((sweep->objective_count + 1) * sizeof(double))),
        .simulated = g_array_new(FALSE, FALSE, sizeof(CoshBrief)),
        .verified = g_array_new(FALSE, FALSE, sizeof(CoshBrief)),
    };
    return state->search != NULL;
}

void cosh_state_clear(CoshState *state)
{
    g_clear_pointer(&state->search, cosh_search_free);
    g_clear_pointer(&state->tally, cosh_tally_free);
    g_clear_pointer(&state->history, g_array_unref);
    g_clear_pointer(&state->simulated, g_array_unref);
    g_clear_pointer(&state->verified, g_array_unref);
}

static GArray *array_of(const CoshState *state, Section section)
{
    return section == HISTORY ? state->history : section == SIMULATED ? state->simulated : state->verified;
}

static size_t padding(uint64_t bytes)
{
    return -bytes % sizeof(double);
}

static uint64_t crc_of(const GString *checkpoint)
{
    size_t start = offsetof(Header, version);
    return crc32_z(0, (const Bytef *)checkpoint->str + start, checkpoint->len - start);
}

static void append_section(GString *checkpoint, const CoshState *state, Section section)
{
    if (section == SEARCH) {
        cosh_search_write(state->search, checkpoint);
    } else if (section == TALLY) {
        cosh_tally_write(state->tally, checkpoint);
    } else {
        GArray *array = array_of(state, section);
        g_string_append_len(checkpoint, array->data, (gssize)array->len * g_array_get_element_size(array));
    }
}

GString *cosh_state_checkpoint(const CoshState *state, const char *identity)
{
    Header header = {.version = COSH_FOLDER_VERSION, .cursor = state->cursor};
    memcpy(header.magic, magic, sizeof magic);
    memcpy(header.identity, identity, sizeof header.identity);
    GString *checkpoint = g_string_set_size(g_string_new(NULL), sizeof header);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        size_t start = checkpoint->len;
        append_section(checkpoint, state, section);
        header.section_bytes[section] = checkpoint->len - start;
        g_string_append_len(checkpoint, (const char[sizeof(double)]){0}, (gssize)padding(checkpoint->len));
    }
    memcpy(checkpoint->str, &header, sizeof header);
    ((Header *)checkpoint->str)->crc = crc_of(checkpoint);
    return checkpoint;
}

char *cosh_checkpoint_identity(const GString *checkpoint)
{
    const Header *header = (const Header *)checkpoint->str;
    bool whole = checkpoint->len >= sizeof *header && memcmp(header->magic, magic, sizeof magic) == 0 &&
                 header->version == COSH_FOLDER_VERSION && header->crc == crc_of(checkpoint);
    return whole ? g_strndup(header->identity, sizeof header->identity) : NULL;
}

static bool restore_section(CoshState *state, Section section, const char *bytes, size_t size)
{
    if (section == SEARCH)
        return cosh_search_restore(state->search, bytes, size);
    if (section == TALLY)
        return cosh_tally_add(state->tally, bytes, size, cosh_search_known(state->search));
    GArray *array = array_of(state, section);
    size_t element_bytes = g_array_get_element_size(array);
    g_array_append_vals(array, bytes, (guint)(size / element_bytes));
    bool valid = size % element_bytes == 0;
    for (size_t i = 0; section == HISTORY && i < size / sizeof(double); i++)
        valid &= isfinite(((const double *)bytes)[i]) != 0;
    for (guint i = 0; section != HISTORY && i < array->len; i++)
        valid &= cosh_brief_is_valid(&g_array_index(array, CoshBrief, i));
    return valid;
}

bool cosh_state_restore(CoshState *state, const GString *checkpoint)
{
    const Header *header = (const Header *)checkpoint->str;
    size_t offset = sizeof *header;
    for (Section section = 0; section < SECTION_COUNT; section++) {
        uint64_t size = header->section_bytes[section];
        if (offset > checkpoint->len || size > checkpoint->len - offset ||
            !restore_section(state, section, checkpoint->str + offset, size))
            return false;
        offset += size + padding(size);
    }
    state->cursor = header->cursor;
    const CoshSweep *sweep = state->tally->sweep;
    return sweep->engine == COSH_ENGINE_MODEL ||
           state->simulated->len / sweep->workload_count == state->tally->counts.evaluated;
}
