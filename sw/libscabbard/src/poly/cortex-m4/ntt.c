/* A word holds 25 p. Each layer of the transform adds about p / 2, so its results stay below 5 p. A
 * product of those is reduced to below 1.4 p, and sixteen such still fit. */
#include "ntt.h"

#include "arch/kernels.h"
#include "modular.h"

/* The memory is the caller's, and of another type. */
typedef int32_t __attribute__((may_alias)) word;

/* The roots with which a pass cuts one factor in two, and then each half. */
typedef struct roots {
    factor whole;
    factor low;
    factor high;
} roots;

/* Every function that takes one is inlined, so that it is a constant. */
typedef struct transform {
    size_t degree;
    bool is_trinomial;
    unsigned passes;
    const roots *forward; /* pass by pass */
    const roots *inverse;
    factor scale;
} transform;

/* From a + b x^m modulo x^2m - w^2, to its remainders modulo x^m - w and x^m + w. */
SCB_INLINE void halve(int32_t *a, int32_t *b, factor w, int32_t p)
{
    const int32_t plus = add_times(*a, *b, w, p);
    *b = 2 * *a - plus;
    *a = plus;
}

/* The other way, given 1 / w. The results are doubled. */
SCB_INLINE void unhalve(int32_t *a, int32_t *b, factor w, int32_t p)
{
    const int32_t difference = *a - *b;
    *a += *b;
    *b = times(difference, w, p);
}

/* Two layers. The trinomial's first gives remainders modulo x^m - w and x^m - (1 - w). */
SCB_INLINE void quarter(word *to, size_t stride, int32_t x[4], roots w, bool trinomial, int32_t p)
{
    UNROLLED
    for (size_t i = 0; i < 2; i++) {
        const int32_t upper = x[i + 2];
        halve(&x[i], &x[i + 2], w.whole, p);
        x[i + 2] += trinomial ? upper : 0;
    }
    halve(&x[0], &x[1], w.low, p);
    halve(&x[2], &x[3], w.high, p);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        to[i * stride] = x[i];
}

SCB_INLINE void unquarter(int32_t x[4], roots w, bool trinomial, int32_t p)
{
    unhalve(&x[0], &x[1], w.low, p);
    unhalve(&x[2], &x[3], w.high, p);
    UNROLLED
    for (size_t i = 0; i < 2; i++) {
        unhalve(&x[i], &x[i + 2], w.whole, p);
        x[i] -= trinomial ? x[i + 2] : 0;
        x[i + 2] *= trinomial ? 2 : 1;
    }
}

/* Each coefficient is taken as a signed number of so many bits. */
SCB_INLINE void forward(transform t, word *to, const uint16_t *from, unsigned bits)
{
    const int32_t p = held_prime();
    const unsigned unused = 32 - bits;
    const roots *w = t.forward;
    size_t stride = t.degree / 4;
    int32_t x[4];
    for (word *at = to; at < to + stride; at++, from++) {
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            x[i] = (int32_t)((uint32_t)from[i * stride] << unused) >> unused;
        quarter(at, stride, x, *w, t.is_trinomial, p);
    }
    UNROLLED
    for (unsigned pass = 1; pass < t.passes; pass++) {
        stride /= 4;
        for (word *at = to; at < to + t.degree; at += 3 * stride) {
            const roots of_factor = *++w;
#pragma GCC unroll 4
            for (const word *end = at + stride; at != end; at++) {
                UNROLLED
                for (size_t i = 0; i < 4; i++)
                    x[i] = at[i * stride];
                quarter(at, stride, x, of_factor, false, p);
            }
        }
    }
}

SCB_INLINE size_t base_size(transform t)
{
    return t.degree >> 2 * t.passes;
}

/* Where a pass's roots start: 0, 1, 5, 21. */
SCB_INLINE size_t first_root(unsigned pass)
{
    return ((1U << 2 * pass) - 1) & 0x55;
}

SCB_INLINE void inverse(transform t, uint16_t *to, word *from)
{
    const int32_t p = held_prime();
    size_t stride = base_size(t);
    int32_t x[4];
    UNROLLED
    for (unsigned pass = t.passes - 1; pass > 0; pass--, stride *= 4) {
        const roots *w = t.inverse + first_root(pass);
        for (word *at = from; at < from + t.degree; at += 3 * stride, w++) {
            const roots of_factor = *w;
#pragma GCC unroll 1
            for (const word *end = at + stride; at != end; at++) {
                UNROLLED
                for (size_t i = 0; i < 4; i++)
                    x[i] = pass == t.passes - 1 ? reduced(at[i * stride], p) : at[i * stride];
                unquarter(x, of_factor, false, p);
                UNROLLED
                for (size_t i = 0; i < 4; i++)
                    at[i * stride] = i == 0 ? reduced(x[i], p) : x[i];
            }
        }
    }
    for (const word *at = from; at < from + stride; at++, to++) {
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            x[i] = at[i * stride];
        unquarter(x, *t.inverse, t.is_trinomial, p);
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            to[i * stride] = (uint16_t)times(i == 0 ? reduced(x[i], p) : x[i], t.scale, p);
    }
}

/* Schoolbook modulo x^m - w, or x^m + w. From the top row down, each needs one more of the entry's
 * coefficients times w. */
