#include "explorer/accuracy/trial.h"

#include "explorer/evaluate/parallel.h"
#include "explorer/output/record.h"
#include "model/random/hash.h"
#include "model/sim/simulate.h"
#include "workloads/graph_cache.h"

/* The keys that the options set are those on which two designs that differed in all now agree. */
static bool pin_keys(CoshSampler *sampler, const CoshOptions *options, CoshSpec *spec, GError **error)
{
    CoshDesign other = {0};
    for (CoshDesignKeyId id = 0; id < COSH_DESIGN_KEY_COUNT; id++) {
        const CoshKey *key = &cosh_design_keys.keys[id];
        cosh_key_set(key, &sampler->pinned, key->min);
        cosh_key_set(key, &other, key->max);
    }
    if (!cosh_apply_options(options, &sampler->pinned, spec, error) ||
        !cosh_apply_options(options, &other, spec, error))
        return false;
    for (CoshDesignKeyId id = 0; id < COSH_DESIGN_KEY_COUNT; id++) {
        const CoshKey *key = &cosh_design_keys.keys[id];
        sampler->pinned_keys |= (CoshKeyMask)(cosh_key_get(key, &sampler->pinned) == cosh_key_get(key, &other)) << id;
    }
    return true;
}

static bool open_subject(CoshTrial *trial, CoshSubject *subject, const CoshOptions *options, const char *name,
                         GError **error)
{
    subject->spec = cosh_spec_open(name, error);
    if (!subject->spec || !pin_keys(&trial->sampler, options, subject->spec, error))
        return false;
    subject->name = cosh_spec_name(subject->spec);
    return cosh_spare_inputs(options->output, options, subject->spec, error);
}

CoshTrial *cosh_trial_new(const CoshOptions *options, GError **error)
{
    g_autoptr(CoshTrial) trial = g_new0(CoshTrial, 1);
    trial->setup = cosh_setup_new_unread(options, options->operands[0], error);
    if (!trial->setup)
        return NULL;
    trial->subject_count = options->operand_count;
    trial->subjects = g_new0(CoshSubject, trial->subject_count);
    for (size_t i = 0; i < trial->subject_count; i++)
        if (!open_subject(trial, &trial->subjects[i], options, options->operands[i], error))
            return NULL;
    return g_steal_pointer(&trial);
}

void cosh_trial_free(CoshTrial *trial)
{
    for (size_t i = 0; i < trial->subject_count; i++) {
        g_clear_pointer(&trial->subjects[i].model, cosh_model_free);
        g_clear_pointer(&trial->subjects[i].workload, cosh_workload_free);
        g_clear_pointer(&trial->subjects[i].spec, cosh_spec_free);
        g_free(trial->subjects[i].snapshot_rule);
    }
    g_clear_pointer(&trial->setup, cosh_setup_free);
    g_free(trial->subjects);
    g_free(trial->pairs);
    g_free(trial);
}

static bool profile_subject(const CoshSetup *setup, CoshSubject *subject, CoshGraphCache *graphs, GError **error)
{
    subject->workload = cosh_graph_cache_workload(graphs, subject->spec, &subject->snapshot_rule, error);
    if (!subject->workload)
        return false;
    const CoshCalibration *calibration =
        cosh_calibration_file_for(setup->calibration_file, subject->workload, subject->name);
    subject->model = cosh_model_new(subject->workload, setup->technology, calibration, error);
    return subject->model;
}

static bool run_pair(void *context, size_t index, GError **error)
{
    const CoshTrial *trial = context;
    CoshPair *pair = &trial->pairs[index];
    const CoshSubject *subject = &trial->subjects[pair->subject];
    cosh_estimate(subject->model, &pair->design, &pair->estimated);
    if (cosh_simulate(subject->workload, trial->setup->technology, &pair->design, NULL, &pair->simulated, error))
        return true;
    g_autofree char *keys = cosh_design_as_options(&pair->design);
    g_prefix_error(error, "%s%s: ", subject->name, keys);
    return false;
}

bool cosh_trial_run(CoshTrial *trial, CoshSampling sampling, uint64_t seed, size_t runs, GError **error)
{
    trial->pairs = cosh_try_array(runs * trial->subject_count, sizeof *trial->pairs, error);
    g_autofree CoshDesign *designs = trial->pairs ? cosh_try_array(runs, sizeof *designs, error) : NULL;
    if (!designs)
        return false;
    g_autoptr(CoshGraphCache) graphs = cosh_graph_cache_new();
    for (size_t i = 0; i < trial->subject_count; i++) {
        CoshSubject *subject = &trial->subjects[i];
        if (!profile_subject(trial->setup, subject, graphs, error))
            return false;
        if (!cosh_sample_designs(&trial->sampler, sampling, cosh_hash(seed, i), subject->workload,
                                 trial->setup->technology, designs, runs, error)) {
            g_prefix_error(error, "%s: ", subject->name);
            return false;
        }
        for (size_t run = 0; run < runs; run++)
            trial->pairs[trial->pair_count++] = (CoshPair){.subject = i, .design = designs[run]};
    }
    return cosh_run_in_parallel("simulations", trial->pair_count, run_pair, trial, error);
}
