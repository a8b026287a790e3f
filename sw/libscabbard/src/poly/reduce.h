/* All that the multiplier knows of the kinds of ring. A part of walk.h. */
#ifndef SCB_POLY_REDUCE_H
#define SCB_POLY_REDUCE_H

#include "ring.h"

/* The part of mix() that fills no whole run of vectors. */
__attribute__((noinline)) static void mix_rest(uint16_t *to, size_t count, int a_weight,
                                               const uint16_t *a, int b_weight, const uint16_t *b,
                                               unsigned down)
{
    const vec a_factor = vec_all((unsigned)a_weight);
    const vec b_factor = vec_all((unsigned)b_weight);
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        vec_store(to + i, (a_factor * vec_load(a + i) + b_factor * vec_load(b + i)) >> down);
    for (; i < count; i++)
        to[i] = (uint16_t)((uint16_t)(a_weight * a[i] + b_weight * b[i]) >> down);
}

/* to = (a_weight * a + b_weight * b) >> down, for constant weights of -1, 0 or 1, and any count. */
SCB_INLINE void mix(uint16_t *to, size_t count, int a_weight, const uint16_t *a, int b_weight,
                    const uint16_t *b, unsigned down)
{
    const vec a_factor = vec_all((unsigned)a_weight);
    const vec b_factor = vec_all((unsigned)b_weight);
    for (const uint16_t *end = a + (count & ~(4 * LANES - 1)); a != end;) {
        UNROLLED
        for (size_t k = 0; k < 4; k++) {
            vec_store(to, (a_factor * vec_load(a) + b_factor * vec_load(b)) >> down);
            to = (uint16_t *)vec_step(to, LANES);
            a = vec_step(a, LANES);
            b = vec_step(b, LANES);
        }
    }
    if (count % (4 * LANES) > 0)
        mix_rest(to, count % (4 * LANES), a_weight, a, b_weight, b, down);
}

SCB_INLINE void copy(uint16_t *to, size_t count, int weight, const uint16_t *from, unsigned down)
{
    mix(to, count, weight, from, 0, from, down);
}

/* Multiplying by a fixed secret is a Toeplitz matrix times a vector: the entry in row k and column
 * i is diagonals[n + k - i]. Modulo the trinomial, that holds for a matrix that gives the upper
 * half of the product first, and then the lower half negated. */
static void write_diagonals(scb_ring ring, uint16_t *diagonals, const uint16_t *secret)
{
    const size_t n = ring.degree;
    const size_t half = n >> 1;
    switch (ring.kind) {
    case SCB_NEGACYCLIC:
        copy(diagonals, n, -1, secret, 0);
        copy(diagonals + n, n, 1, secret, 0);
        break;
    case SCB_TRINOMIAL:
        copy(diagonals, half, 1, secret, 0);
        mix(diagonals + half, half, 1, secret, 1, secret + half, 0);
        copy(diagonals + n, half, 1, secret + half, 0);
        copy(diagonals + n + half, half, -1, secret, 0);
        break;
    case SCB_CYCLIC:
        copy(diagonals, n, 1, secret, 0);
        copy(diagonals + n, n, 1, secret, 0);
        break;
    case SCB_PLAIN:
        __builtin_trap(); /* its matrix is not square, so no such plan fits */
    }
}

/* From what that matrix gives. This and the next also divide by the 2^down of the splits. */
static void read_toeplitz_product(scb_ring ring, uint16_t *result, const uint16_t *sums,
                                  unsigned down)
{
    const size_t half = ring.degree >> 1;
    switch (ring.kind) {
    case SCB_NEGACYCLIC:
    case SCB_CYCLIC:
        copy(result, ring.degree, 1, sums, down);
        break;
    case SCB_TRINOMIAL:
        copy(result, half, -1, sums + half, down);
        copy(result + half, half, 1, sums, down);
        break;
    case SCB_PLAIN:
        __builtin_trap();
    }
}

/* From the 2n coefficients of a plain product, which it overwrites. */
static void reduce_plain_product(scb_ring ring, uint16_t *result, uint16_t *low, unsigned down)
{
    const size_t n = ring.degree;
    const size_t half = n >> 1;
    const uint16_t *high = low + n;
    switch (ring.kind) {
    case SCB_NEGACYCLIC:
        mix(result, n, 1, low, -1, high, down);
        break;
    case SCB_TRINOMIAL: /* x^n = x^half - 1, and x^(n + half) = -1 */
        mix(low, half, 1, low, -1, high + half, 0);
        mix(result, half, 1, low, -1, high, down);
        mix(result + half, half, 1, low + half, 1, high, down);
        break;
    case SCB_CYCLIC:
        mix(result, n, 1, low, 1, high, down);
        break;
    case SCB_PLAIN:
        copy(result, scb_ring_results(ring), 1, low, down);
        break;
    }
}

#endif
