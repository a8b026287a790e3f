#include "vector.h"

#define SLICE_LANES (VECTOR_BYTES / sizeof(uint64_t))
#define SLICES_AT_ONCE (2 / GROUPS)

typedef uint64_t lane;
typedef vec slice;
typedef int16_t signed_vec __attribute__((vector_size(VECTOR_BYTES)));

#define slice_load vec_load
#define slice_store vec_store
#define slice_select vec_select
#define slice_down vec_shift_right_64

SCB_INLINE lane *slice_next(lane *at)
{
    return (lane *)vec_step((const uint16_t *)at, LANES);
}

SCB_INLINE slice slice_up(slice value, unsigned bits)
{
    return vec_shift_left_64(value, (vec64){EACH_GROUP(bits, bits)});
}

SCB_INLINE slice slice_all(lane value)
{
    return (slice){0} + (uint16_t)value;
}

SCB_INLINE slice slice_if_odd(slice value)
{
    return (slice)((value & 1) != 0);
}

SCB_INLINE slice slice_if_negative(slice value)
{
    return (slice)((signed_vec)value >> 15);
}

#include "arch/division_rounds.h"

void scb_vector_divide(scb_division *division)
{
    divide_in_rounds(division);
    vec_clear_registers();
}
