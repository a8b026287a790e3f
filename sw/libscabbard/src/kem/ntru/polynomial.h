/* NTRU's polynomials, in Z[x] / (x^n - 1). Phi is 1 + x + ... + x^(n-1).
 *
 * A polynomial is an array of `room` coefficients modulo 2^16, of which those from n on are 0. Bits
 * above q mean nothing, except in a *small* polynomial, whose coefficients are signed numbers. A
 * *ternary* one is small, has only -1, 0 and 1, and has 0 as coefficient n - 1. */
#ifndef SCB_KEM_NTRU_POLYNOMIAL_H
#define SCB_KEM_NTRU_POLYNOMIAL_H

#include "arch/ternary.h"
#include "ntru.h"

/* What the functions below work with, during one step. All its memory is the item's scratch. */
typedef struct scb_ntru_work {
    const scb_ntru *set;
    scb_product *product;
    const scb_kernels *cpu;
    const scb_ternary_kernels *ternary;
    size_t room;
    /* Any of the functions may overwrite these two, which have a polynomial's size. */
    uint8_t *bytes;
    uint16_t *spare;
    uint8_t *unused; /* the rest, where a sort or an inversion has its memory */
} scb_ntru_work;

scb_ntru_work scb_ntru_start_step(const scb_item *item, scb_product *product);

/* Takes room for a polynomial from the scratch. */
uint16_t *scb_ntru_new_polynomial(scb_ntru_work *work);

/* For a step that takes so many polynomials, and needs `more` for a sort or an inversion. */
size_t scb_ntru_scratch_bytes(const scb_ntru *set, size_t polynomials, size_t more);

/* ---- arithmetic.c. A function of one polynomial works in place ---- */

/* Zeroes the coefficients from `first` on. */
void scb_ntru_clear_from(const scb_ntru_work *work, uint16_t *a, size_t first);

/* to = x * a */
void scb_ntru_times_x(const scb_ntru_work *work, uint16_t *to, const uint16_t *a);

void scb_ntru_scale(const scb_ntru_work *work, uint16_t *a, int factor);

/* a = a + factor * b */
void scb_ntru_add_multiple(const scb_ntru_work *work, uint16_t *a, int factor, const uint16_t *b);

/* Diff(a) = (x - 1) * a */
void scb_ntru_diff(const scb_ntru_work *work, uint16_t *a);

/* Centre(a): small, with coefficients from -q / 2 to q / 2 - 1. */
void scb_ntru_centre(const scb_ntru_work *work, uint16_t *a);

/* Fold(a): a modulo Phi. */
void scb_ntru_fold(const scb_ntru_work *work, uint16_t *a);

/* Fold_3(a), of a small a: ternary, and congruent modulo 3 and Phi. */
void scb_ntru_fold_3(const scb_ntru_work *work, uint16_t *a);

/* Lift(m), of a ternary m: small, congruent modulo 3 and Phi, and a multiple of x - 1. */
void scb_ntru_lift(const scb_ntru_work *work, uint16_t *m);

/* Ends a step: the product of `a` and a ternary polynomial is begun wherever the handle runs. */
void scb_ntru_begin_product(const scb_ntru_work *work, const uint16_t *a, const uint16_t *ternary);

/* The product that the step before began. */
void scb_ntru_take_product(const scb_ntru_work *work, uint16_t *result);

/* a = a * b, on the CPU. The operation must need `multiplies_itself`. */
void scb_ntru_multiply(const scb_ntru_work *work, uint16_t *a, const uint16_t *b);

/* Inv_3(a) of a ternary a, and Inv_q(a): the inverse modulo Phi, or 0 if there is none. Both need
 * scb_invert_bytes() more, and the second multiplies. */
void scb_ntru_invert_3(const scb_ntru_work *work, uint16_t *inverse, const uint16_t *a);
void scb_ntru_invert_q(const scb_ntru_work *work, uint16_t *inverse, const uint16_t *a);

/* ---- encoding.c. No encoding holds coefficient n - 1 ---- */

/* PackT and UnpackT: five coefficients of a ternary polynomial in each byte. */
void scb_ntru_pack_t(const scb_ntru_work *work, uint8_t *bytes, const uint16_t *a);
void scb_ntru_unpack_t(const scb_ntru_work *work, uint16_t *a, const uint8_t *bytes);

/* PackQ and UnpackQ. Packing sets coefficient n - 1 to 0 as well. */
void scb_ntru_pack_q(const scb_ntru_work *work, uint8_t *bytes, uint16_t *a);
void scb_ntru_unpack_q(const scb_ntru_work *work, uint16_t *a, const uint8_t *bytes);

/* UnpackSum: the last coefficient makes the sum of them all 0. */
void scb_ntru_unpack_sum(const scb_ntru_work *work, uint16_t *a, const uint8_t *bytes);

/* The bits of PackQ's last byte that follow the last coefficient. */
uint32_t scb_ntru_padding(const scb_ntru *set, const uint8_t *bytes);

/* ---- sampling.c. Each gives a ternary polynomial ---- */

/* Iid and IidPlus, of n - 1 bytes. */
void scb_ntru_iid(const scb_ntru_work *work, uint16_t *a, const uint8_t *coins);
void scb_ntru_iid_plus(const scb_ntru_work *work, uint16_t *a, const uint8_t *coins);

/* Fixed, of 30 (n - 1) bits. It needs SCB_SORT_WORDS more. */
void scb_ntru_fixed(const scb_ntru_work *work, uint16_t *a, const uint8_t *coins);

/* 0 if a ternary polynomial has the weight that Fixed gives. */
uint32_t scb_ntru_weight_differs(const scb_ntru_work *work, const uint16_t *a);

#endif
