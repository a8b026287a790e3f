/* Products in as little memory as can be: Karatsuba's split, depth first and in place.
 *
 * The ring's n is a multiple of 64, and it is not plain. All is aligned to 4 bytes. */
#ifndef SCB_POLY_LEAN_H
#define SCB_POLY_LEAN_H

#include "ring.h"

#include <stdint.h>

/* Coefficients of a secret that are packed in the room of one. */
#define SCB_LEAN_PACKING 4

/* Packs a secret whose coefficients are -8 to 7. */
void scb_lean_pack(const scb_ring *ring, uint16_t *packed, const int16_t *secret);

/* sum += entry * secret, exact to 16 bits. It borrows the entry and restores it, and leaves secrets
 * in the n coefficients of `spare`. */
void scb_lean_add(const scb_ring *ring, uint16_t *sum, uint16_t *entry, const uint16_t *packed,
                  uint16_t *spare);

/* Makes the sum a polynomial of the ring, once. */
void scb_lean_finish(const scb_ring *ring, uint16_t *sum);

#endif
