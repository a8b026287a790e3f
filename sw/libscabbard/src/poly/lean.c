/* Multiplying by a secret is a Toeplitz matrix times a vector, as in reduce.h. Each split takes
 * three products of half the size:
 *
 *     | M  U | | v0 |   | M (v0 + v1) + (U - M) v1 |
 *     | L  M | | v1 | = | M (v0 + v1) - (M - L) v0 |
 *
 * Among the matrix's four quarters of diagonals, U is the first two, M the middle two and L the
 * last two. The whole matrix is never stored: the first split makes each of its three from the
 * packed secret. The later ones change their operands in place, and then change them back. */
#include "lean.h"

#include "arch/leaves.h"
#ifdef SCB_CORTEX_M4
#include "arch/cortex-m4/lanes.h"
#else
#include "arch/portable/lanes.h"
#endif

#define add scb_add_runs
#define subtract scb_subtract_runs

/* ---- Packed secrets. Field k of lane i holds secret[i + k n / 4], plus the bias ---- */

#define FIELD_BITS 4U
#define FIELD_MASK 15
#define BIAS 8

void scb_lean_pack(const scb_ring *ring, uint16_t *packed, const int16_t *secret)
{
    const size_t count = ring->degree / SCB_LEAN_PACKING;
    for (size_t i = 0; i < count; i += LANES) {
        vec fields = vec_all(0);
        UNROLLED
        for (unsigned k = 0; k < SCB_LEAN_PACKING; k++) {
            const vec values = vec_load((const uint16_t *)secret + i + k * count);
            fields |= (ADD(values, vec_all(BIAS)) & vec_all(FIELD_MASK)) << FIELD_BITS * k;
        }
        vec_store(packed + i, fields);
    }
}

/* A quarter of the diagonals, as multiples of the secret's two halves. Each is -1, 0 or 1. */
typedef struct weights {
    int low;
    int high;
} weights;

SCB_INLINE weights difference(weights a, weights b)
{
    return (weights){a.low - b.low, a.high - b.high};
}

SCB_INLINE vec add_multiple(vec sum, int weight, vec term)
{
    return weight == 0 ? sum : weight > 0 ? ADD(sum, term) : SUB(sum, term);
}

SCB_INLINE vec weigh(weights by, vec low, vec high)
{
    if (by.low == -by.high) /* the biases cancel */
        return by.low > 0 ? SUB(low, high) : SUB(high, low);
    const vec unbiased = vec_all((unsigned)(-BIAS * (by.low + by.high)));
    return add_multiple(add_multiple(unbiased, by.low, low), by.high, high);
}

/* Writes two quarters of diagonals. The weights are constants. */
SCB_INLINE void unpack(size_t n, uint16_t *to, const uint16_t *packed, weights first,
                       weights second)
{
    const size_t count = n / SCB_LEAN_PACKING;
    for (const uint16_t *end = packed + count; packed != end; packed += LANES, to += LANES) {
        const vec fields = vec_load(packed);
        UNROLLED
        for (unsigned k = 0; k < 2; k++) {
            const vec low = fields >> FIELD_BITS * k & vec_all(FIELD_MASK);
            const vec high = fields >> FIELD_BITS * (k + 2) & vec_all(FIELD_MASK);
            vec_store(to + k * count, weigh(first, low, high));
            vec_store(to + (k + 2) * count, weigh(second, low, high));
        }
    }
}

typedef enum part { MIDDLE, UPPER_LESS_MIDDLE, MIDDLE_LESS_LOWER } part;

SCB_INLINE void unpack_part(size_t n, uint16_t *to, const uint16_t *packed, part which, weights d0,
                            weights d1, weights d2, weights d3)
{
    switch (which) {
    case MIDDLE:
        unpack(n, to, packed, d1, d2);
        break;
    case UPPER_LESS_MIDDLE:
        unpack(n, to, packed, difference(d0, d1), difference(d1, d2));
        break;
    case MIDDLE_LESS_LOWER:
        unpack(n, to, packed, difference(d1, d2), difference(d2, d3));
        break;
    }
}

