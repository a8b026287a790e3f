#include "tiles.h"

#include "arch/leaf_loop.h"

#define DEFINE_LEAVES(tile) SCB_DEFINE_LEAVES(scb_m4_leaves, multiply_leaves, tile)
SCB_FOR_EACH_M4_TILE(DEFINE_LEAVES)

void scb_add_tile_product(uint16_t *sums, const uint16_t *diagonals, const uint16_t *vector)
{
    multiply_tile(SCB_RUN, sums, diagonals, vector);
}
