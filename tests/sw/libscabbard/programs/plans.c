/* plans STEP
 *
 * Holds the portable and the fastest multiplier to schoolbook multiplication: with every plan of
 * their tables, and with the plan that they choose for every STEPth degree and every modulus.
 * Then the same for the products of lean.h.
 * Memory, operands and results have their exact sizes, for the sanitizers. Prints how many
 * products it checked. */
#include "harness.h"
#include "poly/lean.h"
#include "poly/multiplier.h"

#define KINDS 4
#define MAX_ROWS 2
#define MAX_COLUMNS 3

enum pattern { RANDOM, ONES, TOP_BITS, RANDOM_EXTREMES, PATTERNS };

typedef struct operands {
    size_t n;
    uint16_t *entry;
    uint16_t *secret;
    uint16_t plain[2 * SCB_MAX_DEGREE];
} operands;

static unsigned checked;

static uint16_t *polynomial(size_t n, enum pattern pattern)
{
    static uint32_t state = 1;
    uint16_t *coefficients = malloc(n * sizeof *coefficients);
    CHECK(coefficients);
    for (size_t i = 0; i < n; i++) {
        state = state * 1664525U + 1013904223U;
        const uint16_t choices[PATTERNS] = {(uint16_t)(state >> 16), 0xFFFF, 0x8000,
                                            state >> 31 ? 0xFFFF : 0};
        coefficients[i] = choices[pattern];
    }
    return coefficients;
}

__attribute__((no_sanitize("address", "undefined"))) static void
schoolbook(uint16_t *restrict plain, const uint16_t *a, const uint16_t *b, size_t n)
{
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            plain[i + j] = (uint16_t)(plain[i + j] + (uint32_t)a[i] * b[j]);
}

static operands *draw(size_t n, enum pattern pattern)
{
    static operands x;
    free(x.entry);
    free(x.secret);
    x = (operands){
        n, polynomial(n, pattern), polynomial(n, pattern == TOP_BITS ? RANDOM : pattern), {0}};
    schoolbook(x.plain, x.entry, x.secret, n);
    return &x;
}

/* Its coefficients are -8 to 7. */
static const operands *draw_with_small_secret(size_t n)
{
    operands *x = draw(n, RANDOM);
    for (size_t i = 0; i < n; i++)
        x->secret[i] = (uint16_t)(x->secret[i] % 16 - 8);
    memset(x->plain, 0, sizeof x->plain);
    schoolbook(x->plain, x->entry, x->secret, n);
    return x;
}

static void reduce(uint16_t *product, scb_ring ring)
{
    const size_t n = ring.degree;
    for (size_t i = 2 * n - 1; i >= n && ring.kind != SCB_PLAIN; i--) {
        const int sign = ring.kind == SCB_CYCLIC ? 1 : -1;
        product[i - n] = (uint16_t)(product[i - n] + sign * product[i]);
        if (ring.kind == SCB_TRINOMIAL)
            product[i - n / 2] = (uint16_t)(product[i - n / 2] + product[i]);
    }
}

/* Only the last column has the secret, and row r takes the entry r + 1 times there. */
static void check_product(scb_matvec matvec, scabbard_shape shape, const operands *x)
{
    static _Alignas(4) const uint16_t zero[SCB_MAX_DEGREE];
    const size_t count = scb_ring_results(matvec.ring);
    const size_t len = scb_plan_bytes(matvec.plan, shape);
    uint16_t wanted[2 * SCB_MAX_DEGREE];
    CHECK(count > 0);
    uint16_t *result = malloc(count * sizeof *result);
    uint8_t *memory = malloc(len + 4); /* so that it is aligned no better than promised */
    CHECK(result && memory);
    memset(memory, 0xA5, len + 4);
    reduce(memcpy(wanted, x->plain, sizeof wanted), matvec.ring);

    scb_matvec_start(&matvec, shape, memory + 4);
    for (unsigned column = 0; column < shape.columns; column++)
        scb_matvec_set_secret(&matvec, column, column + 1 < shape.columns ? zero : x->secret);
    for (unsigned row = 0; row < shape.rows; row++)
        for (unsigned i = 0; i < shape.columns + row; i++)
            scb_matvec_add(&matvec, row, i < shape.columns ? i : shape.columns - 1, x->entry);
    for (unsigned row = 0; row < shape.rows; row++) {
        scb_matvec_finish(&matvec, row, result);
        for (size_t i = 0; i < count; i++)
            CHECK(((result[i] ^ (row + 1) * wanted[i]) & ((1U << matvec.ring.bits) - 1)) == 0);
    }
    free(memory);
    free(result);
    checked++;
}

