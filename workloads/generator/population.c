#include "workloads/generator/population.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdlib.h>

/* Assumptions that give the texture of real graphs; docs/generator.md compares the two. */
#define REPEAT_SHARE 0.2 /* of edges, those that repeat the one before under another edge type, where there is one */
#define COMMUNITY_BITS 3 /* a community has 2^3 to 2^6 members in each band */
#define COMMUNITY_SCALES 4
#define REALISTIC_ATTEMPTS 16

/* The first `count` ranks, with the ends of the integral of their density. */
typedef struct {
    uint32_t count;
    double low, range;
} Ranks;

typedef struct {
    uint32_t count;
    Ranks arrived, newcomers; /* the newcomers are counted back from the last to arrive */
    uint32_t next_isolated;   /* every lower rank has an edge */
    uint8_t *connected;       /* by rank */
} VertexType;

struct CoshPopulation {
    gsl_rng *rng;
    CoshGenerator settings;
    double exponent;
    double reply_share; /* of edges, those that the next one reverses */
    uint32_t type_count, relation_count;
    VertexType *types;
    uint32_t *first_vertex;
    CoshRelation *relations;
    uint16_t *reverse; /* by relation */
    gsl_ran_discrete_t *relation_shares;
    uint64_t edge_count;
    uint32_t isolated; /* vertices that have arrived and have no edge */
    CoshRankEdge latest;
};

static uint32_t band_bits(uint32_t rank)
{
    return 31 - (uint32_t)__builtin_clz(rank | 1);
}

/* Type i gets a share of the vertices in proportion to 1 / (i + 1), and at least one. */
static bool add_types(CoshPopulation *population, uint32_t vertices, GError **error)
{
    double harmonic = 0;
    for (uint32_t i = 0; i < population->type_count; i++)
        harmonic += 1.0 / (i + 1);
    population->types[0].count = vertices;
    for (uint32_t i = 1; i < population->type_count; i++) {
        population->types[i].count = 1 + (uint32_t)((vertices - population->type_count) / harmonic / (i + 1));
        population->types[0].count -= population->types[i].count;
    }
    for (uint32_t i = 0; i < population->type_count; i++) {
        VertexType *type = &population->types[i];
        population->first_vertex[i + 1] = population->first_vertex[i] + (2U << band_bits(type->count - 1));
        type->connected = cosh_try_array(type->count, 1, error);
        if (!type->connected)
            return false;
    }
    return true;
}

static int compare_relations(const void *left, const void *right)
{
    const CoshRelation *a = left, *b = right;
    if (a->src_type != b->src_type)
        return a->src_type - b->src_type;
    return a->edge_type != b->edge_type ? a->edge_type - b->edge_type : a->dst_type - b->dst_type;
}

/* Type 0 is the centre, as papers are among authors and venues. Each edge type links it, both ways, to the other types
 * in turn and then to itself; only two types stay bipartite. Earlier edge types and larger vertex types get more edges.
 */
static void add_relations(CoshPopulation *population, uint32_t edge_types)
{
    uint32_t types = population->type_count, links = MAX(edge_types, types - 1), count = 0;
    CoshRelation *relations = population->relations = g_new(CoshRelation, 2 * (size_t)links);
    for (uint32_t link = 0; link < links; link++) {
        uint16_t edge_type = (uint16_t)(link % edge_types), other = (uint16_t)(types == 2 ? 1 : (link + 1) % types);
        relations[count++] = (CoshRelation){0, edge_type, other};
        if (other)
            relations[count++] = (CoshRelation){other, edge_type, 0};
    }
    qsort(relations, count, sizeof *relations, compare_relations);

    g_autofree double *shares = g_new(double, count);
    population->reverse = g_new(uint16_t, count);
    for (uint32_t r = 0; r < count; r++) {
        CoshRelation reversed = {relations[r].dst_type, relations[r].edge_type, relations[r].src_type};
        const CoshRelation *found = bsearch(&reversed, relations, count, sizeof *relations, compare_relations);
        population->reverse[r] = (uint16_t)(found - relations);
        shares[r] = 1.0 / (1 + MAX(reversed.edge_type, reversed.src_type + reversed.dst_type - 1));
    }
    population->relation_count = count;
    population->relation_shares = gsl_ran_discrete_preproc(count, shares);
}

