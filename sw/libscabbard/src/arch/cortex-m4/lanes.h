/* As portable/lanes.h, with two lanes in a register and the DSP instructions on them. */
#ifndef SCB_ARCH_CORTEX_M4_LANES_H
#define SCB_ARCH_CORTEX_M4_LANES_H

#include "arch/inline.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define LANES ((size_t)2)

typedef uint32_t vec;

SCB_INLINE vec vec_all(unsigned value)
{
    return (uint16_t)value * 0x00010001U;
}

SCB_INLINE vec vec_load(const uint16_t *from)
{
    vec value;
    __builtin_memcpy(&value, from, sizeof value);
    return value;
}

SCB_INLINE void vec_store(uint16_t *to, vec value)
{
    __builtin_memcpy(to, &value, sizeof value);
}

SCB_INLINE const uint16_t *vec_step(const uint16_t *pointer, ptrdiff_t count)
{
    return pointer + count;
}

/* The compiler keeps the intrinsics for these two in order, since they also set flags. */
SCB_INLINE vec vec_add(vec a, vec b)
{
    vec sum;
    __asm__("uadd16 %0, %1, %2" : "=r"(sum) : "r"(a), "r"(b));
    return sum;
}

SCB_INLINE vec vec_subtract(vec a, vec b)
{
    vec difference;
    __asm__("usub16 %0, %1, %2" : "=r"(difference) : "r"(a), "r"(b));
    return difference;
}

SCB_INLINE vec vec_times(vec a, uint32_t factor)
{
    vec product;
    vec high;
    __asm__("smultb %1, %2, %3\n"
            "smulbb %0, %2, %3\n"
            "pkhbt %0, %0, %1, lsl #16"
            : "=r"(product), "=&r"(high)
            : "r"(a), "r"(factor));
    return product;
}

SCB_INLINE vec vec_up(vec a, unsigned bits)
{
    return bits == 1 ? vec_add(a, a) : (a << bits) & ~(((1U << bits) - 1) << 16);
}

#define ADD(a, b) vec_add(a, b)
#define SUB(a, b) vec_subtract(a, b)
#define TIMES(a, factor) vec_times(a, (uint16_t)(factor))
#define UP(a, bits) vec_up(a, bits)
#define DOWN(a, bits) ((a) >> (bits)&vec_all(0xFFFFU >> (bits)))

#include "arch/parts.h"

#endif
