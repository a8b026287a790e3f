#include <stdint.h>

#define SCB_INLINE static inline
#define UNROLLED
#define SLICES_AT_ONCE(planes) 1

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

static inline slice slice_next(const lane **from)
{
    return *(*from)++;
}

static inline slice slice_select(slice mask, slice set, slice clear)
{
    return clear ^ ((set ^ clear) & mask);
}

static inline slice slice_hide(slice value)
{
    __asm__("" : "+r"(value));
    return value;
}

#include "arch/division_rounds.h"

void scb_portable_divide(scb_division *division)
{
    divide_in_rounds(division);
}
