/* The part of vector/vector.h and portable/lanes.h that is the same for both. */
#ifndef SCB_ARCH_PARTS_H
#define SCB_ARCH_PARTS_H

SCB_INLINE vec vec_all(unsigned value)
{
    return (vec){0} + (uint16_t)value;
}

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