/* The quarters are those of write_diagonals(). */
__attribute__((noinline)) static void make_matrix(const scb_ring *ring, uint16_t *to,
                                                  const uint16_t *packed, part which)
{
    const weights low = {1, 0};
    const weights high = {0, 1};
    const weights minus_low = {-1, 0};
    const weights minus_high = {0, -1};
    const weights both = {1, 1};
    switch (ring->kind) {
    case SCB_NEGACYCLIC:
        unpack_part(ring->degree, to, packed, which, minus_low, minus_high, low, high);
        break;
    case SCB_TRINOMIAL:
        unpack_part(ring->degree, to, packed, which, low, both, high, minus_low);
        break;
    case SCB_CYCLIC:
        unpack_part(ring->degree, to, packed, which, low, high, low, high);
        break;
    case SCB_PLAIN:
        __builtin_trap();
    }
}

/* ---- Products ---- */

/* For an odd number of tiles. */
__attribute__((noinline)) static void add_unsplit(size_t n, uint16_t *sum,
                                                  const uint16_t *diagonals, const uint16_t *vector)
{
    for (size_t row = 0; row < n; row += SCB_RUN)
        for (size_t column = 0; column < n; column += SCB_RUN)
            scb_add_tile_product(sum + row, diagonals + n - SCB_RUN + row - column,
                                 vector + column);
}

/* What a product leaves of its diagonals. It always restores its vector. */
typedef enum aftermath { RESTORED, SPENT } aftermath;

static void add_split(size_t n, uint16_t *sum, uint16_t *d, uint16_t *v, aftermath diagonals);

/* NOLINTBEGIN(misc-no-recursion): at most four deep */
static inline void add_product(size_t n, uint16_t *sum, uint16_t *d, uint16_t *v,
                               aftermath diagonals)
{
    if (n == SCB_RUN)
        scb_add_tile_product(sum, d, v);
    else if (n % (2 * SCB_RUN) == 0)
        add_split(n, sum, d, v, diagonals);
    else
        add_unsplit(n, sum, d, v);
}

/* Turns the sum's halves (a, b) into (a, a - b), or back. In between, both halves gain what is
 * added to the first, and the second loses what is added to it. */
SCB_INLINE void reflect(size_t half, uint16_t *sum)
{
    subtract(sum + half, sum, sum + half, half);
}

/* M (v0 + v1) */
SCB_INLINE void add_middle(size_t half, uint16_t *sum, uint16_t *middle, uint16_t *v,
                           aftermath diagonals)
{
    add(v, v, v + half, half);
    add_product(half, sum, middle, v, diagonals);
    subtract(v, v, v + half, half);
}

static void add_split(size_t n, uint16_t *sum, uint16_t *d, uint16_t *v, aftermath diagonals)
{
    const size_t half = n >> 1;
    reflect(half, sum);
    add_middle(half, sum, d + half, v, RESTORED);

    /* Once each quarter is less the next, the first two are U - M and the middle two M - L. */
    subtract(d, d, d + half, n + half);
    add_product(half, sum + half, d + half, v, RESTORED);
    reflect(half, sum);
    add_product(half, sum, d, v + half, diagonals);

    if (diagonals == RESTORED) {
        add(d + n, d + n, d + n + half, half);
        add(d + half, d + half, d + n, half);
        add(d, d, d + half, half);
    }
}
/* NOLINTEND(misc-no-recursion) */

void scb_lean_add(const scb_ring *ring, uint16_t *sum, uint16_t *entry, const uint16_t *packed,
                  uint16_t *spare)
{
    const size_t half = ring->degree >> 1;
    reflect(half, sum);
    make_matrix(ring, spare, packed, MIDDLE);
    add_middle(half, sum, spare, entry, SPENT);
    make_matrix(ring, spare, packed, MIDDLE_LESS_LOWER);
    add_product(half, sum + half, spare, entry, SPENT);
    reflect(half, sum);
    make_matrix(ring, spare, packed, UPPER_LESS_MIDDLE);
    add_product(half, sum, spare, entry + half, SPENT);
}

void scb_lean_finish(const scb_ring *ring, uint16_t *sum)
{
    if (ring->kind != SCB_TRINOMIAL)
        return;
    /* From (a, b) to (-b, a), as in read_toeplitz_product(). */
    const size_t half = ring->degree >> 1;
    add(sum + half, sum + half, sum, half);
    subtract(sum, sum, sum + half, half);
    add(sum + half, sum + half, sum, half);
}
