/* The leaves whose vectors are too long for multiply_neon.S to add in registers. */
#include "vector.h"

#ifdef __ARM_NEON
#include "neon_tiles.h"

#define IF_TOEPLITZ(size) tile == (size) ? scb_neon_toeplitz_tile_##size:

SCB_INLINE void multiply_tile(size_t tile, uint16_t *sums, const uint16_t *diagonals,
                              const uint16_t *vector)
{
    (SCB_FOR_EACH_LONG_NEON_TILE(IF_TOEPLITZ) NULL)(sums, diagonals, vector);
}

#include "arch/leaf_loop.h"

#define DEFINE_LEAVES(tile) SCB_DEFINE_LEAVES(scb_vector_leaves, multiply_leaves, tile)
SCB_FOR_EACH_LONG_NEON_TILE(DEFINE_LEAVES)
#endif