SCB_INLINE void multiply_base(size_t m, word *sums, const word *entry, const word *secret, factor w,
                              bool is_negated, bool adds, int32_t p)
{
    int32_t a[4];
    UNROLLED
    for (size_t i = 0; i < m; i++)
        a[i] = entry[i];
    UNROLLED
    for (size_t row = m; row-- > 0;) {
        int64_t sum = 0;
        UNROLLED
        for (size_t i = 0; i < m; i++)
            sum += (int64_t)a[i] * secret[i <= row ? row - i : m + row - i];
        sums[row] = divided(sum, p) + (adds ? sums[row] : 0);
        if (row > 0)
            a[row] = times(is_negated ? -a[row] : a[row], w, p);
    }
}

/* Unless it adds, the sums may be the entry. */
SCB_INLINE void multiply(transform t, word *sums, const word *entry, const word *secret, bool adds)
{
    const int32_t p = held_prime();
    const size_t m = base_size(t);
    const roots *w = t.forward + first_root(t.passes - 1);
    for (size_t i = 0; i < t.degree; i += 4 * m, w++) {
        UNROLLED
        for (size_t k = 0; k < 4; k++) {
            const size_t at = i + k * m;
            multiply_base(m, sums + at, entry + at, secret + at, k < 2 ? w->low : w->high, k % 2,
                          adds, p);
        }
    }
}

/* ---- The multiplier ---- */

typedef struct ring_kernels {
    void (*forward)(word *to, const uint16_t *from, unsigned bits);
    void (*multiply)(word *sums, const word *entry, const word *secret, bool adds);
    void (*inverse)(uint16_t *to, word *from);
} ring_kernels;

#define DEFINE_KERNELS(n, kind, passes)                                                            \
    static const roots roots_##n[] = SCB_NTT_ROOTS_##n;                                            \
    static const roots inverse_roots_##n[] = SCB_NTT_INVERSE_ROOTS_##n;                            \
    static const transform transform_##n = {                                                       \
        n, (kind) == SCB_TRINOMIAL, passes, roots_##n, inverse_roots_##n, SCB_NTT_SCALE_##n};      \
    static void forward_##n(word *to, const uint16_t *from, unsigned bits)                         \
    {                                                                                              \
        forward(transform_##n, to, from, bits);                                                    \
    }                                                                                              \
    static void multiply_##n(word *sums, const word *entry, const word *secret, bool adds)         \
    {                                                                                              \
        if (adds)                                                                                  \
            multiply(transform_##n, sums, entry, secret, true);                                    \
        else                                                                                       \
            multiply(transform_##n, sums, entry, secret, false);                                   \
    }                                                                                              \
    static void inverse_##n(uint16_t *to, word *from)                                              \
    {                                                                                              \
        inverse(transform_##n, to, from);                                                          \
    }                                                                                              \
    static const ring_kernels kernels_##n = {forward_##n, multiply_##n, inverse_##n};
SCB_FOR_EACH_TRANSFORM(DEFINE_KERNELS)

#ifdef SCB_ONLY_DEGREE
#define IS_BUILT(n) ((n) == SCB_ONLY_DEGREE)
#else
#define IS_BUILT(n) true
#endif
#define IF_DEGREE(n, ...) IS_BUILT(n) && matvec->ring.degree == (n) ? &kernels_##n:

static const ring_kernels *kernels_for(const scb_matvec *matvec)
{
    return SCB_FOR_EACH_TRANSFORM(IF_DEGREE) NULL;
}

static word *secret_at(const scb_matvec *matvec, unsigned column)
{
    return (word *)(matvec->secrets + column * matvec->plan->secret_count);
}

static word *sums_at(const scb_matvec *matvec, unsigned row)
{
    return (word *)(matvec->sums + row * matvec->plan->sums_count);
}

static void set_secret(const scb_matvec *matvec, unsigned column, const uint16_t *secret)
{
    kernels_for(matvec)->forward(secret_at(matvec, column), secret, SCB_LANE_BITS);
}

/* A plan for one column has no memory for an entry, and each of its rows takes only one. */
static void add(const scb_matvec *matvec, unsigned row, unsigned column, const uint16_t *entry)
{
    const ring_kernels *kernels = kernels_for(matvec);
    const bool adds = matvec->plan->entry_count > 0;
    word *transformed = adds ? (word *)matvec->split_entry : sums_at(matvec, row);
    kernels->forward(transformed, entry, matvec->ring.bits);
    kernels->multiply(sums_at(matvec, row), transformed, secret_at(matvec, column), adds);
}

static void finish(const scb_matvec *matvec, unsigned row, uint16_t *result)
{
    kernels_for(matvec)->inverse(result, sums_at(matvec, row));
}

static void start(scb_matvec *matvec, scabbard_shape shape, void *memory)
{
    const size_t sums_len = scb_matvec_lay_out(matvec, shape, memory);
    matvec->add = add;
    if (matvec->plan->entry_count > 0)
        scb_cpu()->wipe(matvec->sums, sums_len);
}

const scb_multiplier scb_ntt_multiplier = {
    .start = start, .set_secret = set_secret, .finish = finish};

const scb_plan *scb_ntt_plan_for(scb_ring ring, unsigned columns, unsigned secret_bound)
{
    static const struct {
        scb_ring ring;
        unsigned max_columns;
        unsigned max_weight;
        scb_plan plan;
    } rows[] = SCB_NTT_PLANS;
    for (size_t i = 0; i < sizeof rows / sizeof *rows && secret_bound > 0; i++)
        if (scb_ring_covers(rows[i].ring, ring) && columns <= rows[i].max_columns &&
            columns * secret_bound <= rows[i].max_weight)
            return &rows[i].plan;
    return NULL;
}
