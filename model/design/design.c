#include "model/design/design.h"

static const char *const fp_dataflows[] = {"ws", "os", NULL};
static const char *const dataflows[] = {"flag", "snapshot", "race", NULL};
static const char *const fallback_scopes[] = {"window", "vertex", "off", NULL};
static const char *const automatic[] = {"auto", NULL};

static const CoshKey keys[] = {
#define KEY(name, type, kind, role, initial, min, max, unit, choices, meaning)                                         \
    {#name, COSH_KIND_##kind, COSH_ROLE_##role, offsetof(CoshDesign, name), initial, min, max, unit, choices, meaning, \
     NULL},
#include "model/design/design_keys.def"
#undef KEY
};

_Static_assert(COSH_DESIGN_KEY_COUNT <= 64, "a CoshKeyMask has one bit for each design key");

const CoshKeyTable cosh_design_keys = {keys, COSH_DESIGN_KEY_COUNT};

CoshDesign cosh_design_default(void)
{
    CoshDesign design = {0};
    cosh_keys_set_defaults(cosh_design_keys, &design);
    return design;
}
