#include <stdint.h>

#define SLICE_LANES 1
#define SLICES_AT_ONCE 1

typedef uintptr_t lane;
typedef lane slice;

static inline slice slice_load(const lane *from)
{
    return *from;
}

static inline void slice_store(lane *to, slice value)
{
    *to = value;
}

static inline lane *slice_next(lane *at)
{
    return at + 1;
}

static inline slice slice_up(slice value, unsigned bits)
{
    return value << bits;
}

static inline slice slice_down(slice value, unsigned bits)
{
    return value >> bits;
}

static inline slice slice_select(slice mask, slice set, slice clear)
{
    return clear ^ ((set ^ clear) & mask);
}

static inline slice slice_all(lane value)
{
    return value;
}

static inline slice slice_if_odd(slice value)
{
    slice mask = 0 - (value & 1);
    __asm__("" : "+r"(mask)); /* or the mask may become a branch */
    return mask;
}

static inline slice slice_if_negative(slice value)
{
    return slice_if_odd(value >> (8 * sizeof value - 1));
}

#include "arch/division_rounds.h"

void scb_portable_divide(scb_division *division)
{
    divide_in_rounds(division);
}
