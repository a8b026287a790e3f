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

#include "arch/leaf_loop.h"

#define DEFINE_LEAVES(tile) SCB_DEFINE_LEAVES(scb_portable_leaves, multiply_leaves, tile)
SCB_FOR_EACH_PORTABLE_TILE(DEFINE_LEAVES)

#ifndef SCB_CORTEX_M4
void scb_add_tile_product(uint16_t *sums, const uint16_t *diagonals, const uint16_t *vector)
{
    multiply_tile(SCB_RUN, sums, diagonals, vector);
}

void scb_add_runs(uint16_t *to, const uint16_t *a, const uint16_t *b, size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        vec_store(to + i, vec_load(a + i) + vec_load(b + i));
}

void scb_subtract_runs(uint16_t *to, const uint16_t *a, const uint16_t *b, size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        vec_store(to + i, vec_load(a + i) - vec_load(b + i));
}
#endif
