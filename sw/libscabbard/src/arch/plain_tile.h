/* The innermost product of the Toom-Cook form, over any `vec` that has operators. */
#ifndef SCB_ARCH_PLAIN_TILE_H
#define SCB_ARCH_PLAIN_TILE_H

#include "tiles.h"

/* Adds a plain product to 2 * tile sums. `padded` has LANES zeros before and after its tile, so
 * that a load at any offset gives it shifted by so many places. */
SCB_INLINE void multiply_plain_tile(size_t tile, uint16_t *sums, const uint16_t *padded,
                                    const uint16_t *scalars)
{
    const size_t blocks = tile / LANES;
    const size_t shifted_blocks = blocks + (LANES > 1);
    vec sum[2 * SCB_MAX_TILE / LANES];
    load_parts(sum, sums, (unsigned)(2 * blocks), LANES);
    for (size_t shift = 0; shift < LANES; shift++) {
        vec shifted[SCB_MAX_TILE / LANES + 1];
        load_parts(shifted, padded + LANES - shift, (unsigned)shifted_blocks, LANES);
#pragma GCC unroll 4
        for (size_t block = 0; block < blocks; block++) {
            const vec scalar = vec_all(scalars[block * LANES + shift]);
            UNROLLED
            for (size_t k = 0; k < shifted_blocks; k++)
                sum[block + k] += scalar * shifted[k];
        }
    }
    store_parts(sums, sum, (unsigned)(2 * blocks), LANES);
}

#endif
