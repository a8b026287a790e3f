/* A plan's layers: the formulas of splits.h, applied to whole operands. A part of walk.h.
 *
 * Operands lie end to end. Every layer can work in place, since those that grow start from the
 * last operand, and those that shrink from the first. */
#ifndef SCB_POLY_LAYERS_H
#define SCB_POLY_LAYERS_H

#include "plan.h"
#include "splits.h"

#define MAX_POINTS (2 * SCB_MAX_PARTS - 1)

typedef void formula(vec *out, const vec *in);

SCB_INLINE int points_of(int parts)
{
    return 2 * parts - 1;
}

/* These two take the same LANES of `count` parts, and return where the first part goes on. */
SCB_INLINE const uint16_t *load_across(vec *parts, const uint16_t *from, int count,
                                       ptrdiff_t stride)
{
    UNROLLED
    for (int i = 0; i < count; i++) {
        parts[i] = vec_load(from);
        from = vec_step(from, i + 1 < count ? stride : (ptrdiff_t)LANES - i * stride);
    }
    return from;
}

SCB_INLINE uint16_t *store_across(uint16_t *to, const vec *parts, int count, ptrdiff_t stride)
{
    UNROLLED
    for (int i = 0; i < count; i++) {
        vec_store(to, parts[i]);
        to = (uint16_t *)vec_step(to, i + 1 < count ? stride : (ptrdiff_t)LANES - i * stride);
    }
    return to;
}

/* From each polynomial's parts to its values at the points. */
SCB_INLINE void split_polynomials(int parts, formula *evaluate, ptrdiff_t size, ptrdiff_t count,
                                  uint16_t *values, const uint16_t *polynomials)
{
    const int points = points_of(parts);
    do {
        count--;
        const uint16_t *from = polynomials + count * parts * size;
        uint16_t *to = values + count * points * size;
        const uint16_t *end = from + size;
        do {
            vec part[SCB_MAX_PARTS];
            vec at[MAX_POINTS];
            from = load_across(part, from, parts, size);
            evaluate(at, part);
            to = store_across(to, at, points, size);
        } while (from != end);
    } while (count > 0);
}

/* From each Toeplitz matrix to one for each point. A matrix has twice its size in diagonals, and a
 * block's later diagonals are the next block's earlier ones. */
SCB_INLINE void split_matrices(int parts, formula *combine, ptrdiff_t size, ptrdiff_t count,
                               uint16_t *diagonals)
{
    const int points = points_of(parts);
    do {
        count--;
        const uint16_t *from = diagonals + count * parts * 2 * size;
        uint16_t *earlier = diagonals + count * points * 2 * size;
        uint16_t *later = earlier + size;
        const uint16_t *end = from + size;
        do {
            vec halves[2 * SCB_MAX_PARTS];
            vec at[MAX_POINTS];
            from = load_across(halves, from, 2 * parts, size);
            combine(at, halves);
            earlier = store_across(earlier, at, points, 2 * size);
            combine(at, halves + 1);
            later = store_across(later, at, points, 2 * size);
        } while (from != end);
    } while (count > 0);
}

/* From those matrices' results to that of the whole. */
SCB_INLINE void join_results(int parts, formula *join, ptrdiff_t size, ptrdiff_t count,
                             uint16_t *to)
{
    const int points = points_of(parts);
    const uint16_t *from = to;
    do {
        const uint16_t *end = from + size;
        do {
            vec at[MAX_POINTS];
            vec part[SCB_MAX_PARTS];
            from = load_across(at, from, points, size);
            join(part, at);
            to = store_across(to, part, parts, size);
        } while (from != end);
        from += (points - 1) * size;
        to += (parts - 1) * size;
    } while (--count > 0);
}

/* From the plain products at the points to the whole one. A product has twice its operands' size,
 * so each part's upper half is added to the next part's lower half. */
SCB_INLINE void join_products(int parts, formula *interpolate, ptrdiff_t size, ptrdiff_t count,
                              uint16_t *to)
{
    const int points = points_of(parts);
    const uint16_t *from = to;
    do {
        const uint16_t *end = from + size;
        do {
            vec at[MAX_POINTS];
            vec lower[MAX_POINTS + 1];
            vec upper[MAX_POINTS];
            load_across(at, from + size, points, 2 * size);
            interpolate(upper, at);
            from = load_across(at, from, points, 2 * size);
            interpolate(lower, at);
            lower[points] = upper[points - 1];
            UNROLLED
            for (int t = 1; t < points; t++)
                lower[t] = ADD(lower[t], upper[t - 1]);
            to = store_across(to, lower, 2 * parts, size);
        } while (from != end);
        from += (2 * points - 1) * size;
        to += (2 * parts - 1) * size;
    } while (--count > 0);
}

/* Calls one of those four. A CPU may have its own for some splits. */
#define LAYER_IN_C(name, formula, parts, ...) name(parts, formula##_##parts, __VA_ARGS__)
#ifndef LAYER
#define LAYER LAYER_IN_C
#endif

typedef void layer_in_place(ptrdiff_t size, ptrdiff_t count, uint16_t *operands);

typedef struct split_kernels {
    void (*split_polynomials)(ptrdiff_t size, ptrdiff_t count, uint16_t *to, const uint16_t *from);
    layer_in_place *split_matrices;
    layer_in_place *join[2]; /* by form */
} split_kernels;

#define DEFINE_IN_PLACE(name, formula, parts)                                                      \
    static void name##_##parts(ptrdiff_t size, ptrdiff_t count, uint16_t *operands)                \
    {                                                                                              \
        LAYER(name, formula, parts, size, count, operands);                                        \
    }
#define DEFINE_SPLIT(parts)                                                                        \
    static void split_polynomials_##parts(ptrdiff_t size, ptrdiff_t count, uint16_t *to,           \
                                          const uint16_t *from)                                    \
    {                                                                                              \
        LAYER(split_polynomials, evaluate, parts, size, count, to, from);                          \
    }                                                                                              \
    DEFINE_IN_PLACE(split_matrices, combine, parts)                                                \
    DEFINE_IN_PLACE(join_results, join, parts)                                                     \
    DEFINE_IN_PLACE(join_products, interpolate, parts)
SCB_FOR_EACH_SPLIT(DEFINE_SPLIT)

#define SPLIT_KERNELS(parts)                                                                       \
    [parts] = {split_polynomials_##parts,                                                          \
               split_matrices_##parts,                                                             \
               {[SCB_TOEPLITZ] = join_results_##parts, [SCB_TOOM_COOK] = join_products_##parts}},
static const split_kernels split_into[] = {SCB_FOR_EACH_SPLIT(SPLIT_KERNELS)};

#endif
