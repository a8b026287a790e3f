#include "vector.h"

#define SLICES_AT_ONCE(planes) (GROUPS == 1 ? 2 : 1)

typedef uint64_t lane;
typedef vec64 slice;

SCB_INLINE slice slice_load(const lane *from)
{
    return (slice)vec_load(from);
}

SCB_INLINE void slice_store(lane *to, slice value)
{
    vec_store(to, (vec)value);
}

SCB_INLINE slice slice_next(const lane **from)
{
    const slice value = slice_load(*from);
    *from = (const lane *)vec_step((const uint16_t *)*from, LANES);
    return value;
}

SCB_INLINE slice slice_select(slice mask, slice set, slice clear)
{
    return (slice)vec_select((vec)mask, (vec)set, (vec)clear);
}

SCB_INLINE slice slice_hide(slice value)
{
    __asm__("" : VECTOR_REGISTER(value));
    return value;
}

#include "arch/division_rounds.h"

void scb_vector_divide(scb_division *division)
{
    divide_in_rounds(division);
    vec_clear_registers();
}
