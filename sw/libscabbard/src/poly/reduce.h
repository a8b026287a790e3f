/* All that the multiplier knows of the kinds of ring. It needs a `vec`. */
#ifndef SCB_POLY_REDUCE_H
#define SCB_POLY_REDUCE_H

#include "ring.h"

/* The part of mix() that fills no whole run of vectors. */
__attribute__((noinline)) static void mix_rest(uint16_t *to, size_t count, int a_weight,
                                               const uint16_t *a, int b_weight, const uint16_t *b,
                                               unsigned down)
{
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const vec sum = ADD(TIMES(vec_load(a + i), a_weight), TIMES(vec_load(b + i), b_weight));
        vec_store(to + i, DOWN(sum, down));
    }
    for (; i < count; i++)
        to[i] = (uint16_t)((uint16_t)(a_weight * a[i] + b_weight * b[i]) >> down);
}

/* to = (a_weight * a + b_weight * b) >> down, for any count. The weights are constants: 1 or -1,
 * and for b also 0. */
SCB_INLINE void mix(uint16_t *to, size_t count, int a_weight, const uint16_t *a, int b_weight,
                    const uint16_t *b, unsigned down)
{
    for (const uint16_t *end = a + (count & ~(4 * LANES - 1)); a != end;) {
        UNROLLED
        for (size_t k = 0; k < 4; k++) {
            vec sum = a_weight > 0 ? vec_load(a) : SUB(vec_all(0), vec_load(a));
            if (b_weight != 0)
                sum = b_weight > 0 ? ADD(sum, vec_load(b)) : SUB(sum, vec_load(b));
            vec_store(to, DOWN(sum, down));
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
 * half of the product first, and then the lower half negated. The secret may be
 * the second half of the diagonals. */
static inline void write_diagonals(scb_ring ring, uint16_t *diagonals, const uint16_t *secret)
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
        copy(diagonals + n + half, half, -1, diagonals, 0);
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
static inline void read_toeplitz_product(scb_ring ring, uint16_t *result, const uint16_t *sums,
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
static inline void reduce_plain_product(scb_ring ring, uint16_t *result, uint16_t *low,
                                        unsigned down)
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
