/* kernel_cost multiply|full [SCHEME]   prints for each operation of each scheme, or of that one:
 *                                      scheme operation COUNT=NUMBER...
 * kernel_cost batch SCHEME ITEMS       the same for a batch of decapsulations with a prepared key
 * kernel_cost product KIND N BITS BOUND
 *                                      and for a call of scabbard_multiply_small
 *
 * Runs on the virtual board. Each operation is one call of the library on /dev/scabbard0, and the
 * counts are those that the simulator gives for `fabric trip`. */
#include "../hw/sim/board/guest/mailbox_client.h"

#include <scabbard/device.h>
#include <scabbard/multiply.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : (fputs(#condition " failed\n", stderr), exit(1)))
#define CHECK_OK(call) CHECK((call) == SCABBARD_OK)
#define COUNTED(name, operation, call)                                                             \
    do {                                                                                           \
        const uint64_t cycles_before = fabric_cycles();                                            \
        take_counts();                                                                             \
        CHECK_OK(call);                                                                            \
        const char *counts = take_counts();                                                        \
        printf("%s %s fabric_cycles=%llu %s", name, operation,                                     \
               (unsigned long long)(fabric_cycles() - cycles_before), counts);                     \
    } while (0)

/* The first round meets page faults and allocates buffers, and any may meet a timer's tick. */
enum { ROUNDS = 3, ROOM = 4096, SECRET = SCABBARD_SHARED_SECRET_BYTES };

static scabbard_accelerator *accelerator;
static const uint8_t coins[SCABBARD_KEYGEN_COINS_BYTES];
static uint8_t pk[ROOM], sk[ROOM], ct[ROOM], sent[SECRET], received[SECRET];

static const char *take_counts(void)
{
    mailbox_add("trip");
    return mailbox_send();
}

static uint64_t fabric_cycles(void)
{
    scabbard_usage usage;
    CHECK_OK(scabbard_accelerator_usage(accelerator, &usage));
    return usage.cycles;
}

static scabbard_kem *open_kem(const char *scheme, scabbard_offload offload)
{
    scabbard_kem_options options = SCABBARD_KEM_OPTIONS_INIT;
    scabbard_kem *kem;
    options.accelerator = accelerator;
    options.offload = offload;
    CHECK_OK(scabbard_kem_open(&kem, scheme, &options));
    return kem;
}

static void count_exchange(const scabbard_kem *kem)
{
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    const size_t pk_len = scheme->public_key_bytes, sk_len = scheme->secret_key_bytes;
    const size_t ct_len = scheme->ciphertext_bytes;

    COUNTED(scheme->name, "keygen",
            scabbard_keygen_seeded(kem, pk, pk_len, sk, sk_len, coins, sizeof coins));
    COUNTED(scheme->name, "encaps",
            scabbard_encaps_seeded(kem, ct, ct_len, sent, SECRET, pk, pk_len, coins,
                                   SCABBARD_ENCAPS_COINS_BYTES));
    COUNTED(scheme->name, "decaps", scabbard_decaps(kem, received, SECRET, ct, ct_len, sk, sk_len));
    CHECK(memcmp(sent, received, SECRET) == 0);
}

static void count_scheme(const char *name, scabbard_offload offload)
{
    scabbard_kem *kem = open_kem(name, offload);
    for (int round = 0; round < ROUNDS; round++)
        count_exchange(kem);
    scabbard_kem_close(kem);
}

/* No count depends on what a ciphertext holds, so one serves for all. */
static void count_batch(const char *name, size_t items)
{
    scabbard_kem *kem = open_kem(name, SCABBARD_OFFLOAD_FULL);
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    const size_t ct_len = scheme->ciphertext_bytes;
    uint8_t *cts = malloc(items * ct_len), *secrets = malloc(items * SECRET);
    scabbard_secret_key *key;

    CHECK(cts && secrets);
    count_exchange(kem);
    for (size_t i = 0; i < items; i++)
        memcpy(cts + i * ct_len, ct, ct_len);
    CHECK_OK(scabbard_secret_key_open(&key, kem, sk, scheme->secret_key_bytes));

    for (int round = 0; round < ROUNDS; round++) {
        memset(secrets, 0xFF, items * SECRET);
        COUNTED(scheme->name, round == 0 ? "first_batch" : "batch",
                scabbard_decaps_prepared_batch(key, items, secrets, items * SECRET, cts,
                                               items * ct_len));
        for (size_t i = 0; i < items; i++)
            CHECK(memcmp(secrets + i * SECRET, sent, SECRET) == 0);
    }

    scabbard_secret_key_close(key);
    scabbard_kem_close(kem);
    free(secrets);
    free(cts);
}

/* No count depends on a coefficient, so all are zero. */
static void count_product(char **words)
{
    static uint16_t result[2 * SCABBARD_MAX_DEGREE], a[SCABBARD_MAX_DEGREE];
    static int8_t small[SCABBARD_MAX_DEGREE];
    unsigned numbers[4];
    for (size_t i = 0; i < 4; i++)
        numbers[i] = (unsigned)strtoul(words[i], NULL, 10);
    const scabbard_ring ring = {numbers[0], numbers[1], numbers[2]};
    const size_t n = ring.degree, count = scabbard_product_count(ring);

    for (int round = 0; round < ROUNDS; round++) {
        COUNTED("product", "blocks",
                scabbard_multiply_small(accelerator, NULL, ring, result, count, a, n, small, n,
                                        numbers[3]));
    }
}

int main(int argc, char **argv)
{
    scabbard_transport device;
    CHECK(argc >= 2);
    CHECK_OK(scabbard_device_open(&device, "/dev/scabbard0"));
    CHECK_OK(scabbard_accelerator_open(&accelerator, &device));
    /* The console's interrupts would be counted, so nothing is written until the end. */
    static char output[1 << 16];
    CHECK(setvbuf(stdout, output, _IOFBF, sizeof output) == 0);

    if (strcmp(argv[1], "batch") == 0) {
        CHECK(argc == 4);
        count_batch(argv[2], strtoul(argv[3], NULL, 10));
    } else if (strcmp(argv[1], "product") == 0) {
        CHECK(argc == 6);
        count_product(argv + 2);
    } else {
        const int full = strcmp(argv[1], "full") == 0;
        CHECK(full || strcmp(argv[1], "multiply") == 0);
        for (size_t i = 0; scabbard_scheme_at(i); i++)
            if (argc == 2 || strcmp(argv[2], scabbard_scheme_at(i)->name) == 0)
                count_scheme(scabbard_scheme_at(i)->name,
                             full ? SCABBARD_OFFLOAD_FULL : SCABBARD_OFFLOAD_MULTIPLY);
    }
    scabbard_accelerator_close(accelerator);
    return 0;
}
