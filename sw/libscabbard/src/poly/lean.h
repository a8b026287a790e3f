/* Products in as little memory as can be: Karatsuba's split, depth first and in place.
 *
 * The ring's n is a multiple of 64, and it is not plain. All is aligned to 4 bytes. */
#ifndef SCB_POLY_LEAN_H
#define SCB_POLY_LEAN_H

#include "ring.h"

#include <stdint.h>

/* Turns a secret, in the second half of 2n coefficients, into its Toeplitz matrix. */
void scb_lean_set_secret(scb_ring ring, uint16_t *diagonals);

/* sum += entry * secret, exact to 16 bits. It borrows both operands, and restores them. */
void scb_lean_add(scb_ring ring, uint16_t *sum, uint16_t *diagonals, uint16_t *entry);

/* Makes the sum a polynomial of the ring, once. */
void scb_lean_finish(scb_ring ring, uint16_t *sum);

#endif
