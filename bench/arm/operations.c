/* operations cpu|multiply|full ROUNDS
 *
 * Runs each operation of each scheme between marks, with other secrets in each round, and prints
 *
 *     scheme operation jobs fabric-cycles bytes-moved
 *
 * With an offload, jobs go to a core at the other end of standard input, a packet socket. Full
 * offload leaves out the schemes that are not listed. */
#include <scabbard/nist.h>
#include <scabbard/transport.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "caller.h"
#include "mark.h"

#define COUNTED(operation, call)                                                                   \
    do {                                                                                           \
        START_COUNT();                                                                             \
        const scabbard_status status = (call);                                                     \
        END_COUNT();                                                                               \
        CHECK_OK(status);                                                                          \
        print_usage(scheme->name, operation);                                                      \
    } while (0)

static scabbard_accelerator *accelerator;
static scabbard_usage before;

static uint8_t keygen_coins[SCABBARD_NTRUHPS4096821_CRYPTO_KEYPAIRCOINBYTES];
static uint8_t encaps_coins[SCABBARD_NTRUHPS4096821_CRYPTO_ENCCOINBYTES];
static uint8_t pk[SCABBARD_FIRESABER_CRYPTO_PUBLICKEYBYTES];
static uint8_t sk[SCABBARD_FIRESABER_CRYPTO_SECRETKEYBYTES];
static uint8_t ct[SCABBARD_FIRESABER_CRYPTO_CIPHERTEXTBYTES];
static uint8_t sent[SCABBARD_SHARED_SECRET_BYTES];
static uint8_t received[SCABBARD_SHARED_SECRET_BYTES];

/* Since the last call. */
static void print_usage(const char *scheme, const char *operation)
{
    scabbard_usage now = {0};
    if (accelerator)
        CHECK_OK(scabbard_accelerator_usage(accelerator, &now));
    printf("%s %s %u %u %zu\n", scheme, operation, (unsigned)(now.jobs - before.jobs),
           (unsigned)(now.cycles - before.cycles), bytes_moved);
    before = now;
    bytes_moved = 0;
}

/* One copy, so that the traces of an acceptance and of a rejection can be compared. */
__attribute__((noinline)) static void count_decaps(const char *operation, const scabbard_kem *kem)
{
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    COUNTED(operation, scabbard_decaps(kem, received, sizeof received, ct, scheme->ciphertext_bytes,
                                       sk, scheme->secret_key_bytes));
}

static void exchange(const scabbard_kem *kem, unsigned round)
{
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    const size_t pk_len = scheme->public_key_bytes;
    const size_t sk_len = scheme->secret_key_bytes;
    const size_t ct_len = scheme->ciphertext_bytes;
    const size_t keygen_len = scheme->keygen_coins_bytes;
    const size_t encaps_len = scheme->encaps_coins_bytes;
    CHECK(pk_len <= sizeof pk && sk_len <= sizeof sk && ct_len <= sizeof ct);
    CHECK(keygen_len <= sizeof keygen_coins && encaps_len <= sizeof encaps_coins);
    draw(keygen_coins, keygen_len);
    draw(encaps_coins, encaps_len);

    COUNTED("keygen",
            scabbard_keygen_seeded(kem, pk, pk_len, sk, sk_len, keygen_coins, keygen_len));
    COUNTED("encaps", scabbard_encaps_seeded(kem, ct, ct_len, sent, sizeof sent, pk, pk_len,
                                             encaps_coins, encaps_len));
    count_decaps("decaps", kem);
    CHECK(memcmp(sent, received, sizeof sent) == 0);

    scabbard_public_key *public_key = NULL;
    scabbard_secret_key *secret_key = NULL;
    CHECK_OK(scabbard_public_key_open(&public_key, kem, pk, pk_len));
    CHECK_OK(scabbard_secret_key_open(&secret_key, kem, sk, sk_len));
    COUNTED("prepared_encaps",
            scabbard_encaps_prepared_seeded(public_key, ct, ct_len, sent, sizeof sent, encaps_coins,
                                            encaps_len));
    COUNTED("prepared_decaps",
            scabbard_decaps_prepared(secret_key, received, sizeof received, ct, ct_len));
    CHECK(memcmp(sent, received, sizeof sent) == 0);
    scabbard_secret_key_close(secret_key);
    scabbard_public_key_close(public_key);

    /* In most sets of NTRU the last bit is padding, which has a test of its own. */
    ct[round == 1 ? ct_len - 1 : round] ^= 0x80;
    count_decaps("rejection", kem);
    CHECK(memcmp(sent, received, sizeof sent) != 0);
    COUNTED("check_key", scabbard_check_secret_key(kem, sk, sk_len));
    COUNTED("control", look_up(sent));
}

int main(int argc, char **argv)
{
    CHECK(argc == 3);
    puts(scabbard_cpu_kernels());
    if (strcmp(argv[1], "cpu") != 0) {
        accelerator = open_relayed_core();
        CHECK_OK(scabbard_accelerator_usage(accelerator, &before));
        bytes_moved = 0;
    }
    const int is_full = strcmp(argv[1], "full") == 0;
    const scabbard_scheme *(*scheme_at)(size_t) =
        is_full ? scabbard_scheme_at : scabbard_any_scheme_at;
    for (size_t i = 0; scheme_at(i); i++) {
        scabbard_kem_options options = SCABBARD_KEM_OPTIONS_INIT;
        scabbard_kem *kem = NULL;
        options.accelerator = accelerator;
        options.offload = is_full ? SCABBARD_OFFLOAD_FULL : SCABBARD_OFFLOAD_MULTIPLY;
        CHECK_OK(scabbard_kem_open(&kem, scheme_at(i)->name, &options));
        for (unsigned round = 0; round < strtoul(argv[2], NULL, 10); round++)
            exchange(kem, round);
        scabbard_kem_close(kem);
    }
    scabbard_accelerator_close(accelerator);
    return 0;
}
