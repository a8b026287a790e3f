/* A *row* is 16 words of 32 bits that the sort keeps in registers. In memory it is aligned as a
 * word is.
 *
 *   row_load, row_store
 *   row_exchange          leaves the smaller of each two words in the row, and the larger in memory
 */
#ifndef SCB_ARCH_VECTOR_ROWS_H
#define SCB_ARCH_VECTOR_ROWS_H

#include "vector.h"

#define ROW_WORDS ((size_t)16)
#define VECTOR_WORDS (VECTOR_BYTES / sizeof(int32_t))
#define ROW_VECTORS (ROW_WORDS / VECTOR_WORDS)

typedef struct row {
    vec32 part[ROW_VECTORS];
} row;

#ifdef __ARM_NEON

/* One instruction moves a whole row, but only in consecutive registers, which must be named. */
#define IN_MEMORY(words) (*(int32_t(*)[ROW_WORDS])(words))

SCB_INLINE row row_load(const int32_t *from)
{
    register vec32 a __asm__("q8"), b __asm__("q9"), c __asm__("q10"), d __asm__("q11");
    __asm__("vldm %4, {q8-q11}"
            : "=w"(a), "=w"(b), "=w"(c), "=w"(d)
            : "r"(from), "m"(IN_MEMORY(from)));
    return (row){{a, b, c, d}};
}

SCB_INLINE void row_store(int32_t *to, row value)
{
    register vec32 a __asm__("q8") = value.part[0], b __asm__("q9") = value.part[1];
    register vec32 c __asm__("q10") = value.part[2], d __asm__("q11") = value.part[3];
    __asm__("vstm %1, {q8-q11}" : "=m"(IN_MEMORY(to)) : "r"(to), "w"(a), "w"(b), "w"(c), "w"(d));
}

SCB_INLINE void row_exchange(row *held, int32_t *other)
{
    __asm__("vldm %5, {q0-q3}\n"
            "vmax.s32 q12, %q0, q0\n"
            "vmax.s32 q13, %q1, q1\n"
            "vmax.s32 q14, %q2, q2\n"
            "vmax.s32 q15, %q3, q3\n"
            "vmin.s32 %q0, %q0, q0\n"
            "vmin.s32 %q1, %q1, q1\n"
            "vmin.s32 %q2, %q2, q2\n"
            "vmin.s32 %q3, %q3, q3\n"
            "vstm %5, {q12-q15}"
            : "+w"(held->part[0]), "+w"(held->part[1]), "+w"(held->part[2]), "+w"(held->part[3]),
              "+m"(IN_MEMORY(other))
            : "r"(other)
            : "q0", "q1", "q2", "q3", "q12", "q13", "q14", "q15");
}

#else

SCB_INLINE row row_load(const int32_t *from)
{
    return (row){{(vec32)vec_load(from), (vec32)vec_load(from + VECTOR_WORDS)}};
}

SCB_INLINE void row_store(int32_t *to, row value)
{
    vec_store(to, (vec)value.part[0]);
    vec_store(to + VECTOR_WORDS, (vec)value.part[1]);
}

SCB_INLINE void row_exchange(row *held, int32_t *other)
{
    row larger = row_load(other);
    UNROLLED
    for (size_t i = 0; i < ROW_VECTORS; i++) {
        const __m256i a = (__m256i)held->part[i];
        const __m256i b = (__m256i)larger.part[i];
        held->part[i] = (vec32)_mm256_min_epi32(a, b);
        larger.part[i] = (vec32)_mm256_max_epi32(a, b);
    }
    row_store(other, larger);
}

#endif

#endif
