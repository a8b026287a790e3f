/* The multiplier for NEON or AVX2. */
#include "arch/vector/vector.h"

#define TOEPLITZ_LEAVES(tile) scb_vector_leaves_##tile
#define WIPE scb_vector_wipe
#ifdef __ARM_NEON
#include "arch/vector/neon_tiles.h"
#define FOR_EACH_TILE SCB_FOR_EACH_NEON_TILE
#define NAMED_PLANS SCB_NEON_NAMED_PLANS
#define GENERAL_PLANS SCB_NEON_GENERAL_PLANS
#else
#include "arch/plain_tile.h"
#define FOR_EACH_TILE SCB_FOR_EACH_AVX2_TILE
#define NAMED_PLANS SCB_AVX2_NAMED_PLANS
#define GENERAL_PLANS SCB_AVX2_GENERAL_PLANS
#endif
#include "walk.h"

const scb_multiplier scb_vector_multiplier = MULTIPLIER;
