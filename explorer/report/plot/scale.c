#include "explorer/report/plot/scale.h"

#include <math.h>

#define LOG_SPAN 8
#define MARGIN 0.05
#define MOST_TICKS 7

double cosh_scale_position(const CoshScale *scale, double value)
{
    return ((scale->logarithmic ? log10(value) : value) - scale->low) / (scale->high - scale->low);
}

static void add_tick(CoshScale *scale, double amount, double multiple)
{
    CoshTick tick = {.value = amount * multiple};
    double position = cosh_scale_position(scale, tick.value);
    if (!(position >= 0 && position <= 1))
        return;
    g_snprintf(tick.label.text, sizeof tick.label.text, "%s%g", amount < 0 ? "−" : "", fabs(amount));
    g_array_append_val(scale->ticks, tick);
}

/* Steps of 1, 2 or 5 times a power of ten. */
static void add_linear_ticks(CoshScale *scale, double multiple)
{
    double least_step = (scale->high - scale->low) / multiple / MOST_TICKS;
    double decade = pow(10, floor(log10(least_step)));
    double step = decade * (least_step <= decade       ? 1
                            : least_step <= 2 * decade ? 2
                            : least_step <= 5 * decade ? 5
                                                       : 10);
    double first = ceil(scale->low / multiple / step);
    for (int i = 0; i <= MOST_TICKS; i++)
        add_tick(scale, (first + i) * step, multiple);
}

/* 1, 2 and 5 in each decade, or only decades where there are many. */
static void add_log_ticks(CoshScale *scale, double multiple)
{
    double decades = scale->high - scale->low;
    int stride = (int)ceil(decades / MOST_TICKS), first = (int)floor(scale->low - log10(multiple));
    for (int power = first; power <= first + decades + 1; power += stride) {
        add_tick(scale, pow(10, power), multiple);
        if (decades < 2.7) {
            add_tick(scale, 2 * pow(10, power), multiple);
            add_tick(scale, 5 * pow(10, power), multiple);
        }
    }
}

CoshScale cosh_scale_fit(const CoshPlotAxis *axis, double least, double most)
{
    CoshScale scale = {.logarithmic = !axis->linear && least > 0 && most >= (axis->ticks ? 1 : LOG_SPAN) * least};
    scale.low = scale.logarithmic ? log10(least) : least;
    scale.high = scale.logarithmic ? log10(most) : most;
    double margin = MARGIN * (scale.high - scale.low);
    if (margin <= 1e-6 * fabs(scale.high))
        margin = scale.high == 0 ? 1 : 0.1 * fabs(scale.high);
    scale.low -= margin;
    scale.high += margin;

    /* A logarithmic axis reads best from about 1 upwards. */
    double typical = scale.logarithmic ? sqrt(least) * sqrt(most) : fmax(fabs(least), fabs(most));
    CoshMultiple multiple = cosh_multiple(typical, axis->unit);
    bool has_unit = *multiple.name.text && !axis->ticks;
    scale.title = has_unit ? g_strdup_printf("%s (%s)", axis->title, multiple.name.text) : g_strdup(axis->title);

    scale.ticks = axis->ticks ? g_array_ref(axis->ticks) : g_array_new(FALSE, FALSE, sizeof(CoshTick));
    if (!axis->ticks)
        (scale.logarithmic ? add_log_ticks : add_linear_ticks)(&scale, multiple.size);
    return scale;
}

void cosh_scale_clear(CoshScale *scale)
{
    g_array_unref(scale->ticks);
    g_free(scale->title);
}
