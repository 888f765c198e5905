#include "explorer/advice/advice.h"

#include "explorer/advice/topics.h"

#include <stdio.h>

#define TOPIC_COLUMNS 19
#define TEXT_COLUMNS 80

json_t *cosh_advise(const CoshSetup *setup, const CoshModel *model, const CoshResult *result, GError **error)
{
    CoshBaseline baseline = {.model = model, .design = setup->design};
    cosh_estimate(model, &setup->design, &baseline.result);
    CoshChurnCurve curve;
    if (!cosh_churn_curve(setup->workload, setup->technology, setup->calibration, &setup->design, &curve, error))
        return NULL;
    double change_rate = setup->workload->graph->change_rate;
    g_autoptr(json_t) shrink = cosh_advise_shrink(&baseline);
    return json_pack("{so so so sO so so}", "bottleneck", cosh_advise_bottleneck(&baseline, result), "best_per_area",
                     cosh_advise_best_buy(&baseline), "free_gain", cosh_advise_free_gain(&baseline), "shrink", shrink,
                     "fallback", cosh_advise_fallback(&baseline, &curve, change_rate), "troubles",
                     cosh_advise_troubles(&baseline, result, change_rate, shrink));
}

static void add_texts(json_t *digest, json_t *topics)
{
    const char *name = NULL;
    json_t *topic = NULL;
    json_object_foreach (topics, name, topic) {
        json_t *text = json_object_get(topic, "text");
        g_autofree char *words = g_strdelimit(g_strdup(name), "_", ' ');
        if (text && !json_is_false(json_object_get(topic, "present")))
            json_array_append_new(digest, json_pack("{ss sO}", "topic", words, "text", text));
    }
}

json_t *cosh_advice_digest(json_t *advice)
{
    json_t *digest = json_array();
    add_texts(digest, advice);
    add_texts(digest, json_object_get(advice, "troubles"));
    return digest;
}

static void print_wrapped(const char *topic, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    long column = 0;
    printf("  %-*s", TOPIC_COLUMNS - 3, topic);
    for (char **word = words; *word; word++) {
        column += g_utf8_strlen(*word, -1) + 1;
        if (column > TEXT_COLUMNS) {
            printf("\n%*s", TOPIC_COLUMNS - 1, "");
            column = g_utf8_strlen(*word, -1) + 1;
        }
        printf(" %s", *word);
    }
    putchar('\n');
}

void cosh_print_advice(json_t *advice)
{
    g_autoptr(json_t) digest = cosh_advice_digest(advice);
    puts("\nadvice");
    for (size_t i = 0; i < json_array_size(digest); i++) {
        json_t *entry = json_array_get(digest, i);
        print_wrapped(json_string_value(json_object_get(entry, "topic")),
                      json_string_value(json_object_get(entry, "text")));
    }
}
