/* The light inner loops of schemes with ternary polynomials. They have a table of their own, so
 * that a program without such a scheme does not link them.
 *
 * Values are taken modulo 2^16, so -1 is 0xFFFF. Their counts are multiples of 32, and their arrays
 * may have any alignment. Values, factors and offsets may be secret. */
#ifndef SCB_ARCH_TERNARY_H
#define SCB_ARCH_TERNARY_H

#include "kernels.h"

/* ---- Linear maps, in place ---- */

/* values = factor * values + offset */
typedef void scb_kernel_scale(uint16_t *values, size_t count, int factor, int offset);

/* The same without an offset, and only at even indices. */
typedef void scb_kernel_scale_even(uint16_t *values, size_t count, int factor);

/* values = values + factor * terms */
typedef void scb_kernel_add_multiple(uint16_t *restrict values, const uint16_t *restrict terms,
                                     size_t count, int factor);

/* Each value becomes the sum of itself and all before it. Needs a multiple of 64. */
typedef void scb_kernel_running_sums(uint16_t *values, size_t count);

/* ---- Totals ---- */

typedef uint16_t scb_kernel_sum(const uint16_t *values, size_t count);
typedef uint16_t scb_kernel_dot(const uint16_t *a, const uint16_t *b, size_t count);

/* ---- Reductions, in place ---- */

/* To the signed number that the low `bits` are. */
typedef void scb_kernel_centre(uint16_t *values, size_t count, unsigned bits);

/* To the one of -1, 0 and 1 that is congruent modulo 3. Needs values below 2^14 in size. */
typedef void scb_kernel_trit(uint16_t *values, size_t count);

/* (value * SCB_THIRD + 2^14) >> 15 is then the whole number nearest to a third of the value. */
#define SCB_THIRD 10923

/* ---- Trits and strings of bytes. Here `len` counts the bytes, and may be any number ---- */

/* One trit for each byte, congruent to it. */
typedef void scb_kernel_bytes_to_trits(uint16_t *restrict trits, const uint8_t *restrict bytes,
                                       size_t len);

/* Five trits to a byte, as its digits in base 3: the lowest first, and 2 for -1. Unpacking takes a
 * byte modulo 3^5. */
#define SCB_TRITS_PER_BYTE 5

typedef void scb_kernel_pack_trits(uint8_t *restrict bytes, const uint16_t *restrict trits,
                                   size_t len);
typedef void scb_kernel_unpack_trits(uint16_t *restrict trits, const uint8_t *restrict bytes,
                                     size_t len);

/* ---- The words whose order gives a polynomial of fixed weight ---- */

#define SCB_SORT_KEY_BITS 30

/* Each word is 30 bits of the string, over a *tag* of two bits: 1 in the first `weight` words, 2 in
 * as many more, and 0 in the rest, which must be at least 8. Here `count` is a multiple of 4. */
typedef void scb_kernel_tag_words(int32_t *restrict words, const uint8_t *restrict bytes,
                                  size_t count, size_t weight);

typedef void scb_kernel_read_tags(uint16_t *restrict tags, const int32_t *restrict words,
                                  size_t count);

/* ---- The table ---- */

/* clang-format off */
#define SCB_FOR_EACH_TERNARY_KERNEL(X, prefix) \
    X(prefix, scale) X(prefix, scale_even) X(prefix, add_multiple) X(prefix, running_sums) \
    X(prefix, sum) X(prefix, dot) X(prefix, centre) X(prefix, trit) \
    X(prefix, bytes_to_trits) X(prefix, pack_trits) X(prefix, unpack_trits) \
    X(prefix, tag_words) X(prefix, read_tags)
/* clang-format on */

typedef struct scb_ternary_kernels {
    SCB_FOR_EACH_TERNARY_KERNEL(SCB_KERNEL_MEMBER, )
} scb_ternary_kernels;

SCB_FOR_EACH_TERNARY_KERNEL(SCB_KERNEL_DECLARATION, scb_portable)
SCB_FOR_EACH_TERNARY_KERNEL(SCB_KERNEL_DECLARATION, scb_vector)

/* Those of the same kind as `kernels`. */
const scb_ternary_kernels *scb_ternary_kernels_like(const scb_kernels *kernels);

#endif
