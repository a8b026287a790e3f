#include "arch/leaves.h"

#include "lanes.h"

/* Each column of the matrix is a run of diagonals, and is multiplied by one scalar. Columns
 * that are LANES apart are taken together, since they share most of their loads. */
SCB_INLINE void multiply_tile(size_t tile, uint16_t *sums, const uint16_t *diagonals,
                              const uint16_t *vector)
{
    const unsigned blocks = (unsigned)(tile / LANES);
    vec sum[SCB_MAX_TILE / LANES];
    load_parts(sum, sums, blocks, LANES);
#pragma GCC unroll 1
    for (size_t first = 0; first < LANES; first++) {
#pragma GCC unroll 4
        for (size_t block = 0; block < blocks; block++) {
            const size_t column = first + block * LANES;
            const vec scalar = vec_all(vector[column]);
            UNROLLED
            for (size_t k = 0; k < blocks; k++)
                sum[k] += scalar * vec_load(diagonals + tile - column + k * LANES);
        }
    }
    store_parts(sums, sum, blocks, LANES);
}

SCB_INLINE void multiply_leaves(size_t tile, uint16_t *sums, const uint16_t *diagonals,
                                const uint16_t *vectors, size_t count)
{
    for (; count > 0; count--, vectors += 2 * tile) {
        uint16_t both[SCB_MAX_TILE];
        for (size_t i = 0; i < tile; i += LANES)
            vec_store(both + i, vec_load(vectors + i) + vec_load(vectors + tile + i));
        const uint16_t *const parts[3] = {both, vectors, vectors + tile};
#pragma GCC unroll 1
        for (size_t i = 0; i < 3; i++, sums += tile, diagonals += 2 * tile)
            multiply_tile(tile, sums, diagonals, parts[i]);
    }
}

#define DEFINE_LEAVES(tile) SCB_DEFINE_LEAVES(scb_portable_leaves, multiply_leaves, tile)
SCB_FOR_EACH_PORTABLE_TILE(DEFINE_LEAVES)
