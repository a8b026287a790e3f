/* The thin layer under the vector kernels. Arithmetic is the compiler's own on vector types;
 * neon.h or avx2.h adds the rest. A *group* is 16 bytes of a vector: NEON has one, AVX2 two.
 *
 *   vec_load, vec_store                 at any alignment
 *   vec_load_groups, vec_store_groups   group g at g * stride bytes, stored in that order
 *   vec_load_bytes, vec_store_bytes     a byte for each lane, which is the lane's low one
 *   vec_step                            pointer + count, between two loads or stores
 *   vec_pick_bytes                      each byte by index from its own group; 0xFF gives zero
 *   vec_shift_left                      each lane by its own amount, prepared by vec_shifts
 *   vec_shift_left_64, _right_64        each 64 bits as one
 *   vec_select                          bit by bit
 *   vec_multiply_fractions              signed lanes, as (a * b + 2^14) >> 15
 *   vec_add_pairs                       in each group, the sums of one's neighbours, then another's
 *   vec_even_lanes                      those of one vector, and then those of another
 *   vec_count_ones                      in each lane
 *   vec_transpose_32                    swaps the odd runs of 32-bit words of one vector with the
 *                                       even runs of another; a run is 1, 2 or half a vector
 *   vec_clear_registers
 *   two_words_load                      16 bytes at any alignment, and moves the pointer past them
 *   pair_add_first, _second, _word      adds the two halves of a 64-bit word, each to its own sum
 */
#ifndef SCB_ARCH_VECTOR_VECTOR_H
#define SCB_ARCH_VECTOR_VECTOR_H

#include "arch/inline.h"
#include "arch/kernels.h"

#define GROUP_BYTES 16
#ifdef __ARM_NEON
#define GROUPS 1
#define EACH_GROUP(...) __VA_ARGS__
#else
#define GROUPS 2
#define EACH_GROUP(...) __VA_ARGS__, __VA_ARGS__
#endif
#define VECTOR_BYTES ((size_t)GROUPS * GROUP_BYTES)
#define LANES (VECTOR_BYTES / sizeof(uint16_t))

typedef uint16_t vec __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t vec8 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vec32 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vec64 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t two_words __attribute__((vector_size(GROUP_BYTES)));
typedef uint64_t pair64 __attribute__((vector_size(GROUP_BYTES)));

#ifdef __ARM_NEON
#include "neon.h"
#else
#include "avx2.h"
#endif

#include "arch/parts.h"

#endif
