/* How one product a * s, in any ring, is cut into blocks for a service. docs/products.md derives
 * it.
 *
 * The small operand s is cut into pieces, one for each *column*. A column's entries are the pieces
 * of a, after a has been multiplied by the power of x at which the column's piece starts. So the
 * engine can sum each row. A *strip* is as many columns as one command takes. */
#ifndef SCB_ACCEL_CUT_H
#define SCB_ACCEL_CUT_H

#include "program.h"

typedef struct scb_cut {
    const scb_service *service;
    scb_ring ring;
    /* If set, piece i has every k-th coefficient from the i-th, for k columns, and fills the
     * service's ring. If not, pieces are runs, so short that their products do not wrap around. */
    bool is_strided;
    size_t columns;
    size_t secret_piece; /* coefficients */
    size_t entry_piece;
} scb_cut;

typedef struct scb_strip {
    size_t first_column;
    size_t columns; /* 0 after the last strip */
    size_t rows;
} scb_strip;

typedef struct scb_cost {
    scb_job_size size;
    size_t cycles; /* roughly: enough to choose among services */
} scb_cost;

/* Whether spec/engines.py gives the service a pace. The other calls need one. */
bool scb_takes_blocks(const scb_service *service);

scb_cut scb_cut_for(const scb_service *service, scb_ring ring);
scb_cost scb_cost_of(const scb_cut *cut);

/* Of a demand that the service serves. One that is not cut is given no cycles: for it, a core lists
 * its services fastest first. */
scb_cost scb_cost_on(const scb_service *service, const scb_demand *demand);

/* A plain product starts afresh in each strip, since most of its entries would otherwise be zero.
 */
scb_strip scb_strip_from(const scb_cut *cut, size_t first_column);

#define SCB_FOR_EACH_STRIP(strip, cut)                                                             \
    for (scb_strip strip = scb_strip_from(cut, 0); (strip).columns > 0;                            \
         (strip) = scb_strip_from(cut, (strip).first_column + (strip).columns))

/* The strip's command that starts at that row, which is a multiple of the service's most rows. */
scabbard_shape scb_command_shape(const scb_cut *cut, const scb_strip *strip, size_t first_row);

#endif