CoshPopulation *cosh_population_new(const CoshGenerator *generator, gsl_rng *rng, GError **error)
{
    if (generator->vertex_types > generator->vertices) {
        cosh_refuse(error, "vertex_types is more than vertices; lower it or raise vertices");
        return NULL;
    }
    g_autoptr(CoshPopulation) population = g_new0(CoshPopulation, 1);
    population->rng = rng;
    /* The inverse distribution in draw_rank divides by the exponent, and is continuous across 0. */
    population->exponent = fabs(1 - generator->skew) < 1e-6 ? 1e-6 : 1 - generator->skew;
    population->settings = *generator;
    population->reply_share = generator->reciprocity / (2 - generator->reciprocity);
    population->type_count = (uint32_t)generator->vertex_types;
    population->types = g_new0(VertexType, population->type_count);
    population->first_vertex = g_new0(uint32_t, population->type_count + 1);
    add_relations(population, (uint32_t)generator->edge_types);
    return add_types(population, (uint32_t)generator->vertices, error) ? g_steal_pointer(&population) : NULL;
}

void cosh_population_free(CoshPopulation *population)
{
    for (uint32_t i = 0; i < population->type_count; i++)
        g_free(population->types[i].connected);
    gsl_ran_discrete_free(population->relation_shares);
    g_free(population->types);
    g_free(population->first_vertex);
    g_free(population->relations);
    g_free(population->reverse);
    g_free(population);
}

CoshGraphShape cosh_population_shape(const CoshPopulation *population)
{
    return (CoshGraphShape){.vertex_type_count = population->type_count,
                            .first_vertex = population->first_vertex,
                            .relation_count = population->relation_count,
                            .relations = population->relations};
}

double cosh_population_possible_edges(const CoshPopulation *population)
{
    double edges = 0;
    for (uint32_t r = 0; r < population->relation_count; r++) {
        CoshRelation relation = population->relations[r];
        uint32_t sources = population->types[relation.src_type].count - (relation.src_type == relation.dst_type);
        edges += (double)sources * population->types[relation.dst_type].count;
    }
    return edges;
}

static Ranks first_ranks(const CoshPopulation *population, uint32_t count)
{
    double start = 1 + population->settings.plateau, low = pow(start, population->exponent);
    return (Ranks){count, low, pow(start + count, population->exponent) - low};
}

void cosh_population_admit(CoshPopulation *population, double share)
{
    for (uint32_t i = 0; i < population->type_count; i++) {
        VertexType *type = &population->types[i];
        uint32_t before = type->arrived.count, now = before;
        for (; now < type->count * share; now++)
            population->isolated += !type->connected[now];
        type->arrived = first_ranks(population, now);
        type->newcomers = first_ranks(population, now - before);
    }
}

static bool chance(const CoshPopulation *population, double probability)
{
    return gsl_rng_uniform(population->rng) < probability;
}

static uint32_t draw_below(const CoshPopulation *population, uint32_t bound)
{
    return (uint32_t)gsl_rng_uniform_int(population->rng, bound);
}

/* Inverts the distribution with density (1 + plateau + x)^-skew. */
static uint32_t draw_rank(const CoshPopulation *population, Ranks ranks)
{
    double x = pow(ranks.low + gsl_rng_uniform(population->rng) * ranks.range, 1 / population->exponent) - 1 -
               population->settings.plateau;
    return (uint32_t)CLAMP(x, 0, ranks.count - 1);
}

/* Locality moves a neighbour within its band, so it leaves the degrees as they are. A hub's community is wide. */
static uint32_t draw_neighbour(const CoshPopulation *population, const VertexType *type, uint32_t of)
{
    uint32_t rank = draw_rank(population, type->arrived);
    if (!chance(population, population->settings.locality))
        return rank;
    uint32_t bits = band_bits(MIN(rank, of)), free_bits = COMMUNITY_BITS + draw_below(population, COMMUNITY_SCALES);
    uint32_t community = bits > free_bits ? (1U << (bits - free_bits)) - 1 : 0;
    uint32_t near = (rank & ~community) | (of & community);
    return near < type->arrived.count ? near : rank;
}

static CoshRankEdge draw_edge(const CoshPopulation *population, uint16_t relation)
{
    const VertexType *targets = &population->types[population->relations[relation].dst_type];
    uint32_t dst = targets->newcomers.count && chance(population, population->settings.burstiness)
                       ? targets->arrived.count - 1 - draw_rank(population, targets->newcomers)
                       : draw_rank(population, targets->arrived);
    uint32_t src = draw_neighbour(population, &population->types[population->relations[relation].src_type], dst);
    return (CoshRankEdge){src, dst, relation};
}

