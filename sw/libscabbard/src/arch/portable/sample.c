#include "arch/inline.h"
#include "arch/kernels.h"

#define GROUP 4 /* coefficients that take whole bytes of noise */

/* Makes `count` coefficients at once, each in its own field of 2 * bound bits of one word. */
SCB_INLINE void sample_word(int16_t *secret, uint32_t noise, unsigned count, unsigned bound)
{
    const unsigned width = 2 * bound;
    uint32_t ones = 0; /* the lowest bit of each field */
    UNROLLED
    for (unsigned i = 0; i < count; i++)
        ones |= 1U << i * width;

    uint32_t weights = 0;
    UNROLLED
    for (unsigned bit = 0; bit < bound; bit++)
        weights += noise >> bit & (ones | ones << bound);

    /* With its top bit set, no field borrows from the next. */
    const uint32_t tops = ones << (width - 1);
    const uint32_t lower = (ones << bound) - ones;
    const uint32_t fields = ((weights & lower) + tops - (weights >> bound & lower)) ^ tops;
    UNROLLED
    for (unsigned i = 0; i < count; i++)
        secret[i] = (int16_t)((int32_t)(fields << (32 - (i + 1) * width)) >> (32 - width));
}

SCB_INLINE void sample(int16_t *secret, const uint8_t *noise, size_t count, unsigned bound)
{
    for (const int16_t *end = secret + count; secret != end; secret += GROUP, noise += bound) {
        SCB_KEEP_SCALAR();
        if (bound <= sizeof(uint32_t)) {
            sample_word(secret, scb_load_bytes(noise, bound), GROUP, bound);
        } else {
            const uint32_t last = scb_load32(noise + bound - sizeof last);
            sample_word(secret, scb_load32(noise), GROUP / 2, bound);
            sample_word(secret + GROUP / 2, last >> (32 - GROUP * bound), GROUP / 2, bound);
        }
    }
}

#define FOR_EACH_BOUND(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7)

#define DEFINE(bound)                                                                              \
    static void sample_##bound(int16_t *secret, const uint8_t *noise, size_t count)                \
    {                                                                                              \
        sample(secret, noise, count, bound);                                                       \
    }
FOR_EACH_BOUND(DEFINE)

#ifdef SCB_ONLY_BOUND
#define IS_BUILT(bound) ((bound) == SCB_ONLY_BOUND)
#else
#define IS_BUILT(bound) true
#endif
#define SAMPLE(bound) IS_BUILT(bound) ? sample_##bound : NULL,

void scb_portable_sample(int16_t *restrict secret, const uint8_t *restrict noise, size_t count,
                         unsigned bound)
{
    static void (*const bounds[])(int16_t *, const uint8_t *, size_t) = {FOR_EACH_BOUND(SAMPLE)};
    bounds[bound - 1](secret, noise, count);
}

uint32_t scb_portable_out_of_range(const int16_t *secret, size_t count, unsigned bound)
{
    uint32_t signs = 0;
    for (size_t i = 0; i < count; i++)
        signs |= (bound - (uint32_t)secret[i]) | (bound + (uint32_t)secret[i]);
    return signs >> 31;
}
