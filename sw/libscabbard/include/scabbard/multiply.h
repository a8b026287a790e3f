/* Products of polynomials modulo a power of two, under the rules of <scabbard/scabbard.h>.
 *
 * A polynomial is an array of coefficients, constant term first. The arrays are typed, so their
 * lengths count coefficients, not bytes. No branch or address depends on a coefficient, and the
 * calls leave none behind in memory. */
#ifndef SCABBARD_MULTIPLY_H
#define SCABBARD_MULTIPLY_H

#include <scabbard/scabbard.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SCABBARD_MAX_DEGREE 1024
#define SCABBARD_MAX_Q_BITS 16

/* The polynomial by which a product is reduced. */
typedef enum scabbard_ring_kind {
    SCABBARD_RING_PLAIN = 1,      /* none, so the product has 2n - 1 coefficients */
    SCABBARD_RING_CYCLIC = 2,     /* x^n - 1 */
    SCABBARD_RING_NEGACYCLIC = 3, /* x^n + 1 */
    SCABBARD_RING_TRINOMIAL = 4   /* x^n - x^(n/2) + 1, for an even n */
} scabbard_ring_kind;

typedef struct scabbard_ring {
    unsigned kind;   /* a scabbard_ring_kind */
    unsigned degree; /* n, the coefficients of each operand: 1 to SCABBARD_MAX_DEGREE */
    unsigned q_bits; /* the modulus is 2^q_bits: 1 to SCABBARD_MAX_Q_BITS */
} scabbard_ring;

/* The coefficients of a product; 0 if the ring is past the limits. */
SCABBARD_API size_t scabbard_product_count(scabbard_ring ring);

/* result = a * b, on the CPU. The operands' bits above q_bits are ignored, so two's complement
 * serves for negative coefficients. The result's are zero. */
SCABBARD_CHECKED scabbard_status scabbard_multiply(scabbard_ring ring, uint16_t *result,
                                                   size_t result_count, const uint16_t *a,
                                                   size_t a_count, const uint16_t *b,
                                                   size_t b_count);

/* The same in one job of an accelerator, for a b whose coefficients lie between `bound` and its
 * negative. The bound is public. `engine` may be NULL, for the one that takes the fewest cycles. */
SCABBARD_CHECKED scabbard_status scabbard_multiply_small(scabbard_accelerator *accelerator,
                                                         const char *engine, scabbard_ring ring,
                                                         uint16_t *result, size_t result_count,
                                                         const uint16_t *a, size_t a_count,
                                                         const int8_t *b, size_t b_count,
                                                         unsigned bound);

#ifdef __cplusplus
}
#endif

#endif
