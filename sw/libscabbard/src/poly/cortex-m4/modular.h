/* Arithmetic modulo the NTT's prime p, on signed words that are only partly reduced. */
#ifndef SCB_POLY_CORTEX_M4_MODULAR_H
#define SCB_POLY_CORTEX_M4_MODULAR_H

#include "arch/inline.h"
#include "ntt_table.h"

#include <stdint.h>

/* A constant, and that times 2^32 / p. */
typedef struct factor {
    int32_t value;
    int32_t quotient;
} factor;

/* The prime in a register. If it were a constant, the compiler would multiply by it in pieces. */
SCB_INLINE int32_t held_prime(void)
{
    int32_t prime = SCB_NTT_PRIME;
    __asm__("" : "+r"(prime));
    return prime;
}

/* The multiple of p that is nearest to x * w, give or take |x| / 2^33. */
SCB_INLINE int32_t nearest_multiple(int32_t x, factor w)
{
    int32_t multiple;
    __asm__("smmulr %0, %1, %2" : "=r"(multiple) : "r"(x), "r"(w.quotient));
    return multiple;
}

/* Only the difference need fit in a word. */
SCB_INLINE int32_t less_multiple(int32_t x, int32_t multiple, int32_t p)
{
    return (int32_t)((uint32_t)x - (uint32_t)multiple * (uint32_t)p);
}

/* Barrett's multiplication: addend + x * w, where x * w is brought within p (1/2 + |x| / 2^33). */
SCB_INLINE int32_t add_times(int32_t addend, int32_t x, factor w, int32_t p)
{
    const int32_t multiple = nearest_multiple(x, w);
    __asm__("mla %0, %1, %2, %3" : "=r"(x) : "r"(x), "r"(w.value), "r"(addend));
    return less_multiple(x, multiple, p);
}

SCB_INLINE int32_t times(int32_t x, factor w, int32_t p)
{
    const int32_t multiple = nearest_multiple(x, w);
    __asm__("mul %0, %1, %2" : "=r"(x) : "r"(x), "r"(w.value));
    return less_multiple(x, multiple, p);
}

SCB_INLINE int32_t reduced(int32_t x, int32_t p)
{
    return less_multiple(x, nearest_multiple(x, (factor)SCB_NTT_ONE), p);
}

/* Montgomery's reduction: x / 2^32, within p / 2 + |x| / 2^32. */
SCB_INLINE int32_t divided(int64_t x, int32_t p)
{
    const int32_t multiple = (int32_t)((uint32_t)x * SCB_NTT_MINUS_INVERSE);
    return (int32_t)((x + (int64_t)multiple * p) >> 32);
}

#endif
