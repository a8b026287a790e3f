/* The innermost products of the multiplier. */
#ifndef SCB_ARCH_LEAVES_H
#define SCB_ARCH_LEAVES_H

#include "tiles.h"

#include <stddef.h>
#include <stdint.h>

/* A *tile* is a small Toeplitz matrix of size t, held as 2t diagonals. Its entry in row k and
 * column i is diagonals[t + k - i]. A *leaf* is three tiles, and a vector of two halves.
 *
 * For each of `count` leaves, this multiplies the tiles by the halves' sum, by the first half and
 * by the second, and adds that to 3t sums. All are aligned to 4 bytes. */
typedef void scb_multiply_leaves(uint16_t *sums, const uint16_t *diagonals, const uint16_t *vectors,
                                 size_t count);

typedef void scb_multiply_tile(uint16_t *sums, const uint16_t *diagonals, const uint16_t *vector);

#define SCB_DECLARE_LEAVES(tile)                                                                   \
    scb_multiply_leaves scb_portable_leaves_##tile, scb_vector_leaves_##tile, scb_m4_leaves_##tile;
SCB_FOR_EACH_TILE(SCB_DECLARE_LEAVES)

/* Defines one of those from an inline function that also takes the tile's size. */
#define SCB_DEFINE_LEAVES(name, function, tile)                                                    \
    void name##_##tile(uint16_t *sums, const uint16_t *diagonals, const uint16_t *vectors,         \
                       size_t count)                                                               \
    {                                                                                              \
        function(tile, sums, diagonals, vectors, count);                                           \
    }

/* ---- For poly/lean.c. Counts are positive multiples of SCB_RUN, and all is aligned as above ----
 */

#define SCB_RUN ((size_t)32)

/* Of one tile of size SCB_RUN. */
scb_multiply_tile scb_add_tile_product;

/* They go upwards, so `to` may be an operand, or start below one. */
void scb_add_runs(uint16_t *to, const uint16_t *a, const uint16_t *b, size_t count);
void scb_subtract_runs(uint16_t *to, const uint16_t *a, const uint16_t *b, size_t count);

#endif
