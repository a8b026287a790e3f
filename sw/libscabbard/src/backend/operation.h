/* How an operation is written, so that any backend can run it.
 *
 * An operation is a function that works on one *item* of a batch. It is called once for each
 * *step*: the work up to its next matrix-vector product. It puts that product's operands and
 * returns, and has the result by its next step. A step that begins no product is the last. So a
 * backend can multiply at once, or gather the products of many items into one job.
 *
 * The same operation may also be written as a *program*: commands with which the core does it all.
 */
#ifndef SCB_BACKEND_OPERATION_H
#define SCB_BACKEND_OPERATION_H

#include "accel/program.h"

#define SCB_OUTPUTS 2
#define SCB_INPUTS 2

typedef struct scb_item {
    const void *scheme; /* these two are the task's */
    const void *shared;
    unsigned step; /* from 0 */

    /* The item's part of each of the caller's buffers, at any alignment. */
    uint8_t *out[SCB_OUTPUTS];
    const uint8_t *in[SCB_INPUTS];
    const uint8_t *coins; /* only in step 0 */

    /* Aligned memory, of the sizes in scb_needs, which the backend wipes. */
    void *kept;    /* lasts from step to step */
    void *scratch; /* does not, nor past a `put_entry` */
} scb_item;

/* A step calls `begin`, then `put_secret` for each column, and then `put_entry` for each entry of
 * the matrix, in the shape's order. The entry, and each row of the result, has room for
 * scb_ring_stride() coefficients. Those past the ring's mean nothing. */
typedef struct scb_product scb_product;
struct scb_product {
    void (*begin)(scb_product *product, scabbard_shape shape);
    void (*put_secret)(scb_product *product, const int16_t *secret); /* it may be in `entry` */
    uint16_t *entry; /* where to write the next entry before putting it */
    void (*put_entry)(scb_product *product);

    /* Unless the operation has `take_rows`: the rows of the last step's product, which a step may
     * overwrite, until it calls `begin`. Their bits above the ring's mean nothing. */
    uint16_t *result;

    /* If the operation `multiplies_itself`: for scb_multiply() in its ring, until `begin`. */
    void *own_memory;
};

/* Consecutive rows of a product, like those of `result`. The taker may overwrite them. */
typedef struct scb_rows {
    uint16_t *values;
    size_t first; /* these two count coefficients */
    size_t count;
    unsigned step; /* that began the product */
} scb_rows;

typedef struct scb_needs {
    scb_ring ring;
    scabbard_shape shape; /* no product has more rows or columns, or is transposed if it is not */
    size_t kept_bytes;
    size_t scratch_bytes;
    size_t program_scratch_bytes; /* a program keeps nothing */
    uint8_t secret_bound;         /* of the products' secrets, which can make them faster; or 0 */
    /* From this step on, the last product was of a matrix and a secret that both came from a hash,
     * so all zeros can only be damage. 0 if there is no such step. */
    uint8_t first_nonzero_step;
    bool lends;             /* its operation's `lend` may be called */
    bool multiplies_itself; /* it also has products with no small operand */
} scb_needs;

/* A program's size depends on no key or coin. Its results end with a 32-byte hash. */
typedef struct scb_program_form {
    scabbard_status (*write)(const scb_item *item, scb_program *program);
    void (*read)(const scb_item *item, const uint8_t *results);
} scb_program_form;

typedef struct scb_operation {
    scb_needs (*needs)(const void *scheme);
    scabbard_status (*step)(const scb_item *item, scb_product *product);
    const scb_program_form *program; /* NULL if there is none */

    /* Optional, where n is a multiple of 64 and no secret is past 7. Takes each row once and in
     * order: all of them before the next step, or singly within `put_entry`. A backend that gives
     * them singly may give only one polynomial of scratch memory, whatever `needs` says. */
    void (*take_rows)(const scb_item *item, const scb_rows *rows);
    /* Gives two places of n bytes in the item's outputs, at any alignment, where a row of
     * a transposed product may wait until it is taken. The operation later overwrites them. */
    void (*lend)(const scb_item *item, unsigned row, uint8_t *halves[2]);
} scb_operation;

#endif
