/* Inverses modulo 2 or 3 and modulo Phi = 1 + x + ... + x^(n-1), in constant time.
 *
 * Phi must be irreducible, and n at least 3 and at most SCB_INVERT_MAX_DEGREE. Each call reads n
 * coefficients. It writes n rounded up to 64, which are zero from n - 1 on. The inverse of 0 is 0.
 * `inverse` may be `a`. `memory` is aligned to 8 bytes, and the caller wipes it. */
#ifndef SCB_ARCH_INVERT_H
#define SCB_ARCH_INVERT_H

#include <stddef.h>
#include <stdint.h>

#define SCB_INVERT_MAX_DEGREE 1024

size_t scb_invert_bytes(size_t n);

/* Reads the low bit of each coefficient, and gives 0 or 1. */
void scb_invert_mod2(uint16_t *inverse, const uint16_t *a, size_t n, void *memory);

/* Takes and gives -1, 0 or 1. */
void scb_invert_mod3(int16_t *inverse, const int16_t *a, size_t n, void *memory);

#endif
