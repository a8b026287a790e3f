/* Batcher's merge exchange: Knuth, The Art of Computer Programming, algorithm 5.2.2M. */
#include "arch/sort.h"

/* Puts the smaller word at `low`. The difference of two words needs 33 bits. */
static inline void exchange(int32_t *low, int32_t *high)
{
    int32_t out_of_order = (int32_t)(((int64_t)*high - *low) >> 32);
    __asm__("" : "+r"(out_of_order)); /* or the mask may become a branch */
    const int32_t change = (*low ^ *high) & out_of_order;
    *low ^= change;
    *high ^= change;
}

/* After the pass for p, words that are p apart are in order. */
void scb_portable_sort(int32_t *words, size_t count)
{
    const size_t top = scb_power_below(count);
    for (size_t p = top; p > 0; p >>= 1) {
        for (size_t i = 0; i + p < count; i = scb_next_without(i, 1, p))
            exchange(&words[i], &words[i + p]);
        for (size_t s = top; s > p; s >>= 1)
            for (size_t i = 0; i + s < count; i = scb_next_without(i, 1, p))
                exchange(&words[i + p], &words[i + s]);
    }
}
