/* The multiplier for any CPU. */
#include "arch/portable/lanes.h"

#ifndef SCB_CORTEX_M4
#define FOR_EACH_TILE SCB_FOR_EACH_PORTABLE_TILE
#define TOEPLITZ_LEAVES(tile) scb_portable_leaves_##tile
#define WIPE scb_portable_wipe
#define NAMED_PLANS SCB_PORTABLE_NAMED_PLANS
#define GENERAL_PLANS SCB_PORTABLE_GENERAL_PLANS
#include "arch/plain_tile.h"
#include "walk.h"

const scb_multiplier scb_portable_multiplier = MULTIPLIER;
#endif
