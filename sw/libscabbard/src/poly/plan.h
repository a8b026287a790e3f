/* A plan says how a product is cut into small ones; docs/plans.md explains the terms. Every plan
 * comes from spec/plans.py, which makes only those that are exact. */
#ifndef SCB_POLY_PLAN_H
#define SCB_POLY_PLAN_H

#include "ring.h"

#include <scabbard/scabbard.h>

#define SCB_MAX_LAYERS 6
#define SCB_LANE_BITS 16

typedef enum scb_form { SCB_TOEPLITZ, SCB_TOOM_COOK, SCB_NTT } scb_form;

/* Cuts each of `count` operands into `parts` of `part_size` coefficients. */
typedef struct scb_layer {
    uint16_t parts;
    uint16_t part_size;
    uint16_t count;
} scb_layer;

typedef struct scb_plan {
    scb_form form;
    uint16_t bits_lost;
    uint16_t depth;
    uint16_t size; /* operands are padded to this */

    /* Coefficients of memory for an entry, a secret and a row's sums, once they are split. */
    uint16_t entry_count;
    uint16_t secret_count;
    uint16_t sums_count;

    /* Outermost first. The last is Karatsuba's split of the *leaves* into *tiles*. */
    scb_layer layers[SCB_MAX_LAYERS];
} scb_plan;

static inline bool scb_plan_fits(const scb_plan *plan, scb_ring ring)
{
    return plan->size >= ring.degree && plan->bits_lost + ring.bits <= SCB_LANE_BITS &&
           (ring.kind != SCB_PLAIN || plan->form == SCB_TOOM_COOK);
}

/* No smaller shape needs more. */
static inline size_t scb_plan_bytes(const scb_plan *plan, scabbard_shape shape)
{
    return sizeof(uint16_t) *
           (plan->entry_count + shape.columns * plan->secret_count + shape.rows * plan->sums_count);
}

#endif
