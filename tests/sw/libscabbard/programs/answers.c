/* Reads coins for keygen and then for encaps, and prints a key exchange for each scheme and
 * backend:
 *
 *     scheme backend pk sk ct ss rejection-secret
 *
 * On the way it repeats every call with its buffers at offsets 0 to 7, each ending where its
 * allocation does, and runs a batch that is longer than one job. */
#include "harness.h"
#include "soft_core.h"

#define OFFSETS 8
#define LONG_BATCH 140
#define LONG_NTRU_BATCH 40

static exchange x;
static uint8_t coins[sizeof x.keygen_coins + sizeof x.encaps_coins];

static void *allocations[16];
static size_t allocation_count;

/* `copies` of the content end to end, or junk of that size. */
static void *place(size_t offset, const void *content, size_t len, size_t copies)
{
    uint8_t *memory = malloc(offset + copies * len);
    CHECK(memory && allocation_count < sizeof allocations / sizeof *allocations);
    allocations[allocation_count++] = memory;
    memset(memory, 0xA5, offset + copies * len);
    for (size_t i = 0; content && i < copies; i++)
        memcpy(memory + offset + i * len, content, len);
    return memory + offset;
}

static void free_placed(void)
{
    while (allocation_count > 0)
        free(allocations[--allocation_count]);
}

static void check_copies(const uint8_t *copies, const void *wanted, size_t len, size_t count)
{
    for (size_t i = 0; i < count; i++)
        CHECK(memcmp(copies + i * len, wanted, len) == 0);
}

static void repeat_exchange(size_t offset, size_t count)
{
    const size_t pk_len = x.scheme->public_key_bytes;
    const size_t sk_len = x.scheme->secret_key_bytes;
    const size_t ct_len = x.scheme->ciphertext_bytes;
    uint8_t *pk = place(offset, NULL, pk_len, count);
    uint8_t *sk = place(offset, NULL, sk_len, count);
    uint8_t *ct = place(offset, NULL, ct_len, count);
    uint8_t *sent = place(offset, NULL, sizeof x.sent, count);
    uint8_t *received = place(offset, NULL, sizeof x.sent, count);

    soil_the_stack();
    CHECK_OK(scabbard_keygen_batch_seeded(
        x.kem, count, pk, count * pk_len, sk, count * sk_len,
        place(offset, x.keygen_coins, x.scheme->keygen_coins_bytes, count),
        count * x.scheme->keygen_coins_bytes));
    soil_the_stack();
    CHECK_OK(scabbard_encaps_batch_seeded(
        x.kem, count, ct, count * ct_len, sent, count * sizeof x.sent, pk, count * pk_len,
        place(offset, x.encaps_coins, x.scheme->encaps_coins_bytes, count),
        count * x.scheme->encaps_coins_bytes));
    soil_the_stack();
    CHECK_OK(scabbard_decaps_batch(x.kem, count, received, count * sizeof x.sent, ct,
                                   count * ct_len, sk, count * sk_len));
    uint8_t *derived = place(offset, NULL, pk_len, 1);
    soil_the_stack();
    CHECK_OK(scabbard_public_key_of(x.kem, derived, pk_len, sk, sk_len));

    check_copies(pk, x.pk, pk_len, count);
    check_copies(derived, x.pk, pk_len, 1);
    check_copies(sk, x.sk, sk_len, count);
    check_copies(ct, x.ct, ct_len, count);
    check_copies(sent, x.sent, sizeof x.sent, count);
    check_copies(received, x.sent, sizeof x.sent, count);
    free_placed();
}

static void repeat_matvec(size_t offset)
{
    const scabbard_shape shape = largest_shape(x.scheme);
    const size_t results = (size_t)shape.rows * x.scheme->degree;
    const size_t secrets = (size_t)shape.columns * x.scheme->degree;
    void *product = place(offset, NULL, 2 * results, 1);
    soil_the_stack();
    CHECK_OK(scabbard_matvec(
        x.kem, shape, product, results, place(offset, x.matrix, 2 * results * shape.columns, 1),
        results * shape.columns, place(offset, x.secret, secrets, 1), secrets));
    check_copies(product, x.product, 2 * results, 1);
    free_placed();
}

