/* The SRAM model against CACTI 7: where its constants come from, and its error on rows that they were not fitted to. */
#include "explorer/technology/fit.h"
#include "model/tech/sram.h"
#include "tests/support/test.h"
#include "workloads/text/table.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics_double.h>
#include <stdio.h>

enum { INPUTS = 4, FIGURES = 5, AT_32_NM = 5, AT_45_NM = 6 };

static const char *const figure_names[FIGURES] = {"area", "read energy", "write energy", "leakage", "access time"};

typedef struct {
    CoshSram sram;
    double figures[FIGURES];
} Row;

typedef enum { FITTED_ROWS, HELD_OUT_ROWS, ALL_ROWS } Part;

/* A checkerboard over capacity, banks and node, so that both halves span the table. */
static Part part_of(CoshSram sram)
{
    long steps = lround(log2(sram.capacity_bytes) + log2(sram.banks) / 2) + (sram.node_nm == 32);
    return steps % 2 ? HELD_OUT_ROWS : FITTED_ROWS;
}

static GArray *read_rows(const char *path, Part part)
{
    g_autoptr(CoshTable) table = cosh_table_open(test_source_path(path), NULL, NULL);
    REQUIRE(table);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GError) error = NULL;
    while (cosh_table_next(table, &error)) {
        double x[INPUTS + FIGURES];
        for (size_t column = 0; column < G_N_ELEMENTS(x); column++)
            REQUIRE(cosh_table_number(table, column, &x[column], NULL));
        Row row = {{x[0], x[1], x[2], x[3]}, {x[4], x[5], x[6], x[7], x[8]}};
        if (part == ALL_ROWS || part == part_of(row.sram))
            g_array_append_val(rows, row);
    }
    CHECK(!error);
    return rows;
}

static double ratio(const CoshTechnology *technology, const Row *row, size_t figure)
{
    CoshSramPrice price = cosh_sram_price(technology, row->sram);
    double figures[] = {price.area_mm2, price.read_energy_pj, price.write_energy_pj, price.leakage_mw, price.access_ns};
    return figures[figure] / row->figures[figure];
}

static void check_errors(const GArray *rows)
{
    static const double median_limits[FIGURES] = {0.10, 0.10, 0.15, 0.20, 0.15};
    static const double tail_limits[FIGURES] = {0.25, 0.25, 0.35, 0.55, 0.35};
    g_autofree double *errors = g_new(double, rows->len);
    for (size_t figure = 0; figure < FIGURES; figure++) {
        for (guint i = 0; i < rows->len; i++)
            errors[i] = fabs(ratio(cosh_technology_default(), &g_array_index(rows, Row, i), figure) - 1);
        gsl_sort(errors, 1, rows->len);
        double median = gsl_stats_median_from_sorted_data(errors, 1, rows->len);
        double tail = gsl_stats_quantile_from_sorted_data(errors, 1, rows->len, 0.9);
        printf("%u rows, %-12s  median %4.1f%%  90th percentile %4.1f%%  worst %5.1f%%\n", rows->len,
               figure_names[figure], 100 * median, 100 * tail, 100 * errors[rows->len - 1]);
        CHECK_THAT(median <= median_limits[figure] && tail <= tail_limits[figure], "%s is off", figure_names[figure]);
    }
}

TEST(held_out_rows_match)
{
    g_autoptr(GArray) rows = read_rows("tests/reference/sram_cacti.csv", HELD_OUT_ROWS);
    REQUIRE(rows->len > 250);
    check_errors(rows);
}

TEST(configurations_outside_the_table_match)
{
    g_autoptr(GArray) rows = read_rows("tests/reference/sram_cacti_other.csv", ALL_ROWS);
    REQUIRE(rows->len == 200);
    check_errors(rows);
}

typedef struct {
    CoshTechnology technology;
    GArray *rows;
} Refit;

static void log_ratios(const void *context, double *residuals)
{
    const Refit *refit = context;
    for (size_t i = 0; i < (size_t)refit->rows->len * FIGURES; i++)
        residuals[i] = log(ratio(&refit->technology, &g_array_index(refit->rows, Row, i / FIGURES), i % FIGURES));
}

/* After a change to the equations or the table, copy what this prints into constants.def. */
TEST(refit_gives_the_shipped_constants)
{
    g_autoptr(GArray) rows = read_rows("tests/reference/sram_cacti.csv", FITTED_ROWS);
    Refit refit = {*cosh_technology_default(), rows};
    struct {
        const CoshConstant *constant;
        size_t index;
    } fitted[64];
    double *values[G_N_ELEMENTS(fitted)];
    size_t count = 0;
    for (const CoshConstant *constant = cosh_constants; constant < cosh_constants + cosh_constant_count; constant++) {
        bool by_node = constant->shape == COSH_CONSTANT_BY_NODE;
        for (size_t index = 0; g_str_has_prefix(constant->name, "sram_") && index < constant->count; index++) {
            if (by_node && index != AT_32_NM && index != AT_45_NM)
                continue;
            fitted[count].constant = constant;
            fitted[count].index = index;
            values[count] = &cosh_constant_values(constant, &refit.technology)[index];
            *values[count] *= count % 2 ? 1.5 : 0.7; /* so that the fit does not start from its answer */
            count++;
        }
    }

    cosh_fit(&(CoshFit){count, (size_t)rows->len * FIGURES, values, log_ratios, &refit, 0}, NULL);
    for (size_t i = 0; i < count; i++) {
        double shipped = cosh_constant_values(fitted[i].constant, cosh_technology_default())[fitted[i].index];
        printf("%s[%zu] = %.4g\n", fitted[i].constant->name, fitted[i].index, *values[i]);
        CHECK_CLOSE(*values[i], shipped, 1e-3);
    }
}
