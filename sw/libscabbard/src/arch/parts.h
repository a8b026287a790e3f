/* What vector/vector.h and each lanes.h have in common. */
#ifndef SCB_ARCH_PARTS_H
#define SCB_ARCH_PARTS_H

/* Lane by lane. The multiplier uses only these, since a Cortex-M4's `vec` has no such operators. */
#ifndef ADD
#define ADD(a, b) ((a) + (b))
#define SUB(a, b) ((a) - (b))
#define TIMES(a, factor) ((a) * (uint16_t)(factor))
#define UP(a, bits) ((a) << (bits))
#define DOWN(a, bits) ((a) >> (bits))

SCB_INLINE vec vec_all(unsigned value)
{
    return (vec){0} + (uint16_t)value;
}
#endif

/* `count` vectors, `stride` coefficients apart. */
SCB_INLINE void load_parts(vec *parts, const uint16_t *from, unsigned count, size_t stride)
{
    UNROLLED
    for (unsigned i = 0; i < count; i++) {
        from = i > 0 ? vec_step(from, (ptrdiff_t)stride) : from;
        parts[i] = vec_load(from);
    }
}

SCB_INLINE void store_parts(uint16_t *to, const vec *parts, unsigned count, size_t stride)
{
    UNROLLED
    for (unsigned i = 0; i < count; i++) {
        to = i > 0 ? (uint16_t *)vec_step(to, (ptrdiff_t)stride) : to;
        vec_store(to, parts[i]);
    }
}

#endif
