/* Each split takes three products of half the size:
 *
 *     | M  U | | v0 |   | M (v0 + v1) + (U - M) v1 |
 *     | L  M | | v1 | = | M (v0 + v1) + (L - M) v0 |
 *
 * Among the matrix's four quarters of diagonals, U is the first two, M the middle two and L the
 * last two. */
#include "lean.h"

#include "arch/leaves.h"
#ifdef SCB_CORTEX_M4
#include "arch/cortex-m4/lanes.h"
#else
#include "arch/portable/lanes.h"
#endif
#include "reduce.h"

#define add scb_add_runs
#define subtract scb_subtract_runs

/* The last split has room for copies, which saves undoing them. */
__attribute__((noinline)) static void add_leaf(uint16_t *sum, const uint16_t *diagonals,
                                               const uint16_t *vector)
{
    _Alignas(4) uint16_t spare[2 * SCB_RUN];
    const uint16_t *middle = diagonals + SCB_RUN;
    uint16_t *lower_sum = sum + SCB_RUN;

    add(spare, vector, vector + SCB_RUN, SCB_RUN);
    subtract(lower_sum, lower_sum, sum, SCB_RUN);
    scb_add_tile_product(sum, middle, spare);
    add(lower_sum, lower_sum, sum, SCB_RUN);

    subtract(spare, diagonals, middle, 2 * SCB_RUN);
    scb_add_tile_product(sum, spare, vector + SCB_RUN);
    subtract(spare, middle + SCB_RUN, middle, 2 * SCB_RUN);
    scb_add_tile_product(lower_sum, spare, vector);
}

/* For an odd number of tiles. */
static void add_unsplit(size_t n, uint16_t *sum, const uint16_t *diagonals, const uint16_t *vector)
{
    for (size_t row = 0; row < n; row += SCB_RUN)
        for (size_t column = 0; column < n; column += SCB_RUN)
            scb_add_tile_product(sum + row, diagonals + n - SCB_RUN + row - column,
                                 vector + column);
}

/* NOLINTNEXTLINE(misc-no-recursion): at most five deep */
static void add_product(size_t n, uint16_t *sum, uint16_t *d, uint16_t *v)
{
    if (n == 2 * SCB_RUN) {
        add_leaf(sum, d, v);
        return;
    }
    if (n % (2 * SCB_RUN) != 0) {
        add_unsplit(n, sum, d, v);
        return;
    }
    const size_t half = n >> 1;

    /* M (v0 + v1): while the lower sum is kept less the upper, both gain what the upper gains. */
    subtract(sum + half, sum + half, sum, half);
    add(v, v, v + half, half);
    add_product(half, sum, d + half, v);
    subtract(v, v, v + half, half);
    add(sum + half, sum + half, sum, half);

    /* (U - M) v1 */
    subtract(d, d, d + half, n);
    add_product(half, sum, d, v + half);
    add(d + half, d + half, d + n, half);
    add(d, d, d + half, half);

    /* (L - M) v0 */
    subtract(d + n + half, d + n + half, d + n, half);
    subtract(d + n, d + n, d + half, half);
    add_product(half, sum + half, d + n, v);
    add(d + n, d + n, d + half, half);
    add(d + n + half, d + n + half, d + n, half);
}

void scb_lean_set_secret(scb_ring ring, uint16_t *diagonals)
{
    write_diagonals(ring, diagonals, diagonals + ring.degree);
}

void scb_lean_add(scb_ring ring, uint16_t *sum, uint16_t *diagonals, uint16_t *entry)
{
    add_product(ring.degree, sum, diagonals, entry);
}

void scb_lean_finish(scb_ring ring, uint16_t *sum)
{
    if (ring.kind != SCB_TRINOMIAL)
        return;
    /* From (a, b) to (-b, a), as in read_toeplitz_product(). */
    const size_t half = ring.degree >> 1;
    add(sum + half, sum + half, sum, half);
    subtract(sum, sum, sum + half, half);
    add(sum + half, sum + half, sum, half);
}
