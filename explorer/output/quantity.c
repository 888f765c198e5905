#include "explorer/output/quantity.h"

#include <glib.h>
#include <math.h>

G_GNUC_PRINTF(1, 2) static CoshLabel label(const char *format, ...)
{
    CoshLabel result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

/* The power of `base` that brings the magnitude between 1 and `base`, once rounded to three digits. */
static int power_of(double base, double magnitude, int lowest, int highest)
{
    if (!isfinite(magnitude) || magnitude == 0)
        return 0;
    return (int)CLAMP(floor(log(fabs(magnitude) * 1.0005) / log(base)), lowest, highest);
}

CoshMultiple cosh_multiple(double magnitude, const char *unit)
{
    static const char *const binary[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    static const char *const fractions[] = {"", "m", "µ", "n", "p", "f"};
    static const char *const counts[] = {"", "thousand", "million", "billion", "trillion"};

    if (g_str_equal(unit, "%"))
        return (CoshMultiple){0.01, label("%%")};
    if (g_str_equal(unit, "B")) {
        int power = power_of(1024, magnitude, 0, 4);
        return (CoshMultiple){pow(1024, power), label("%s", binary[power])};
    }
    if (g_str_equal(unit, "s") || g_str_equal(unit, "J") || g_str_equal(unit, "W") || g_str_equal(unit, "J s")) {
        int power = power_of(1000, magnitude, -5, 0);
        return (CoshMultiple){pow(1000, power), label("%s%s", fractions[-power], unit)};
    }
    if ((g_str_equal(unit, "cycles") || !*unit) && fabs(magnitude) >= 1e5) {
        int power = power_of(1000, magnitude, 0, 4);
        return (CoshMultiple){pow(1000, power), label("%s%s%s", counts[power], power && *unit ? " " : "", unit)};
    }
    return (CoshMultiple){1, label("%s", g_str_equal(unit, "mm2") ? "mm²" : unit)};
}

CoshLabel cosh_count(double value)
{
    if (!(value >= 0 && value < 1e21))
        return label("%.3g", value);
    CoshLabel digits = label("%.0f", value), grouped = {""};
    size_t length = strlen(digits.text), end = 0;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            grouped.text[end++] = ',';
        grouped.text[end++] = digits.text[i];
    }
    return grouped;
}

CoshLabel cosh_rounded(double value)
{
    if (value >= 99.95 || value == 0)
        return cosh_count(value);
    if (!(value >= 1e-4))
        return label("%.3g", value);
    return label("%.*f", 2 - power_of(10, value, -4, 1), value);
}

CoshLabel cosh_quantity(double value, const char *unit)
{
    if (g_str_equal(unit, "%"))
        return cosh_share(value);
    if (g_str_equal(unit, "×"))
        return label("%.*f×", value < 0.01 ? 4 : value < 10 ? 2 : 1, value);
    CoshMultiple multiple = cosh_multiple(value, unit);
    double amount = value / multiple.size;
    CoshLabel number = multiple.size == 1 && amount == floor(amount) ? cosh_count(amount) : cosh_rounded(amount);
    return label("%s%s%s", number.text, *multiple.name.text ? " " : "", multiple.name.text);
}

CoshLabel cosh_share(double share)
{
    return label("%.*f%%", fabs(share) < 0.9995 ? 1 : 0, 100 * share);
}

CoshLabel cosh_small_share(double share)
{
    return share > 0 && share < 0.001 ? label("under 0.1%%") : cosh_share(share);
}

CoshLabel cosh_change(double ratio)
{
    double change = fabs(ratio - 1);
    return change < 0.0005 ? label("±0%%") : label("%s%s", ratio < 1 ? "−" : "+", cosh_share(change).text);
}
