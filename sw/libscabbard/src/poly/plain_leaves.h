/* The leaves of a plan in Toom-Cook form. A part of walk.h. */
#ifndef SCB_POLY_PLAIN_LEAVES_H
#define SCB_POLY_PLAIN_LEAVES_H

#include "arch/leaves.h"
#include "splits.h"

/* Karatsuba's split of a leaf, into three tiles `stride` apart. */
SCB_INLINE void split_leaf(size_t tile, uint16_t *to, size_t stride, const uint16_t *leaf)
{
    for (size_t i = 0; i < tile; i += LANES) {
        const vec halves[2] = {vec_load(leaf + i), vec_load(leaf + tile + i)};
        vec at[3];
        evaluate_2(at, halves);
        store_parts(to + i, at, 3, stride);
    }
}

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

/* As scb_multiply_leaves, but a secret is a polynomial like an entry, and a tile has twice as many
 * sums. */
SCB_INLINE void multiply_plain_leaves(size_t tile, uint16_t *sums, const uint16_t *secrets,
                                      const uint16_t *entries, size_t count)
{
    const size_t spaced = tile + LANES;
    uint16_t padded[3 * (SCB_MAX_TILE + LANES) + LANES];
    uint16_t scalars[3 * SCB_MAX_TILE];
    store_parts(padded, (vec[4]){{0}}, 4, spaced);
    for (; count > 0; count--, secrets += 2 * tile, entries += 2 * tile) {
        split_leaf(tile, padded + LANES, spaced, secrets);
        split_leaf(tile, scalars, tile, entries);
#pragma GCC unroll 1
        for (size_t i = 0; i < 3; i++, sums += 2 * tile)
            multiply_plain_tile(tile, sums, padded + i * spaced, scalars + i * tile);
    }
}

#endif
