#include "bench/cost.h"

#include <string.h>

#define SHA3_256_RATE 136
#define SHAKE128_RATE 168

unsigned permutations_to_hash(size_t len)
{
    return (unsigned)(len / SHA3_256_RATE + 1);
}

static unsigned permutations_to_squeeze(size_t bits)
{
    return (unsigned)((bits / 8 + SHAKE128_RATE - 1) / SHAKE128_RATE);
}

static struct cost lwr_cost(const scabbard_scheme *scheme, enum operation operation)
{
    static const unsigned short_hashes[OPERATION_COUNT] = {1, 3, 2};
    const size_t vector = (size_t)scheme->rank * scheme->degree;
    return (struct cost){
        .permutations =
            short_hashes[operation] +
            permutations_to_squeeze(scheme->rank * vector * scheme->q_bits) +
            permutations_to_squeeze(vector * 2 * scheme->secret_bound) +
            (operation == BENCH_DECAPS ? 0 : permutations_to_hash(scheme->public_key_bytes)) +
            (operation == BENCH_KEYGEN ? 0 : permutations_to_hash(scheme->ciphertext_bytes)),
        .matrix_rows = scheme->rank + (operation != BENCH_KEYGEN),
        .single_rows = operation == BENCH_DECAPS};
}

/* Key generation has five products by a ternary polynomial, and eight in Newton's steps. */
static struct cost ntru_cost(const scabbard_scheme *scheme, enum operation operation)
{
    enum { TRITS_PER_BYTE = 5, REJECTION_KEY_BYTES = 32 };
    const size_t ternary_bytes = (scheme->degree - 1 + TRITS_PER_BYTE - 1) / TRITS_PER_BYTE;
    const unsigned accepting = permutations_to_hash(2 * ternary_bytes);
    const unsigned rejecting = permutations_to_hash(REJECTION_KEY_BYTES + scheme->ciphertext_bytes);
    const struct cost costs[OPERATION_COUNT] = {
        [BENCH_KEYGEN] = {.single_rows = 13},
        [BENCH_ENCAPS] = {.permutations = accepting, .single_rows = 1},
        [BENCH_DECAPS] = {.permutations = accepting + rejecting, .single_rows = 3}};
    return costs[operation];
}

bool cost_of(struct cost *cost, const scabbard_scheme *scheme, enum operation operation)
{
    if (strcmp(scheme->family, "lwr") == 0)
        *cost = lwr_cost(scheme, operation);
    else if (strcmp(scheme->family, "ntru") == 0)
        *cost = ntru_cost(scheme, operation);
    else
        return complain("bench does not know the work of the %s family", scheme->family);
    return true;
}
