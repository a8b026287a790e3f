/* The multiplier for the Cortex-M4's DSP instructions. */
#include "arch/cortex-m4/karatsuba.h"
#include "arch/cortex-m4/tiles.h"
#include "ntt.h"

#if !SCB_NTT_SERVES_THE_BUILD
#define LAYER(name, formula, parts, ...)                                                           \
    ((parts) == 2 ? scb_m4_##name(__VA_ARGS__) : LAYER_IN_C(name, formula, parts, __VA_ARGS__))
#define FOR_EACH_TILE SCB_FOR_EACH_M4_TILE
#define TOEPLITZ_LEAVES(tile) scb_m4_leaves_##tile
#define WIPE scb_cpu()->wipe
#define NAMED_PLANS SCB_M4_NAMED_PLANS
#define GENERAL_PLANS SCB_M4_GENERAL_PLANS
#include "poly/walk.h"

const scb_multiplier scb_m4_multiplier = MULTIPLIER;
#endif
