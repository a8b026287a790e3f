/* The four layers of poly/layers.h for Karatsuba's split, in karatsuba.S. Sizes are multiples of 8.
 */
#ifndef SCB_ARCH_CORTEX_M4_KARATSUBA_H
#define SCB_ARCH_CORTEX_M4_KARATSUBA_H

#include <stddef.h>
#include <stdint.h>

void scb_m4_split_polynomials(ptrdiff_t size, ptrdiff_t count, uint16_t *to, const uint16_t *from);
void scb_m4_split_matrices(ptrdiff_t size, ptrdiff_t count, uint16_t *diagonals);
void scb_m4_join_results(ptrdiff_t size, ptrdiff_t count, uint16_t *sums);
void scb_m4_join_products(ptrdiff_t size, ptrdiff_t count, uint16_t *sums);

#endif
