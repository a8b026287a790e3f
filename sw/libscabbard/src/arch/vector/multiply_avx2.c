/* The leaves of arch/leaves.h on AVX2. */
#include "arch/leaves.h"
#include "vector.h"

#ifndef __ARM_NEON

/* One instruction multiplies pairs of lanes and adds each pair's two products. With a run of
 * diagonals and two neighbours of the vector, swapped, that is two columns of every second row. */
SCB_INLINE void multiply_tile(size_t tile, uint16_t *sums, const uint16_t *diagonals,
                              const uint16_t *swapped)
{
    vec32 rows[SCB_MAX_TILE / LANES][2] = {{{0}}}; /* the even ones, and the odd ones */
    UNROLLED
    for (size_t column = 0; column < tile; column += 2) {
        int32_t pair;
        memcpy(&pair, swapped + column, sizeof pair);
        const __m256i pairs = _mm256_set1_epi32(pair);
        UNROLLED
        for (size_t i = 0; i < 2 * tile / LANES; i++) {
            const vec run = vec_load(diagonals + tile - column - 1 + i / 2 * LANES + i % 2);
            vec32 *sum = &rows[i / 2][i % 2];
            *sum += (vec32)_mm256_madd_epi16(pairs, (__m256i)run);
            /* Stops the compiler from doing every load or product first, and spilling them. */
            __asm__("" : VECTOR_REGISTER(*sum) : : "memory");
        }
    }
    UNROLLED
    for (size_t k = 0; k < tile / LANES; k++, sums += LANES) {
        const __m256i odd = (__m256i)(rows[k][1] << 16);
        vec_store(sums, vec_load(sums) + (vec)_mm256_blend_epi16((__m256i)rows[k][0], odd, 0xAA));
    }
}

SCB_INLINE void multiply_leaves(size_t tile, uint16_t *sums, const uint16_t *diagonals,
                                const uint16_t *vectors, size_t count)
{
    const vec swap = {EACH_GROUP(0x0302, 0x0100, 0x0706, 0x0504, 0x0B0A, 0x0908, 0x0F0E, 0x0D0C)};
    for (; count > 0; count--, vectors += 2 * tile) {
        uint16_t swapped[3 * SCB_MAX_TILE];
        UNROLLED
        for (size_t i = 0; i < tile; i += LANES) {
            const vec first = vec_pick_bytes(vec_load(vectors + i), swap);
            const vec second = vec_pick_bytes(vec_load(vectors + tile + i), swap);
            store_parts(swapped + i, (vec[]){first + second, first, second}, 3, tile);
        }
        UNROLLED
        for (size_t i = 0; i < 3; i++, sums += tile, diagonals += 2 * tile)
            multiply_tile(tile, sums, diagonals, swapped + i * tile);
    }
}

#define DEFINE_LEAVES(tile) SCB_DEFINE_LEAVES(scb_vector_leaves, multiply_leaves, tile)
SCB_FOR_EACH_AVX2_TILE(DEFINE_LEAVES)

#endif
