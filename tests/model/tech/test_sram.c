#include "model/design/key.h"
#include "model/tech/sram.h"
#include "tests/support/test.h"

static CoshSramPrice price(double node_nm, double bytes, double word_bytes, double banks)
{
    return cosh_sram_price(cosh_technology_default(), (CoshSram){node_nm, bytes, word_bytes, banks});
}

TEST(a_macro_matches_its_equations_worked_by_hand)
{
    CoshTechnology technology = *cosh_technology_default();
    technology.sram_cell_um2 = 0.1;
    technology.sram_edge_um2 = 2;
    technology.sram_port_um2 = 0.02;
    technology.sram_bank_wiring_um2 = 0.25;
    technology.sram_mat_words = 1e12; /* so each bank is one mat, and there is no tree */
    technology.sram_address_pj_per_mm = 4;
    technology.sram_data_pj_per_bit_mm = 0.2;
    technology.sram_read_pj_per_cell = 1e-5;

    /* 65,536 cells in 4 banks with 32-bit words: 6553.6 + 2 * 512 + 0.02 * 1024 + 0.25 * 1024 * (2 - 1) um2. */
    CoshSramPrice small = cosh_sram_price(&technology, (CoshSram){22, 8192, 4, 4});
    CHECK_CLOSE(small.area_mm2, 7854.08e-6, 1e-9);
    /* The side is 0.0886233 mm; data goes 3/4 of it, and a mat has 16,384 cells. */
    CHECK_CLOSE(small.read_energy_pj, 0.0886233 * (4 + 0.2 * 32 * 0.75) + 0.16384, 1e-6);
}

TEST(every_figure_rises_smoothly_with_capacity)
{
    for (int word_bytes = 1; word_bytes <= 512; word_bytes *= 8) {
        for (int banks = 1; banks <= 1024; banks *= 4) {
            for (int64_t bytes = 16; bytes < COSH_GIB; bytes += bytes / 8) {
                CoshSramPrice a = price(22, (double)bytes, word_bytes, banks);
                CoshSramPrice b = price(22, 1.125 * (double)bytes, word_bytes, banks);
                double ratios[] = {b.area_mm2 / a.area_mm2, b.read_energy_pj / a.read_energy_pj,
                                   b.write_energy_pj / a.write_energy_pj, b.leakage_mw / a.leakage_mw,
                                   b.access_ns / a.access_ns};
                for (size_t i = 0; i < G_N_ELEMENTS(ratios); i++)
                    CHECK_THAT(ratios[i] > 1 && ratios[i] < 1.2, "figure %zu grows by %g at %g B, %d B words, %d banks",
                               i, ratios[i], (double)bytes, word_bytes, banks);
            }
        }
    }
}

TEST(every_bank_of_a_shared_buffer_costs_area)
{
    for (int64_t bytes = 1024; bytes <= COSH_GIB; bytes *= 2)
        for (int banks = 1; banks < 1024; banks++)
            CHECK_THAT(price(22, (double)bytes, 128, banks + 1).area_mm2 >
                           price(22, (double)bytes, 128, banks).area_mm2,
                       "bank %d of %g B is free", banks + 1, (double)bytes);
}

TEST(more_than_sixteen_banks_are_tiled_macros)
{
    CoshSramPrice one = price(22, 1 << 20, 128, 16), four = price(22, 4 << 20, 128, 64);
    CHECK_CLOSE(four.area_mm2, 4 * one.area_mm2, 1e-12);
    CHECK_CLOSE(four.leakage_mw, 4 * one.leakage_mw, 1e-12);
    CHECK(four.read_energy_pj > 1.5 * one.read_energy_pj && four.access_ns > 1.5 * one.access_ns);
}

TEST(an_area_that_follows_the_square_of_the_node_is_interpolated_exactly)
{
    double table[COSH_NODE_COUNT];
    for (size_t i = 0; i < COSH_NODE_COUNT; i++)
        table[i] = cosh_nodes_nm[i] * cosh_nodes_nm[i];
    for (int node_nm = 7; node_nm <= 45; node_nm++)
        CHECK_CLOSE(cosh_at_node(table, node_nm), node_nm * node_nm, 1e-12);
}