static uint16_t draw_relation(const CoshPopulation *population)
{
    return (uint16_t)gsl_ran_discrete(population->rng, population->relation_shares);
}

static CoshRankEdge reverse_edge(const CoshPopulation *population, CoshRankEdge edge)
{
    return (CoshRankEdge){edge.dst, edge.src, population->reverse[edge.relation]};
}

static CoshRankEdge draw_any_edge(const CoshPopulation *population)
{
    uint16_t relation = (uint16_t)draw_below(population, population->relation_count);
    uint32_t src = draw_below(population, population->types[population->relations[relation].src_type].count);
    uint32_t dst = draw_below(population, population->types[population->relations[relation].dst_type].count);
    return (CoshRankEdge){src, dst, relation};
}

static bool find_isolated(VertexType *type)
{
    while (type->next_isolated < type->arrived.count && type->connected[type->next_isolated])
        type->next_isolated++;
    return type->next_isolated < type->arrived.count;
}

/* The first edge of a vertex, in either direction. Some vertex must be isolated. */
static CoshRankEdge introduce(CoshPopulation *population)
{
    uint16_t r = draw_relation(population);
    while (!find_isolated(&population->types[population->relations[r].dst_type]))
        r = draw_relation(population);
    uint32_t dst = population->types[population->relations[r].dst_type].next_isolated;
    CoshRankEdge edge = {draw_neighbour(population, &population->types[population->relations[r].src_type], dst), dst,
                         r};
    return chance(population, 0.5) ? edge : reverse_edge(population, edge);
}

bool cosh_population_needs(const CoshPopulation *population, uint32_t joins_left)
{
    return joins_left <= population->isolated * (1 + population->reply_share);
}

CoshRankEdge cosh_population_propose(CoshPopulation *population, uint32_t attempt, uint32_t joins_left)
{
    if (attempt >= REALISTIC_ATTEMPTS)
        return draw_any_edge(population);
    if (population->edge_count < population->relation_count)
        return draw_edge(population, (uint16_t)population->edge_count);
    CoshRankEdge latest = population->latest;
    if (attempt == 0 && joins_left > population->isolated && chance(population, population->reply_share))
        return reverse_edge(population, latest);
    if (cosh_population_needs(population, joins_left))
        return introduce(population);

    uint16_t r = draw_relation(population);
    CoshRelation drawn = population->relations[r], before = population->relations[latest.relation];
    if (drawn.src_type == before.src_type && drawn.dst_type == before.dst_type && r != latest.relation &&
        chance(population, REPEAT_SHARE))
        return (CoshRankEdge){latest.src, latest.dst, r};
    return draw_edge(population, r);
}

static void connect_vertex(CoshPopulation *population, VertexType *type, uint32_t rank)
{
    population->isolated -= !type->connected[rank] && rank < type->arrived.count;
    type->connected[rank] = true;
}

void cosh_population_accept(CoshPopulation *population, CoshRankEdge edge)
{
    CoshRelation relation = population->relations[edge.relation];
    connect_vertex(population, &population->types[relation.src_type], edge.src);
    connect_vertex(population, &population->types[relation.dst_type], edge.dst);
    population->latest = edge;
    population->edge_count++;
}

static uint32_t reverse_bits(uint32_t x)
{
    x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
    x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
    x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
    return GUINT32_SWAP_LE_BE(x);
}

/* Old bands come first, as in graphs whose ids are handed out on arrival. Mirroring the bits below the highest puts a
 * community side by side in each band; left as they are, its members would all fall in one memory bank. */
static uint32_t vertex_number(const CoshPopulation *population, uint32_t type, uint32_t rank)
{
    uint32_t bits = band_bits(rank);
    return population->first_vertex[type] + (bits ? 1U << bits | reverse_bits(rank) >> (32 - bits) : rank);
}

CoshSpan cosh_population_span(const CoshPopulation *population, CoshRankEdge edge)
{
    CoshRelation relation = population->relations[edge.relation];
    return (CoshSpan){.src = vertex_number(population, relation.src_type, edge.src),
                      .dst = vertex_number(population, relation.dst_type, edge.dst),
                      .relation = edge.relation};
}
