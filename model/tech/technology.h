/* The physical constants behind every price. */
#pragma once

typedef struct CoshTechnology CoshTechnology;

/* The compiled-in constants. */
const CoshTechnology *cosh_technology_default(void);
