/* The single tiles of multiply_neon.S. */
#ifndef SCB_ARCH_VECTOR_NEON_TILES_H
#define SCB_ARCH_VECTOR_NEON_TILES_H

#include "arch/leaves.h"
#include "vector.h"

#define SCB_DECLARE_TILE(size)                                                                     \
    scb_multiply_tile scb_neon_toeplitz_tile_##size, scb_neon_plain_tile_##size;
SCB_FOR_EACH_NEON_TILE(SCB_DECLARE_TILE)

#define SCB_IF_PLAIN(size) tile == (size) ? scb_neon_plain_tile_##size:

/* As that of arch/plain_tile.h. */
SCB_INLINE void multiply_plain_tile(size_t tile, uint16_t *sums, const uint16_t *padded,
                                    const uint16_t *scalars)
{
    (SCB_FOR_EACH_NEON_TILE(SCB_IF_PLAIN) NULL)(sums, padded, scalars);
}

#endif
