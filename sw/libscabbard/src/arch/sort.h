/* Sorting secret words: no branch or address depends on them. */
#ifndef SCB_ARCH_SORT_H
#define SCB_ARCH_SORT_H

#include <stddef.h>
#include <stdint.h>

#define SCB_SORT_MAX_COUNT 1024

/* The vector kernel sets half of the words aside, and pads the others. */
#define SCB_SORT_WORDS (SCB_SORT_MAX_COUNT + SCB_SORT_MAX_COUNT / 2)

/* Into ascending order. `words` has room for SCB_SORT_WORDS, any of which may be overwritten with
 * copies of the secret. */
void scb_sort(int32_t *words, size_t count);

void scb_portable_sort(int32_t *words, size_t count);
void scb_vector_sort(int32_t *words, size_t count);

/* The largest power of two below `count`; 0 if there is none. */
static inline size_t scb_power_below(size_t count)
{
    size_t power = SCB_SORT_MAX_COUNT;
    while (power >= count && power > 0)
        power >>= 1;
    return power;
}

/* The next multiple of `step` after i in which the bit p is clear, as it is in i. */
static inline size_t scb_next_without(size_t i, size_t step, size_t p)
{
    return ((i | p) + step) & ~p;
}

#endif
