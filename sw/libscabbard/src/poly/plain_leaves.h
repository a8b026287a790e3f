/* The leaves of a plan in Toom-Cook form. A part of walk.h; needs multiply_plain_tile(). */
#ifndef SCB_POLY_PLAIN_LEAVES_H
#define SCB_POLY_PLAIN_LEAVES_H

#include "arch/leaves.h"
#include "splits.h"

/* Karatsuba's split of a leaf, into three tiles `stride` apart. */
SCB_INLINE void split_leaf(size_t tile, uint16_t *to, size_t stride, const uint16_t *leaf)
{
    UNROLLED
    for (size_t i = 0; i < tile; i += LANES) {
        const vec halves[2] = {vec_load(leaf + i), vec_load(leaf + tile + i)};
        vec at[3];
        evaluate_2(at, halves);
        store_parts(to + i, at, 3, stride);
    }
}

/* As scb_multiply_leaves, but a secret is a polynomial like an entry, and a tile has twice as many
 * sums. */
SCB_INLINE void multiply_plain_leaves(size_t tile, uint16_t *sums, const uint16_t *secrets,
                                      const uint16_t *entries, size_t count)
{
    const size_t spaced = tile + LANES;
    _Alignas(4) uint16_t padded[3 * (SCB_MAX_TILE + LANES) + LANES];
    _Alignas(4) uint16_t scalars[3 * SCB_MAX_TILE];
    store_parts(padded, (vec[4]){vec_all(0)}, 4, spaced);
    for (; count > 0; count--, secrets += 2 * tile, entries += 2 * tile) {
        split_leaf(tile, padded + LANES, spaced, secrets);
        split_leaf(tile, scalars, tile, entries);
#pragma GCC unroll 1
        for (size_t i = 0; i < 3; i++, sums += 2 * tile)
            multiply_plain_tile(tile, sums, padded + i * spaced, scalars + i * tile);
    }
}

#endif
