/* handles SCHEME...
 *
 * Makes the calls that the NIST-style ones leave out, with no buffer on a word's boundary: there,
 * a load or store of several registers faults. Prints each scheme whose results were right. */
#include "board.h"
#include "calls.h"

#include <scabbard/multiply.h>

#include <string.h>

#define MAX_N 768
#define SS_BYTES SCABBARD_SHARED_SECRET_BYTES

/* An array that starts one element past a word's boundary. */
#define MISALIGNED(type, name, count)                                                              \
    _Alignas(4) static type name##_room[(count) + 1];                                              \
    static type *const name = name##_room + 1 /* NOLINT(bugprone-macro-parentheses) */

MISALIGNED(uint8_t, coins, BUFFER_BYTES);
MISALIGNED(uint8_t, pk, BUFFER_BYTES);
MISALIGNED(uint8_t, sk, BUFFER_BYTES);
MISALIGNED(uint8_t, ct, BUFFER_BYTES);
MISALIGNED(uint8_t, sent, SS_BYTES);
MISALIGNED(uint8_t, received, SS_BYTES);
MISALIGNED(uint16_t, entry, MAX_N);
MISALIGNED(int8_t, secret, MAX_N);
MISALIGNED(uint16_t, wide_secret, MAX_N);
MISALIGNED(uint16_t, by_handle, MAX_N);
MISALIGNED(uint16_t, by_ring, MAX_N);

static void check_prepared_keys(const scabbard_kem *kem)
{
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    const size_t pk_len = scheme->public_key_bytes;
    const size_t sk_len = scheme->secret_key_bytes;
    const size_t ct_len = scheme->ciphertext_bytes;
    for (size_t i = 0; i < BUFFER_BYTES; i++)
        coins[i] = (uint8_t)(i * i >> 3);
    CHECK(!scabbard_keygen_seeded(kem, pk, pk_len, sk, sk_len, coins, scheme->keygen_coins_bytes));

    scabbard_public_key *public_key;
    scabbard_secret_key *secret_key;
    CHECK(!scabbard_public_key_open(&public_key, kem, pk, pk_len));
    CHECK(!scabbard_secret_key_open(&secret_key, kem, sk, sk_len));
    CHECK(!scabbard_encaps_prepared_seeded(public_key, ct, ct_len, sent, SS_BYTES, coins,
                                           scheme->encaps_coins_bytes));
    CHECK(!scabbard_decaps(kem, received, SS_BYTES, ct, ct_len, sk, sk_len));
    CHECK(memcmp(sent, received, SS_BYTES) == 0);
    memset(received, 0, SS_BYTES);
    CHECK(!scabbard_decaps_prepared(secret_key, received, SS_BYTES, ct, ct_len));
    CHECK(memcmp(sent, received, SS_BYTES) == 0);
    scabbard_public_key_close(public_key);
    scabbard_secret_key_close(secret_key);

    sk[1] ^= 1;
    CHECK(scabbard_check_secret_key(kem, sk, sk_len) != SCABBARD_OK);
}

static scabbard_ring ring_of(const scabbard_scheme *scheme)
{
    const unsigned kind = !scheme->ring                            ? SCABBARD_RING_CYCLIC
                          : strcmp(scheme->ring, "trinomial") == 0 ? SCABBARD_RING_TRINOMIAL
                                                                   : SCABBARD_RING_NEGACYCLIC;
    return (scabbard_ring){kind, scheme->degree, scheme->q_bits};
}

/* Where the ring has an NTT, the two calls take different multipliers. */
static void check_products(const scabbard_kem *kem)
{
    const scabbard_ring ring = ring_of(scabbard_kem_scheme(kem));
    const size_t n = ring.degree;
    for (size_t i = 0; i < n; i++) {
        entry[i] = (uint16_t)(i * i * 40503);
        secret[i] = (int8_t)((entry[i] >> 8) % 3 - 1);
        wide_secret[i] = (uint16_t)secret[i];
    }
    const scabbard_shape single = {.rows = 1, .columns = 1};
    CHECK(!scabbard_matvec(kem, single, by_handle, n, entry, n, secret, n));
    CHECK(!scabbard_multiply(ring, by_ring, n, entry, n, wide_secret, n));
    CHECK(memcmp(by_handle, by_ring, n * sizeof *by_ring) == 0);

    secret[n - 1] = INT8_MIN;
    CHECK(scabbard_matvec(kem, single, by_handle, n, entry, n, secret, n) ==
          SCABBARD_ERR_SECRET_RANGE);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        scabbard_kem *kem;
        CHECK(!scabbard_kem_open(&kem, argv[i], NULL));
        check_prepared_keys(kem);
        check_products(kem);
        scabbard_kem_close(kem);
        puts(argv[i]);
    }
    return 0;
}