static void repeat_prepared(void)
{
    const size_t ct_len = x.scheme->ciphertext_bytes;
    const uint8_t *ct = place(0, x.ct, ct_len, 1);
    const uint8_t *sent = place(0, x.sent, sizeof x.sent, 1);
    memset(x.ct, 0, ct_len);
    CHECK_OK(exchange_open_keys(&x));
    CHECK_OK(exchange_encaps_prepared(&x));
    CHECK_OK(exchange_decaps_prepared(&x));
    exchange_close_keys(&x);
    check_copies(ct, x.ct, ct_len, 1);
    check_copies(sent, x.received, sizeof x.sent, 1);
    free_placed();
}

/* The core gives nonsense here, so this checks only that the encoder keeps within its buffers. */
static void run_offloaded(scabbard_kem *kem)
{
    exchange_prepare(&x, kem, 1);
    exchange_on_cpu(&x);
    const size_t pk_len = x.scheme->public_key_bytes;
    const size_t sk_len = x.scheme->secret_key_bytes;
    const size_t ct_len = x.scheme->ciphertext_bytes;
    const size_t count = 2 * LONG_BATCH;
    uint8_t *pk = place(1, x.pk, pk_len, count);
    uint8_t *sk = place(3, x.sk, sk_len, count);
    uint8_t *ct = place(5, x.ct, ct_len, count);
    uint8_t *ss = place(7, NULL, sizeof x.sent, count);
    CHECK_OK(scabbard_decaps_batch(kem, count, ss, count * sizeof x.sent, ct, count * ct_len, sk,
                                   count * sk_len));
    CHECK_OK(scabbard_encaps_batch(kem, count, ct, count * ct_len, ss, count * sizeof x.sent, pk,
                                   count * pk_len));
    CHECK_OK(scabbard_keygen_batch(kem, count, pk, count * pk_len, sk, count * sk_len));
    free_placed();
}

static void print_hex(const uint8_t *bytes, size_t len)
{
    putchar(' ');
    for (size_t i = 0; i < len; i++)
        printf("%02x", bytes[i]);
}

/* More than one job holds, for the quickest scheme of each family. */
static size_t batch_through_jobs(void)
{
    if (strcmp(x.scheme->name, "lightsable") == 0)
        return LONG_BATCH;
    return strcmp(x.scheme->name, "ntruhps2048509") == 0 ? LONG_NTRU_BATCH : 2;
}

static void answer(scabbard_kem *kem)
{
    const bool on_cpu = !scabbard_kem_engine(kem);
    exchange_prepare(&x, kem, 1);
    memcpy(x.keygen_coins, coins, x.scheme->keygen_coins_bytes);
    memcpy(x.encaps_coins, coins + x.scheme->keygen_coins_bytes, x.scheme->encaps_coins_bytes);
    CHECK_OK(exchange_keygen(&x));
    CHECK_OK(exchange_encaps(&x));
    if (on_cpu) /* and kept, so that the schoolbook core has to agree */
        CHECK_OK(exchange_matvec(&x));

    for (size_t offset = 0; offset < OFFSETS; offset++) {
        repeat_exchange(offset, 1);
        repeat_matvec(offset);
    }
    repeat_prepared();
    repeat_exchange(0, on_cpu ? 2 : batch_through_jobs());

    printf("%s %s", x.scheme->name, backend_name(kem));
    print_hex(x.pk, x.scheme->public_key_bytes);
    print_hex(x.sk, x.scheme->secret_key_bytes);
    print_hex(x.ct, x.scheme->ciphertext_bytes);
    print_hex(x.sent, sizeof x.sent);
    x.ct[0] ^= 1;
    CHECK_OK(exchange_decaps(&x));
    print_hex(x.received, sizeof x.received);
    putchar('\n');
}

int main(void)
{
    static soft_core core;
    CHECK(fread(coins, 1, sizeof coins, stdin) > 0);
    soft_core_open(&core);
    for_each_kem(core.accelerator, answer);
    for_each_offloaded_kem(core.accelerator, run_offloaded);
    scabbard_accelerator_close(core.accelerator);
    return 0;
}
