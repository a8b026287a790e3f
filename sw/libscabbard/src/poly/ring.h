/* A ring of polynomials, as a description. */
#ifndef SCB_POLY_RING_H
#define SCB_POLY_RING_H

#include <stdbool.h>
#include <stddef.h>

#define SCB_MAX_DEGREE 1024

/* The polynomial by which products are reduced. Every switch on this names each kind. */
typedef enum scb_ring_kind {
    SCB_NEGACYCLIC, /* x^n + 1 */
    SCB_TRINOMIAL,  /* x^n - x^(n/2) + 1, for an even n */
    SCB_CYCLIC,     /* x^n - 1 */
    SCB_PLAIN,      /* none */
} scb_ring_kind;

typedef struct scb_ring {
    unsigned degree; /* n: coefficients in an operand, 1 to SCB_MAX_DEGREE */
    scb_ring_kind kind;
    unsigned bits; /* coefficients are taken modulo 2^bits; at most 16 */
} scb_ring;

/* Coefficients in a product. */
static inline size_t scb_ring_results(scb_ring ring)
{
    return ring.kind == SCB_PLAIN ? 2 * ring.degree - 1 : ring.degree;
}

/* Room for a product, in the multiples of 64 that the kernels take. */
static inline size_t scb_ring_stride(scb_ring ring)
{
    return (scb_ring_results(ring) + 63) & ~(size_t)63;
}

/* Whether they differ at most in their bits. */
static inline bool scb_ring_is_like(scb_ring a, scb_ring b)
{
    return a.degree == b.degree && a.kind == b.kind;
}

/* Whether a product in `ring` is also right in `wanted`. */
static inline bool scb_ring_covers(scb_ring ring, scb_ring wanted)
{
    return scb_ring_is_like(ring, wanted) && ring.bits >= wanted.bits;
}

#endif
