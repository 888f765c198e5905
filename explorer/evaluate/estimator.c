#include "explorer/evaluate/estimator.h"

#include "explorer/evaluate/lanes.h"
#include "model/random/hash.h"

enum { MEMO_ROWS = 4096, MAX_TERMS = 64 };

/* Direct-mapped. A row stands for the keys with its 64-bit hash: two sets of keys are confused once in 2^63 look-ups.
 */
typedef struct {
    CoshTerm term;
    uint64_t hashes[MEMO_ROWS]; /* odd; 0 for an empty row */
    double *rows;
} Memo;

struct CoshEstimator {
    Memo *memos;
    size_t term_count;
    double *slots; /* of one design */
    CoshColumnSet *columns;
    CoshLanes *lanes;
};

CoshEstimator *cosh_estimator_new(const CoshModel *model)
{
    CoshEstimator *estimator = g_new(CoshEstimator, 1);
    size_t term_count = cosh_model_term_count(model), slot_count = cosh_model_slot_count(model);
    g_assert(term_count <= MAX_TERMS);
    *estimator = (CoshEstimator){g_new0(Memo, term_count), term_count, g_new0(double, slot_count),
                                 cosh_column_set_new(slot_count), cosh_lanes_new(1)};
    for (size_t i = 0; i < term_count; i++) {
        estimator->memos[i].term = *cosh_model_term(model, i);
        estimator->memos[i].rows = g_malloc_n(MEMO_ROWS, MAX(estimator->memos[i].term.slot_count, 1) * sizeof(double));
    }
    return estimator;
}

void cosh_estimator_free(CoshEstimator *estimator)
{
    if (!estimator)
        return;
    for (size_t i = 0; i < estimator->term_count; i++)
        g_free(estimator->memos[i].rows);
    g_free(estimator->memos);
    g_free(estimator->slots);
    cosh_column_set_free(estimator->columns);
    g_free(estimator->lanes);
    g_free(estimator);
}

static void hash_terms(const CoshEstimator *estimator, uint64_t serial, const CoshDesign *design, uint64_t *hashes)
{
    uint64_t of_keys[COSH_DESIGN_KEY_COUNT];
    for (size_t key = 0; key < COSH_DESIGN_KEY_COUNT; key++) {
        double value = cosh_key_get(&cosh_design_keys.keys[key], design);
        memcpy(&of_keys[key], &value, sizeof value);
        of_keys[key] = cosh_hash(key, of_keys[key]);
    }
    for (size_t i = 0; i < estimator->term_count; i++) {
        hashes[i] = cosh_mix(serial);
        for (CoshKeyMask keys = estimator->memos[i].term.keys; keys; keys &= keys - 1)
            hashes[i] += of_keys[__builtin_ctzll(keys)];
        hashes[i] |= 1;
    }
}

static size_t row_of(uint64_t hash)
{
    return hash / 2 % MEMO_ROWS;
}

/* Leaves every slot of the design in estimator->slots. */
static void fill_slots(CoshEstimator *estimator, const CoshModel *model, uint64_t serial, const CoshDesign *design)
{
    uint64_t hashes[MAX_TERMS], missing = 0;
    hash_terms(estimator, serial, design, hashes);
    for (size_t i = 0; i < estimator->term_count; i++) {
        const Memo *memo = &estimator->memos[i];
        size_t row = row_of(hashes[i]), count = memo->term.slot_count;
        if (memo->hashes[row] == hashes[i])
            memcpy(estimator->slots + memo->term.first_slot, memo->rows + row * count, count * sizeof(double));
        else
            missing |= UINT64_C(1) << i;
    }
    cosh_model_evaluate_terms(model, missing, design, NULL, estimator->slots);
    for (; missing; missing &= missing - 1) {
        size_t i = (size_t)__builtin_ctzll(missing);
        Memo *memo = &estimator->memos[i];
        size_t row = row_of(hashes[i]), count = memo->term.slot_count;
        memo->hashes[row] = hashes[i];
        memcpy(memo->rows + row * count, estimator->slots + memo->term.first_slot, count * sizeof(double));
    }
}

void cosh_estimator_run(CoshEstimator *estimator, const CoshModel *model, uint64_t serial,
                        const CoshDesign *const *designs, CoshResult *const *results, size_t count)
{
    for (size_t lane = 0; lane < count; lane++) {
        fill_slots(estimator, model, serial, designs[lane]);
        cosh_column_set_put(estimator->columns, 0, estimator->columns->count, lane, estimator->slots);
    }
    cosh_column_set_combine(estimator->columns, model, count, COSH_ALL_KEYS, estimator->lanes);
    for (size_t lane = 0; lane < count; lane++) {
        CoshBrief brief = cosh_lanes_get(estimator->lanes, lane);
        cosh_brief_expand(&brief, COSH_ENGINE_MODEL, results[lane]);
    }
}