static bool is_ring(scb_ring ring)
{
    return ring.kind != SCB_TRINOMIAL || ring.degree % 2 == 0;
}

/* To its last exact bit, in each kind of ring. */
static void check_plan(const scb_multiplier *multiplier, const scb_plan *plan, const operands *x)
{
    for (scb_ring_kind kind = 0; kind < KINDS; kind++) {
        const scb_ring ring = {(unsigned)x->n, kind, SCB_LANE_BITS - (unsigned)plan->bits_lost};
        if (is_ring(ring) && scb_plan_fits(plan, ring))
            check_product((scb_matvec){.multiplier = multiplier, .plan = plan, .ring = ring},
                          (scabbard_shape){MAX_ROWS, MAX_COLUMNS, 0}, x);
    }
}

static void check_table(const scb_multiplier *multiplier)
{
    const scb_ring hardest = {SCB_MAX_DEGREE, SCB_PLAIN, SCB_LANE_BITS};
    for (size_t i = 0; i < multiplier->named_count; i++) {
        const scb_named_plan *named = &multiplier->named_plans[i];
        CHECK(scb_plan_fits(&named->plan, named->ring));
        check_plan(multiplier, &named->plan, draw(named->ring.degree, i % PATTERNS));
    }
    const scb_plan *plan = multiplier->general_plans;
    do {
        const size_t n = plan->size < SCB_MAX_DEGREE ? plan->size : SCB_MAX_DEGREE;
        check_plan(multiplier, plan, draw(n, RANDOM));
    } while (!scb_plan_fits(plan++, hardest));
}

/* Each plan is tried with the most bits for which it is chosen. */
static void check_choices(const scb_multiplier *multiplier, const operands *x)
{
    for (scb_ring_kind kind = 0; kind < KINDS; kind++) {
        const scb_plan *last = NULL;
        for (scb_ring ring = {(unsigned)x->n, kind, SCB_LANE_BITS}; ring.bits > 0; ring.bits--) {
            const scb_plan *plan = scb_plan_for(multiplier, ring);
            CHECK(scb_plan_fits(plan, ring));
            if (is_ring(ring) && plan != last)
                check_product((scb_matvec){.multiplier = multiplier, .plan = plan, .ring = ring},
                              (scabbard_shape){1, 1, 0}, x);
            last = plan;
        }
    }
}

/* Twice, since it must leave its operands as they were. */
static void check_lean(scb_ring ring, const operands *x)
{
    static _Alignas(4) uint16_t packed[SCB_MAX_DEGREE / SCB_LEAN_PACKING];
    static _Alignas(4) uint16_t spare[SCB_MAX_DEGREE];
    static _Alignas(4) uint16_t sum[SCB_MAX_DEGREE];
    static uint16_t wanted[2 * SCB_MAX_DEGREE];
    reduce(memcpy(wanted, x->plain, sizeof wanted), ring);
    memset(sum, 0, sizeof sum);
    scb_lean_pack(&ring, packed, (const int16_t *)x->secret);
    scb_lean_add(&ring, sum, x->entry, packed, spare);
    scb_lean_add(&ring, sum, x->entry, packed, spare);
    scb_lean_finish(&ring, sum);
    for (size_t i = 0; i < x->n; i++)
        CHECK(sum[i] == (uint16_t)(2 * wanted[i]));
    checked++;
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    const size_t step = strtoul(argv[1], NULL, 10);
    const scb_multiplier *multipliers[] = {
#ifndef SCB_CORTEX_M4 /* whose builds leave it out */
        &scb_portable_multiplier,
#endif
        scb_fastest_multiplier()};
    const size_t count = sizeof multipliers / sizeof multipliers[0];
    for (size_t i = 0; i < count; i++)
        check_table(multipliers[i]);
    for (size_t n = 1; n <= SCB_MAX_DEGREE; n += n < 36 ? 1 : step) {
        const enum pattern patterns[2] = {RANDOM, ONES + n % (PATTERNS - ONES)};
        for (size_t each = 0; each < 2; each++) {
            const operands *x = draw(n, patterns[each]);
            for (size_t i = 0; i < count; i++)
                check_choices(multipliers[i], x);
        }
    }
    for (unsigned n = 64; n <= SCB_MAX_DEGREE; n += 64) {
        const operands *x = draw_with_small_secret(n);
        for (scb_ring_kind kind = 0; kind < SCB_PLAIN; kind++)
            check_lean((scb_ring){n, kind, SCB_LANE_BITS}, x);
    }
    printf("%u\n", checked);
    return 0;
}
