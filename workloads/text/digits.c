#include "workloads/text/digits.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 Wide;

enum { MANTISSA_BITS = 52, EXPONENT_BIAS = 1075, MAX_DIGITS = 20 };

/* The range in which a mantissa times its power of five fits 128 bits. */
static const double smallest_quick = 1e-15, largest_quick = 1e14;

/* Two digits at a time, from the last; returns where they start. */
static char *digits_before(char *end, uint64_t value)
{
#define TENS(d) d "0" d "1" d "2" d "3" d "4" d "5" d "6" d "7" d "8" d "9"
    static const char pairs[] =
        TENS("0") TENS("1") TENS("2") TENS("3") TENS("4") TENS("5") TENS("6") TENS("7") TENS("8") TENS("9");
#undef TENS
    for (; value >= 100; value /= 100)
        memcpy(end -= 2, pairs + value % 100 * 2, 2);
    if (value >= 10)
        return memcpy(end - 2, pairs + value * 2, 2);
    *--end = (char)('0' + value);
    return end;
}

/* For a value below 10^19. */
static char *put_whole(char *out, uint64_t value)
{
    char *end = out + 1;
    for (uint64_t power = 10; power <= value; power *= 10)
        end++;
    digits_before(end, value);
    return end;
}

static Wide power_of_five(int exponent)
{
    static const uint64_t low[] = {1, 5, 25, 125, 625, 3125, 15625, 78125};
    static const uint64_t high[] = {1, 390625, 152587890625, 59604644775390625};
    return exponent < 32 ? (Wide)low[exponent % 8] * high[exponent / 8] : (Wide)high[2] * high[2];
}

/* The value as digits / 10^*scale. It is mantissa * 2^exponent exactly, so in whole-number arithmetic a rounding of its
 * 17 or 18 leading digits reads back as the value if it is nearer than half a unit of the mantissa. */
static uint64_t decimal_digits(double value, int *scale)
{
    uint64_t bits = 0, lead = UINT64_C(1) << MANTISSA_BITS;
    memcpy(&bits, &value, sizeof bits);
    uint64_t mantissa = (bits & (lead - 1)) | lead;
    int exponent = (int)(bits >> MANTISSA_BITS) - EXPONENT_BIAS;
    *scale = 16 - ((int)((exponent + MANTISSA_BITS) * (G_LN2 / G_LN10) + 100) - 100);
    int shift = -(exponent + *scale);
    Wide unit = power_of_five(*scale), exact = mantissa * unit;
    Wide tolerance = unit / (mantissa == lead ? 4 : 2); /* below a power of two the doubles are twice as dense */
    uint64_t leading = (uint64_t)(exact >> shift);
    for (uint64_t step = 1000; step > 1; step /= 10) {
        uint64_t rounded = (leading + step / 2) / step * step;
        Wide candidate = (Wide)rounded << shift;
        if ((candidate > exact ? candidate - exact : exact - candidate) <= tolerance)
            return rounded;
    }
    return leading + (uint64_t)(exact >> (shift - 1) & 1);
}

/* Laid out as by %g, for a positive value that is not whole. */
static char *put_fraction(char *out, double value)
{
    int scale = 0;
    char buffer[MAX_DIGITS] = {0}, *end = buffer + MAX_DIGITS;
    const char *digits = digits_before(end, decimal_digits(value, &scale));
    int whole_digits = (int)(end - digits) - scale;
    while (end[-1] == '0')
        end--;
    bool scientific = whole_digits < -3;
    size_t before_point = scientific ? 1 : (size_t)MAX(whole_digits, 0),
           after_point = (size_t)(end - digits) - before_point;
    size_t filler = before_point ? after_point > 0 : (size_t)(2 - whole_digits);
    memcpy(out, digits, before_point);
    memcpy(out + before_point, before_point ? "." : "0.000", filler);
    memcpy(out + before_point + filler, digits + before_point, after_point);
    out += before_point + filler + after_point;
    if (!scientific)
        return out;
    memcpy(out, (const char[]){'e', '-', '0'}, 3);
    digits_before(out + 4, (uint64_t)(1 - whole_digits));
    return out + 4;
}

char *cosh_put_number(char *out, double value)
{
    if (signbit(value)) {
        *out++ = '-';
        value = -value;
    }
    if (value < 1e19 && value == (double)(uint64_t)value)
        return put_whole(out, (uint64_t)value);
    if (value >= smallest_quick && value <= largest_quick)
        return put_fraction(out, value);
    char text[COSH_NUMBER_CHARS];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", value), NULL) != value)
        g_ascii_dtostr(text, sizeof text, value);
    return g_stpcpy(out, text);
}
