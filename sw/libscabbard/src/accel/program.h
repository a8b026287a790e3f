/* Writes commands into a job. docs/job-format.md and docs/offload.md say what each one does. */
#ifndef SCB_ACCEL_PROGRAM_H
#define SCB_ACCEL_PROGRAM_H

#include "service.h"

/* A secret coefficient takes this many bits in the core, in two's complement. */
#define SCB_CORE_SECRET_BITS (8 * SCB_WORD_BYTES / SCB_SECRETS_PER_WORD)
#ifdef SCB_ONLY_WIDTHS
_Static_assert(SCB_ONLY_WIDTHS >> SCB_CORE_SECRET_BITS & 1,
               "cmake/one_scheme.cmake is out of date");
#endif

/* Bytes of commands and of results. */
typedef struct scb_job_size {
    size_t commands;
    size_t results;
} scb_job_size;

/* A byte offset into the core's scratch memory. Offsets and lengths are whole words. */
typedef size_t scb_place;

/* What interleave.c remembers from one item of a job to the next. */
typedef struct scb_interleaving {
    scb_job_size settled; /* the part of the program that a further item leaves alone */
    size_t earlier_items;
    unsigned slot;    /* the newest item's part of the scratch memory */
    bool slot_is_new; /* no earlier item has used it */
} scb_interleaving;

/* A list of commands being written. The caller makes sure that there is room. */
typedef struct scb_program {
    const scb_service *service; /* for every product */
    uint8_t *commands;          /* aligned to a word */
    scb_job_size size;          /* so far */
    scb_place unused;           /* where the next reservation starts */
    scb_place common_end;       /* the places before this are the same for all items */
    scb_place base;             /* added to every other place in a command */
    scb_place unfinished;       /* for products.c: the next of the results that multiply wrote */
    scb_interleaving interleaving;
    bool item_follows; /* so the program need not be whole after this one */
} scb_program;

scb_job_size scb_matvec_size(size_t degree, scabbard_shape shape);

/* Gives the place for its operands: the packed secrets, and then the entries. */
void *scb_put_matvec(scb_program *program, scabbard_shape shape);

/* ---- The commands of full offload ---- */

/* Values of `bits` each. Their count is always a multiple of 64. */
typedef struct scb_packed {
    scb_place at;
    unsigned bits;
} scb_packed;

static inline scb_place scb_reserve(scb_program *program, size_t len)
{
    program->unused += len;
    return program->unused - len;
}

void scb_put_load(scb_program *program, scb_place target, const uint8_t *bytes, size_t len);
void scb_put_store(scb_program *program, scb_place source, size_t len);

/* `hash` is an SCB_HASH_ code. Squeeze, sample and multiply go on from the last absorb. */
void scb_put_absorb(scb_program *program, unsigned hash, scb_place source, size_t len);
void scb_put_squeeze(scb_program *program, scb_place target, size_t len);
void scb_put_sample(scb_program *program, scb_place target, size_t count, unsigned eta);
void scb_put_multiply(scb_program *program, scb_place target, scb_place secret,
                      scabbard_shape shape, unsigned matrix_bits, bool stored_row);
/* Product and finish; products.h has these for any core. No row, or no source, has 0 bits. */
void scb_put_kept_product(scb_program *program, scb_place secret, scabbard_shape shape,
                          unsigned matrix_bits, unsigned row_bits);
void scb_put_kept_finish(scb_program *program, scb_packed target, scb_packed source, size_t count,
                         unsigned addend, unsigned down);

/* target = source << up */
void scb_put_repack(scb_program *program, scb_packed target, scb_packed source, size_t count,
                    unsigned up);
void scb_put_repack_signed(scb_program *program, scb_packed target, scb_packed source,
                           size_t count);
/* target = (source + addend) >> down, from 16-bit coefficients */
void scb_put_round(scb_program *program, scb_packed target, scb_place source, size_t count,
                   unsigned addend, unsigned down);

/* `opcode` is that of subtract, vote, compare or select. */
void scb_put_combine(scb_program *program, unsigned opcode, scb_place target, scb_place source,
                     size_t len);

#endif
