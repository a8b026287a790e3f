/* The vector layer on ARMv7 NEON. vector.h states the contracts. */
#ifndef SCB_ARCH_VECTOR_NEON_H
#define SCB_ARCH_VECTOR_NEON_H

#include <arm_neon.h>

#define VECTOR_NAME "neon"
#define VECTOR_REGISTER "+w"

SCB_INLINE vec vec_load(const void *from)
{
    return (vec)vld1q_u8(from);
}

SCB_INLINE void vec_store(void *to, vec value)
{
    vst1q_u8(to, (uint8x16_t)value);
}

SCB_INLINE vec vec_load_groups(const uint8_t *from, size_t stride)
{
    (void)stride;
    return vec_load(from);
}

SCB_INLINE void vec_store_groups(uint8_t *to, size_t stride, vec value)
{
    (void)stride;
    vec_store(to, value);
}

SCB_INLINE vec vec_load_bytes(const uint8_t *from)
{
    return (vec)vmovl_u8(vld1_u8(from));
}

SCB_INLINE void vec_store_bytes(uint8_t *to, vec value)
{
    vst1_u8(to, vmovn_u16((uint16x8_t)value));
}

/* Hidden from the compiler, the step becomes the load's or store's own post-increment. */
SCB_INLINE const uint16_t *vec_step(const uint16_t *pointer, ptrdiff_t count)
{
    ptrdiff_t bytes = count * (ptrdiff_t)sizeof *pointer;
    if (__builtin_constant_p(bytes) && bytes != VECTOR_BYTES)
        __asm__("" : "+r"(bytes));
    pointer = (const uint16_t *)((const uint8_t *)pointer + bytes);
    __asm__("" : "+r"(pointer));
    return pointer;
}

/* With the intrinsic, GCC copies the table and the result between registers. */
SCB_INLINE vec vec_pick_bytes(vec bytes, vec indices)
{
    vec picked;
    __asm__("vtbl.8 %e0, {%e1, %f1}, %e2\n"
            "vtbl.8 %f0, {%e1, %f1}, %f2"
            : "=&w"(picked)
            : "w"(bytes), "w"(indices));
    return picked;
}

SCB_INLINE vec vec_select(vec mask, vec set, vec clear)
{
    return (vec)vbslq_u16((uint16x8_t)mask, (uint16x8_t)set, (uint16x8_t)clear);
}

/* With the operators, GCC would take these two through the ARM registers. */
SCB_INLINE vec vec_shift_left_64(vec value, vec64 bits)
{
    return (vec)vshlq_u64((uint64x2_t)value, (int64x2_t)bits);
}

SCB_INLINE vec vec_shift_right_64(vec value, unsigned bits)
{
    return (vec)vshlq_u64((uint64x2_t)value, vdupq_n_s64(-(int64_t)bits));
}

SCB_INLINE vec vec_shifts(vec bits)
{
    return bits;
}

SCB_INLINE vec vec_shift_left(vec value, vec shifts)
{
    return (vec)vshlq_u16((uint16x8_t)value, (int16x8_t)shifts);
}

SCB_INLINE vec vec_multiply_fractions(vec a, vec b)
{
    return (vec)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}

/* With the intrinsics, GCC copies the halves between registers. */
SCB_INLINE vec vec_add_pairs(vec first, vec second)
{
    __asm__("vpadd.i16 %e0, %e0, %f0\n"
            "vpadd.i16 %f0, %e1, %f1"
            : "+&w"(first)
            : "w"(second));
    return first;
}

SCB_INLINE vec vec_even_lanes(vec first, vec second)
{
    return (vec)vuzpq_u16((uint16x8_t)first, (uint16x8_t)second).val[0];
}

SCB_INLINE vec vec_count_ones(vec value)
{
    return (vec)vpaddlq_u8(vcntq_u8((uint8x16_t)value));
}

/* With the intrinsics, GCC copies both vectors first. */
SCB_INLINE void vec_transpose_32(vec32 *a, vec32 *b, size_t run)
{
    if (run == 1)
        __asm__("vtrn.32 %q0, %q1" : "+w"(*a), "+w"(*b));
    else
        __asm__("vswp %f0, %e1" : "+w"(*a), "+w"(*b));
}

SCB_INLINE two_words two_words_load(const uint8_t **from)
{
    const two_words words = (two_words)vld1q_u8(*from);
    *from = (const uint8_t *)vec_step((const uint16_t *)*from, LANES);
    return words;
}

/* With the intrinsics, GCC copies each word to another register first. */
SCB_INLINE pair64 pair_add_first(pair64 sums, two_words words)
{
    __asm__("vaddw.u32 %q0, %q0, %e1" : "+w"(sums) : "w"(words));
    return sums;
}

SCB_INLINE pair64 pair_add_second(pair64 sums, two_words words)
{
    __asm__("vaddw.u32 %q0, %q0, %f1" : "+w"(sums) : "w"(words));
    return sums;
}

SCB_INLINE pair64 pair_add_word(pair64 sums, const uint8_t *word)
{
    return (pair64)vaddw_u32((uint64x2_t)sums, (uint32x2_t)vld1_u8(word));
}

/* The others belong to the caller, and hold its values again by now. */
SCB_INLINE void vec_clear_registers(void)
{
    __asm__ volatile(".irp n, 0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15\n"
                     "vmov.i8 q\\n, #0\n"
                     ".endr"
                     :
                     :
                     : "q0", "q1", "q2", "q3", "q8", "q9", "q10", "q11", "q12", "q13", "q14",
                       "q15");
}

#endif
