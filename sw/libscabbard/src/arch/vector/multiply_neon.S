/* The leaves of arch/leaves.h on NEON. They are in assembly because compilers load one vector to an
 * instruction, and do not keep the scalars in d0 to d7.
 *
 * A tile is up to 4 x 4 blocks of 8 x 8. The vector is in q0 and on, and the sums in q12 and on.
 * Column j of every block on one diagonal of blocks is the same 8 coefficients. So 2 * blocks - 1
 * registers, from q4, serve column j of them all. */
#include "arch/tiles.h"
#include "assembly.inc"

    .altmacro /* for %(expression) as a macro's argument; it takes away the operators & and > */

    sums .req r0
    diagonals .req r1
    vectors .req r2
    count .req r3
    step_back .req r12

.macro range operation, pointer, first, last
    \operation \pointer, {d\first-d\last}
.endm

.macro range_and_advance operation, pointer, first, last
    \operation \pointer!, {d\first-d\last}
.endm

.macro add_halves sum, second
    vadd.i16 q\sum, q\sum, q\second
.endm

.macro multiply_block sum, diagonal, scalars, lane
    vmla.i16 q\sum, q\diagonal, d\scalars[\lane]
.endm

.macro load_pair first, last
    vld1.16 {d\first-d\last}, [diagonals]!
.endm

.macro load_last low, high
    vld1.16 {d\low, d\high}, [diagonals], step_back
.endm

/* An even column starts at a multiple of 4 bytes, as vldm needs. */
.macro load_column j, blocks
    .if \j - \j / 2 * 2
    .irp pair, 1, 2, 3
    .ifgt \blocks - \pair
    load_pair %(4 * \pair + 4), %(4 * \pair + 7)
    .endif
    .endr
    .elseif \blocks - 1
    range_and_advance vldm, diagonals, 8, %(4 * \blocks + 3)
    .endif
    load_last %(4 * \blocks + 4), %(4 * \blocks + 5)
.endm

/* From the last block of columns, which needs the registers that were loaded first. */
.macro multiply_column j, blocks
    .irp column, 3, 2, 1, 0
    .ifgt \blocks - \column
    .irp row, 0, 1, 2, 3
    .ifgt \blocks - \row
    multiply_block %(12 + \row), %(3 + \blocks + \row - \column), %(2 * \column + \j / 4), \
        %(\j - \j / 4 * 4)
    .endif
    .endr
    .endif
    .endr
.endm

/* `diagonals` points at diagonal 8 of the tile's, and moves on to that of the next tile. */
.macro multiply_tile blocks
    range vldm, sums, 24, %(23 + 2 * \blocks)
    .irp j, 0, 1, 2, 3, 4, 5, 6, 7
    load_column \j, \blocks
    multiply_column \j, \blocks
    .endr
    add diagonals, diagonals, #2 * (8 + 16 * \blocks)
    range_and_advance vstm, sums, 24, %(23 + 2 * \blocks)
.endm

.macro define_leaves size, blocks
begin_function scb_vector_leaves_\size
    add diagonals, diagonals, #2 * 8
    mov step_back, #-2 * (16 * (\blocks - 1) + 1)
1:  range vldm, vectors, 0, %(4 * \blocks - 1)
    .irp block, 0, 1, 2, 3
    .ifgt \blocks - \block
    add_halves \block, %(\block + \blocks)
    .endif
    .endr
    multiply_tile \blocks
    .rept 2
    range_and_advance vldm, vectors, 0, %(2 * \blocks - 1)
    multiply_tile \blocks
    .endr
    subs count, count, #1
    bne 1b
end_function scb_vector_leaves_\size
.endm

#define DEFINE_LEAVES(size) define_leaves size, %(size / 8);
SCB_FOR_EACH_NEON_TILE(DEFINE_LEAVES)
