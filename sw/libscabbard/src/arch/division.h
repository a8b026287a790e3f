/* The division steps of Bernstein and Yang, on polynomials f and g modulo 2 or 3.
 *
 * A step adds to g the multiple of f that clears its lowest digit, and divides g by x. If that
 * digit was not zero and delta is positive, the old g becomes f and delta is negated. Then delta,
 * which starts at 0, grows by 1. The lowest digit of f is never zero. */
#ifndef SCB_ARCH_DIVISION_H
#define SCB_ARCH_DIVISION_H

#include "invert.h"

/* Digits are sliced into planes of bits. Modulo 2 there is only the first plane. The sign of a
 * zero means nothing. */
enum { SCB_NONZERO, SCB_NEGATIVE, SCB_MAX_PLANES };

/* A plane as a string of bits, with room to read whole vectors past the highest digit. */
#define SCB_PLANE_BYTES (2 * SCB_INVERT_MAX_DEGREE / 8 + 64)

/* A kernel may take more steps than it is asked for, but fewer than this many more. */
#define SCB_SPARE_STEPS 16

#define SCB_DIVISION_WORKING_BYTES 3328

typedef struct scb_division {
    unsigned planes;
    size_t steps;
    /* At the start, f and g have no digits but their lowest `low_digits`, and the one of g at
     * `high_digit`. */
    size_t low_digits;
    size_t high_digit;
    /* At the end, so many of the lowest digits of f are right. The others and g mean nothing. */
    size_t wanted_digits;
    uint8_t f[SCB_MAX_PLANES][SCB_PLANE_BYTES];
    uint8_t g[SCB_MAX_PLANES][SCB_PLANE_BYTES];
    uint64_t working[SCB_DIVISION_WORKING_BYTES / sizeof(uint64_t)];
} scb_division;

void scb_portable_divide(scb_division *division);
void scb_vector_divide(scb_division *division);

#endif
