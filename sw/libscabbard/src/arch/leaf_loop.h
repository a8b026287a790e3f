/* scb_multiply_leaves, over a `vec` and a multiply_tile(). */
#ifndef SCB_ARCH_LEAF_LOOP_H
#define SCB_ARCH_LEAF_LOOP_H

#include "leaves.h"

SCB_INLINE void multiply_leaves(size_t tile, uint16_t *sums, const uint16_t *diagonals,
                                const uint16_t *vectors, size_t count)
{
    for (; count > 0; count--, vectors += 2 * tile) {
        _Alignas(4) uint16_t both[SCB_MAX_TILE];
        UNROLLED
        for (size_t i = 0; i < tile; i += LANES)
            vec_store(both + i, ADD(vec_load(vectors + i), vec_load(vectors + tile + i)));
        const uint16_t *const parts[3] = {both, vectors, vectors + tile};
#pragma GCC unroll 1
        for (size_t i = 0; i < 3; i++, sums += tile, diagonals += 2 * tile)
            multiply_tile(tile, sums, diagonals, parts[i]);
    }
}

#endif
