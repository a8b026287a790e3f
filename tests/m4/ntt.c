/* Holds the NTT to schoolbook multiplication where its bounds are tightest: for each number of
 * columns, with the largest secrets for which it is chosen. Prints how many products it checked. */
#include "poly/cortex-m4/ntt.h"

#include <string.h>

#include "board.h"

#define MAX_N 768
#define PATTERNS 4

/* Coefficients of the greatest size, with these signs. */
enum signs { ALL_PLUS, ALL_MINUS, PLUS_THEN_MINUS, AT_RANDOM };

_Alignas(4) static uint16_t entry[MAX_N];
_Alignas(4) static uint16_t secret[MAX_N];
_Alignas(4) static uint16_t result[MAX_N];
static uint16_t wanted[2 * MAX_N];

static void fill(uint16_t *to, size_t n, enum signs signs, unsigned plus, unsigned minus)
{
    static uint32_t state = 1;
    for (size_t i = 0; i < n; i++) {
        state = state * 1664525U + 1013904223U;
        const bool is_plus[PATTERNS] = {true, false, i < n / 2, state >> 31};
        to[i] = (uint16_t)(is_plus[signs] ? plus : -minus);
    }
}

static void multiply_slowly(scb_ring ring)
{
    const size_t n = ring.degree;
    memset(wanted, 0, sizeof wanted);
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            wanted[i + j] += (uint16_t)((uint32_t)entry[i] * secret[j]);
    for (size_t i = 2 * n - 1; i >= n; i--) {
        wanted[i - n] -= wanted[i];
        if (ring.kind == SCB_TRINOMIAL)
            wanted[i - n / 2] += wanted[i];
    }
}

/* Every column is the same, so that their products add up and none cancels. */
static void check_product(scb_matvec matvec, unsigned columns)
{
    const scabbard_shape shape = {.rows = 1, .columns = columns};
    void *memory = malloc(scb_plan_bytes(matvec.plan, shape));
    CHECK(memory);
    scb_matvec_start(&matvec, shape, memory);
    for (unsigned column = 0; column < columns; column++) {
        scb_matvec_set_secret(&matvec, column, secret);
        scb_matvec_add(&matvec, 0, column, entry);
    }
    scb_matvec_finish(&matvec, 0, result);
    free(memory);
    multiply_slowly(matvec.ring);
    for (size_t i = 0; i < matvec.ring.degree; i++)
        CHECK(((result[i] ^ columns * wanted[i]) & ((1U << matvec.ring.bits) - 1)) == 0);
}

static unsigned check_ring(scb_ring ring)
{
    const unsigned half = 1U << (ring.bits - 1);
    unsigned checked = 0;
    for (unsigned columns = 1; scb_ntt_plan_for(ring, columns, 1); columns++) {
        unsigned bound = 1;
        while (scb_ntt_plan_for(ring, columns, bound + 1))
            bound++;
        const scb_matvec matvec = {.multiplier = &scb_ntt_multiplier,
                                   .plan = scb_ntt_plan_for(ring, columns, bound),
                                   .ring = ring};
        for (unsigned pair = 0; pair < PATTERNS * PATTERNS; pair++, checked++) {
            fill(entry, ring.degree, pair / PATTERNS, half - 1, half);
            fill(secret, ring.degree, pair % PATTERNS, bound, bound);
            check_product(matvec, columns);
        }
    }
    return checked;
}

int main(void)
{
    static const scb_ring rings[] = {
        {64, SCB_NEGACYCLIC, 15}, {256, SCB_NEGACYCLIC, 13}, {MAX_N, SCB_TRINOMIAL, 10}};
    for (size_t i = 0; i < sizeof rings / sizeof *rings; i++)
        printf("%u\n", check_ring(rings[i]));
    return 0;
}
