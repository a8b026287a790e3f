/* Products on the CPU, in any ring, by the plan that the search found best.
 *
 * All operands may be full size and secret. They have the ring's n coefficients, and results have
 * scb_ring_results(), whose bits above the ring's mean nothing. Operands and memory are aligned to
 * 4 bytes, and the caller wipes the memory. */
#ifndef SCB_POLY_MULTIPLIER_H
#define SCB_POLY_MULTIPLIER_H

#include "matvec.h"

/* The result may be one of the operands. */
size_t scb_product_bytes(scb_ring ring);
void scb_multiply(scb_ring ring, uint16_t *result, const uint16_t *a, const uint16_t *b,
                  void *memory);

/* The fastest that this CPU can run. */
const scb_multiplier *scb_fastest_multiplier(void);

/* The search's winner. Every ring has one. */
const scb_plan *scb_plan_for(const scb_multiplier *multiplier, scb_ring ring);

/* Sets the ring, with the fastest multiplier and plan for products of up to so many columns, whose
 * secrets lie within a bound. A bound of 0 is none. */
void scb_matvec_choose(scb_matvec *matvec, scb_ring ring, unsigned columns, unsigned secret_bound);

#endif
