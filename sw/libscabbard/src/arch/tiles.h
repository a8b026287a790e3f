/* Generated from spec/plans.py by `make generate`. */
#ifndef SCB_ARCH_TILES_H
#define SCB_ARCH_TILES_H
/* clang-format off */

#define SCB_TILE_STEP 8
#define SCB_MAX_TILE 48
#define SCB_FOR_EACH_TILE(X) X(8) X(16) X(24) X(32) X(40) X(48)
#define SCB_FOR_EACH_NEON_TILE(X) X(8) X(16) X(24) X(32) X(40) X(48)
#define SCB_FOR_EACH_AVX2_TILE(X) X(16) X(32) X(48)
#define SCB_FOR_EACH_PORTABLE_TILE(X) X(8) X(16) X(24) X(32)
#define SCB_FOR_EACH_M4_TILE(X) X(16) X(24) X(32) X(40)
#define SCB_FOR_EACH_LONG_NEON_TILE(X) X(40) X(48)

/* clang-format on */
#endif
