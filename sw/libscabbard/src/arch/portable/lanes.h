/* As much of vector/vector.h as the multiplier needs, for any CPU. */
#ifndef SCB_ARCH_PORTABLE_LANES_H
#define SCB_ARCH_PORTABLE_LANES_H

#include "arch/inline.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Without vector registers, more lanes would only make the code longer. */
#if defined(__SSE2__) || defined(__ARM_NEON)
#define LANES ((size_t)8)
#else
#define LANES ((size_t)1)
#endif

typedef uint16_t vec __attribute__((vector_size(LANES * sizeof(uint16_t))));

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

#include "arch/parts.h"

#endif
