/* The inner loops. portable/ is the reference; vector/ gives the same results with NEON or AVX2,
 * and cortex-m4/ with that CPU's DSP instructions.
 *
 * Counts of coefficients are multiples of 64. Strings of bytes may have any alignment. */
#ifndef SCB_ARCH_KERNELS_H
#define SCB_ARCH_KERNELS_H

#include "util/bytes.h"

#include <scabbard/scabbard.h>

/* ---- Keccak-f[1600] of FIPS 202 ----
 * A state starts as zeros. Its form is then the kernels' own, and keccak_bytes.h reads it. Except
 * on the Cortex-M4, lane (x, y) is lanes[x + 5 * y]. */

#define SCB_KECCAK_LANES 25
#define SCB_KECCAK_ROUNDS 24

extern const uint64_t scb_keccak_round_constants[SCB_KECCAK_ROUNDS];

typedef void scb_kernel_keccak_permute(uint64_t lanes[SCB_KECCAK_LANES]);

/* Adds bytes to the first `count` lanes. */
typedef void scb_kernel_keccak_add(uint64_t *restrict lanes, const uint8_t *restrict bytes,
                                   size_t count);

/* ---- Coefficients as a string of bits, least significant first ----
 * `bits` is 1 to 16. */

/* Keeps the low `bits` of each value, so it serves two's complement too. */
typedef void scb_kernel_pack(uint8_t *restrict bytes, const uint16_t *restrict values, size_t count,
                             unsigned bits);
typedef void scb_kernel_unpack(uint16_t *restrict values, const uint8_t *restrict bytes,
                               size_t count, unsigned bits);
typedef void scb_kernel_unpack_signed(int16_t *restrict values, const uint8_t *restrict bytes,
                                      size_t count, unsigned bits);

/* ---- Secret coefficients ---- */

/* The centred binomial: each coefficient is the weight of `bound` bits of noise, less that of the
 * next `bound`. Needs bound <= 7. */
typedef void scb_kernel_sample(int16_t *restrict secret, const uint8_t *restrict noise,
                               size_t count, unsigned bound);

/* Non-zero if any coefficient lies outside [-bound, bound]. Takes the same time either way. */
typedef uint32_t scb_kernel_out_of_range(const int16_t *secret, size_t count, unsigned bound);

/* ---- Dropping low bits, in place and modulo 2^16 ----
 * Packing then drops the high ones, which is the reduction modulo q or p. */

/* values = (values + offset) >> down */
typedef void scb_kernel_round(uint16_t *values, size_t count, uint16_t offset, unsigned down);

/* values = (values + offset - (subtrahend << up)) >> down */
typedef void scb_kernel_round_difference(uint16_t *restrict values,
                                         const uint16_t *restrict subtrahend, size_t count,
                                         unsigned up, uint16_t offset, unsigned down);

/* Sets the first of three runs of `count` values to the bitwise majority of all three. */
typedef void scb_kernel_majority(uint16_t *values, size_t count);

/* ---- The sums of the core's checksum command, before they are cut to its width ---- */

#define SCB_WORD_SUMS 4

/* Of `count` 64-bit words: the sum of the low halves, and that of the high halves; then the same
 * two with each half times the number of words after it. */
typedef void scb_kernel_sum_words(uint64_t sums[SCB_WORD_SUMS], const uint8_t *words, size_t count);

/* ---- Copying and wiping ---- */

/* memcpy() for SCB_COPY_STEP bytes or more. */
#define SCB_COPY_STEP 128
typedef void scb_kernel_copy(void *restrict to, const void *restrict from, size_t len);

/* scabbard_wipe() for long buffers at even addresses. The vector kernel clears its registers. */
typedef void scb_kernel_wipe(void *memory, size_t len);

/* ---- The table ---- */

/* clang-format off */
#define SCB_FOR_EACH_KERNEL(X, prefix) \
    X(prefix, keccak_permute) X(prefix, keccak_add) \
    X(prefix, pack) X(prefix, unpack) X(prefix, unpack_signed) \
    X(prefix, sample) X(prefix, out_of_range) \
    X(prefix, round) X(prefix, round_difference) X(prefix, majority) \
    X(prefix, sum_words) X(prefix, copy) X(prefix, wipe)
/* clang-format on */

#define SCB_KERNEL_MEMBER(prefix, name) scb_kernel_##name *name; /* NOLINT(*-macro-parentheses) */
#define SCB_KERNEL_DECLARATION(prefix, name) scb_kernel_##name prefix##_##name;
#define SCB_KERNEL_ENTRY(prefix, name) .name = prefix##_##name,

typedef struct scb_kernels {
    const char *name;
    SCB_FOR_EACH_KERNEL(SCB_KERNEL_MEMBER, )
} scb_kernels;

SCB_FOR_EACH_KERNEL(SCB_KERNEL_DECLARATION, scb_portable)
SCB_FOR_EACH_KERNEL(SCB_KERNEL_DECLARATION, scb_vector)
SCB_FOR_EACH_KERNEL(SCB_KERNEL_DECLARATION, scb_m4)
extern const scb_kernels scb_portable_kernels;
extern const scb_kernels scb_vector_kernels;
extern const scb_kernels scb_m4_kernels;

/* The fastest kernels that this CPU can run. It takes a few instructions, and keeps no state. */
const scb_kernels *scb_cpu(void);

#endif
