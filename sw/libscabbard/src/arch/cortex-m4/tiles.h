/* The tiles of tiles.S, by their size, which is a constant. */
#ifndef SCB_ARCH_CORTEX_M4_TILES_H
#define SCB_ARCH_CORTEX_M4_TILES_H

#include "arch/leaves.h"
#include "lanes.h"

#define SCB_DECLARE_TILE(tile)                                                                     \
    scb_multiply_tile scb_m4_toeplitz_tile_##tile, scb_m4_plain_tile_##tile;
SCB_FOR_EACH_M4_TILE(SCB_DECLARE_TILE)

#define SCB_IF_TOEPLITZ(size) tile == (size) ? scb_m4_toeplitz_tile_##size:
#define SCB_IF_PLAIN(size) tile == (size) ? scb_m4_plain_tile_##size:

SCB_INLINE void multiply_tile(size_t tile, uint16_t *sums, const uint16_t *diagonals,
                              const uint16_t *vector)
{
    (SCB_FOR_EACH_M4_TILE(SCB_IF_TOEPLITZ) NULL)(sums, diagonals + tile, vector);
}

/* As that of arch/plain_tile.h. */
SCB_INLINE void multiply_plain_tile(size_t tile, uint16_t *sums, const uint16_t *padded,
                                    const uint16_t *scalars)
{
    (SCB_FOR_EACH_M4_TILE(SCB_IF_PLAIN) NULL)(sums, padded + LANES, scalars);
}

#endif
