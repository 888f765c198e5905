#include "workloads/edges/header_names.h"

/* A name matches when, in lower case and with only its letters and digits, it is a stem followed by an ending. Each
 * word of a list ends in '|'. */
typedef struct {
    const char *stems, *endings;
    CoshColumnName meaning;
} Pattern;

#define SOURCES "src|source|from|head|sender|origin|"
#define TARGETS "dst|dest|destination|target|tgt|trg|to|tail|receiver|recipient|"
#define IDS "|id|idx|index|node|nodeid|vertex|vertexid|entity|entityid|user|userid|account|address|addr|ip|subreddit|"
#define TYPES "type|typeid|nodetype|ntype|vertextype|"
#define TIMES "|time|date|datetime|timestamp|ts|at|day|year|"
#define UNITS "|s|sec|seconds|ms|us|ns|utc|unix|epoch|"
#define NAME(strength, role)                                                                                           \
    {                                                                                                                  \
        COSH_NAME_##strength, COSH_COLUMN_##role, NULL                                                                 \
    }

/* clang-format off */
static const Pattern patterns[] = {
    {"src|", "|", NAME(EXACT, SRC)},
    {"dst|", "|", NAME(EXACT, DST)},
    {"edgetype|", "|", NAME(EXACT, EDGE_TYPE)},
    {SOURCES, IDS, NAME(USUAL, SRC)},
    {TARGETS, IDS, NAME(USUAL, DST)},
    {SOURCES "subject|", TYPES, NAME(USUAL, SRC_TYPE)},
    {TARGETS "object|", TYPES, NAME(USUAL, DST_TYPE)},
    {"relation|rel|relationship|predicate|etype|", "|id|type|typeid|name|", NAME(USUAL, EDGE_TYPE)},
    {"edge|link|event|interaction|action|behavior|behaviour|", "type|typeid|", NAME(USUAL, EDGE_TYPE)},
    {"time|timestamp|ts|date|datetime|unixtime|unixts|unixtimestamp|snapshot|timestep|", UNITS, NAME(USUAL, TIME)},
    {"start|begin|since|validfrom|", TIMES, NAME(USUAL, START)},
    {"end|stop|until|validto|validuntil|", TIMES, NAME(USUAL, END)},
    {"time|date|", "start|from|", NAME(USUAL, START)},
    {"time|date|", "end|to|", NAME(USUAL, END)},
    {"from|", "date|time|", NAME(USUAL, START)},
    {"to|", "date|time|", NAME(USUAL, END)},

    {SOURCES, "name|", NAME(POSSIBLE, SRC)},
    {TARGETS, "name|", NAME(POSSIBLE, DST)},
    {"subject|u|node1|nodea|vertex1|id1|user1|entity1|nation|", "|id|", NAME(POSSIBLE, SRC)},
    {"object|v|i|node2|nodeb|vertex2|id2|user2|entity2|tradingnation|", "|id|", NAME(POSSIBLE, DST)},
    {"user|customer|", "|id|", {COSH_NAME_POSSIBLE, COSH_COLUMN_SRC, "user"}},
    {"item|product|movie|genre|", "|id|", {COSH_NAME_POSSIBLE, COSH_COLUMN_DST, "item"}},
    {"type|action|event|interaction|behavior|behaviour|", "|", NAME(POSSIBLE, EDGE_TYPE)},
    {"t|day|week|month|year|epoch|step|when|", "|", NAME(POSSIBLE, TIME)},
    {"created|occurred|event|", TIMES "utc|", NAME(POSSIBLE, TIME)},

    {"weight|w|rating|score|value|amount|count|sign|label|id|idx|index|unnamed0|", "|", NAME(ATTRIBUTE, ROLES)},
};
/* clang-format on */

static bool has_word(const char *words, const char *word)
{
    size_t length = strlen(word);
    for (; *words; words = strchr(words, '|') + 1)
        if (strncmp(words, word, length) == 0 && words[length] == '|')
            return true;
    return false;
}

static bool matches(const Pattern *pattern, const char *name)
{
    for (const char *stem = pattern->stems; *stem;) {
        size_t length = strcspn(stem, "|");
        if (*stem == *name && strncmp(stem, name, length) == 0 && has_word(pattern->endings, name + length))
            return true;
        stem += length + 1;
    }
    return false;
}

CoshColumnName cosh_column_name(const char *name)
{
    char plain[32];
    size_t length = 0;
    /* What follows a bracket is a unit, as in "Time (s)". */
    for (; *name && *name != '(' && *name != '[' && length < sizeof plain - 1; name++)
        if (g_ascii_isalnum(*name) || (unsigned char)*name > 127)
            plain[length++] = g_ascii_tolower(*name);
    plain[length] = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(patterns) && g_ascii_isalpha(*plain); i++)
        if (matches(&patterns[i], plain))
            return patterns[i].meaning;
    return (CoshColumnName)NAME(UNKNOWN, ROLES);
}
