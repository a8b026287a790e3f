/* A matrix of polynomials times a vector of them, the *secrets*, by a given plan.
 *
 * Each secret is split once for all rows (precomputation), and each row is summed while still split
 * and joined once (lazy interpolation). Entries may come in any order. */
#ifndef SCB_POLY_MATVEC_H
#define SCB_POLY_MATVEC_H

#include "arch/leaves.h"
#include "plan.h"

typedef struct scb_matvec scb_matvec;
typedef struct scb_multiplier scb_multiplier;

struct scb_matvec {
    const scb_multiplier *multiplier;
    const scb_plan *plan; /* one that fits the ring, with a tile that the multiplier has */
    scb_ring ring;

    /* These are set by scb_matvec_start(). */
    uint16_t *split_entry;
    uint16_t *secrets;
    uint16_t *sums;
    scb_multiply_leaves *multiply_leaves;
    size_t leaves;
    void (*add)(const scb_matvec *matvec, unsigned row, unsigned column, const uint16_t *entry);
};

typedef struct scb_named_plan {
    scb_ring ring;
    scb_plan plan;
} scb_named_plan;

/* walk.h, as compiled for one set of kernels, and the plans that suit those. */
struct scb_multiplier {
    void (*start)(scb_matvec *matvec, scabbard_shape shape, void *memory);
    void (*set_secret)(const scb_matvec *matvec, unsigned column, const uint16_t *secret);
    void (*finish)(const scb_matvec *matvec, unsigned row, uint16_t *result);

    const scb_named_plan *named_plans;
    size_t named_count;
    const scb_plan *general_plans; /* fastest first; the last fits every ring */
};

extern const scb_multiplier scb_portable_multiplier;
extern const scb_multiplier scb_vector_multiplier;
extern const scb_multiplier scb_m4_multiplier;

/* For the multipliers. Returns the length of the sums. */
static inline size_t scb_matvec_lay_out(scb_matvec *matvec, scabbard_shape shape, void *memory)
{
    matvec->split_entry = memory;
    matvec->secrets = matvec->split_entry + matvec->plan->entry_count;
    matvec->sums = matvec->secrets + shape.columns * matvec->plan->secret_count;
    return sizeof(uint16_t) * shape.rows * matvec->plan->sums_count;
}

/* Needs scb_plan_bytes() of memory. */
static inline void scb_matvec_start(scb_matvec *matvec, scabbard_shape shape, void *memory)
{
    matvec->multiplier->start(matvec, shape, memory);
}

static inline void scb_matvec_set_secret(const scb_matvec *matvec, unsigned column,
                                         const uint16_t *secret)
{
    matvec->multiplier->set_secret(matvec, column, secret);
}

/* Adds entry * secret[column] to a row. */
static inline void scb_matvec_add(const scb_matvec *matvec, unsigned row, unsigned column,
                                  const uint16_t *entry)
{
    matvec->add(matvec, row, column, entry);
}

/* Gives a row's polynomial, once. */
static inline void scb_matvec_finish(const scb_matvec *matvec, unsigned row, uint16_t *result)
{
    matvec->multiplier->finish(matvec, row, result);
}

#endif
