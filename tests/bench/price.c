/* Whole designs priced a second on one core: the floor under cosh estimate --points, which tabulates nothing. */
#include "model/tech/price.h"

#include <stdio.h>
#include <time.h>

enum { DESIGNS = 500000 };

int main(void)
{
    static const double nodes_nm[] = {22, 28}; /* in the scaling tables, and between their columns */
    for (size_t node = 0; node < G_N_ELEMENTS(nodes_nm); node++) {
        CoshDesign design = cosh_design_default();
        design.node_nm = nodes_nm[node];
        CoshResult result = {.figures[COSH_FIGURE_CYCLES] = 1e6};
        clock_t start = clock();
        for (int64_t i = 0; i < DESIGNS; i++) {
            design.agg_buffer_bytes = COSH_MIB + i;
            cosh_price_run(cosh_technology_default(), &design, &result);
        }
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        printf("price at %g nm: %.0f designs/s\n", design.node_nm, DESIGNS / seconds);
    }
    return 0;
}
