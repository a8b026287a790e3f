/* The multiplier by a number-theoretic transform, for small secrets. spec/ntt.py explains it. */
#ifndef SCB_POLY_CORTEX_M4_NTT_H
#define SCB_POLY_CORTEX_M4_NTT_H

#include "ntt_table.h"
#include "poly/matvec.h"

/* Then the build needs no other multiplier. */
#if defined(SCB_CORTEX_M4) && defined(SCB_ONLY_DEGREE)
#define SCB_NTT_SERVES_THE_BUILD SCB_NTT_SERVES(SCB_ONLY_DEGREE)
#else
#define SCB_NTT_SERVES_THE_BUILD 0
#endif

extern const scb_multiplier scb_ntt_multiplier;

/* NULL unless the NTT is exact for such products, and the search found it fastest in the ring. */
const scb_plan *scb_ntt_plan_for(scb_ring ring, unsigned columns, unsigned secret_bound);

#endif
