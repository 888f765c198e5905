#include "model/tech/sram.h"

#include <math.h>

/* What one macro is made of, as counts that the technology prices. */
typedef struct {
    double cells, word_bits, banks;
    double edge_cells;  /* along one edge of every bank */
    double bank_wiring; /* word-wide buses cross each other on the way to the banks */
    double full_mats;   /* how many mats the cells would fill */
    double mats;        /* at least one for each bank */
} Macro;

static Macro macro_of(const CoshTechnology *technology, double cells, double word_bits, double banks)
{
    double full_mats = cells / (word_bits * technology->sram_mat_words);
    return (Macro){
        .cells = cells,
        .word_bits = word_bits,
        .banks = banks,
        .edge_cells = sqrt(cells * banks),
        .bank_wiring = word_bits * word_bits * (sqrt(banks) - 1),
        .full_mats = full_mats,
        .mats = sqrt(banks * banks + full_mats * full_mats),
    };
}

static double macro_um2(const CoshTechnology *technology, const Macro *macro)
{
    double array_um2 = technology->sram_cell_um2 * macro->cells + technology->sram_edge_um2 * macro->edge_cells;
    /* An H-tree over m mats is 1 - 1/sqrt(m) of the array's side long; m is 1 until the cells fill a mat. */
    double tree_um = sqrt(array_um2) * (1 - 1 / sqrt(sqrt(1 + macro->full_mats * macro->full_mats)));
    return array_um2 + technology->sram_tree_um * macro->word_bits * tree_um +
           technology->sram_port_um2 * macro->word_bits * macro->word_bits +
           technology->sram_bank_wiring_um2 * macro->bank_wiring;
}

static double macro_leakage_nw(const CoshTechnology *technology, const Macro *macro)
{
    double small_cells = macro->banks * technology->sram_small_bank_cells;
    double small_share = small_cells / (small_cells + macro->cells);
    double cell_nw = technology->sram_cell_leakage_nw + technology->sram_small_bank_leakage_nw * small_share;
    return cell_nw * macro->cells + technology->sram_edge_leakage_nw * macro->edge_cells +
           technology->sram_bank_wiring_leakage_nw * macro->bank_wiring;
}

CoshSramPrice cosh_sram_price(const CoshTechnology *technology, CoshSram sram)
{
    double tiles = MAX(1, sram.banks / COSH_MACRO_BANKS);
    Macro macro = macro_of(technology, 8 * sram.capacity_bytes / tiles, 8 * sram.word_bytes, sram.banks / tiles);
    double area_mm2 = tiles * macro_um2(technology, &macro) * 1e-6;
    double side_mm = sqrt(area_mm2);
    double mat_cells = macro.cells / macro.mats;

    /* Data leaves a single mat from its middle, and crosses more of the array the more mats there are. */
    double data_path_mm = side_mm * (1 - 0.5 / sqrt(tiles * macro.mats));
    double wires_pj = technology->sram_address_pj_per_mm * side_mm +
                      technology->sram_data_pj_per_bit_mm * macro.word_bits * data_path_mm;
    double read_pj = wires_pj + technology->sram_read_pj_per_cell * mat_cells;
    double write_pj = wires_pj + technology->sram_write_pj_per_cell * macro.word_bits * sqrt(mat_cells);
    double access_ns = technology->sram_sense_ns + technology->sram_wire_ns_per_mm * side_mm +
                       technology->sram_bit_line_ns * sqrt(mat_cells);

    double energy_scale = cosh_at_node(technology->sram_energy_scale, sram.node_nm);
    double leakage_scale = cosh_at_node(technology->sram_leakage_scale, sram.node_nm);
    return (CoshSramPrice){
        .area_mm2 = area_mm2 * cosh_at_node(technology->sram_area_scale, sram.node_nm),
        .read_energy_pj = read_pj * energy_scale,
        .write_energy_pj = write_pj * energy_scale,
        .leakage_mw = tiles * macro_leakage_nw(technology, &macro) * 1e-6 * leakage_scale,
        .access_ns = access_ns * cosh_at_node(technology->sram_delay_scale, sram.node_nm),
    };
}
