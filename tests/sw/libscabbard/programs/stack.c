/* Runs every call on a 96 KiB thread with a guard page, and prints for each
 *
 *     scheme backend call peak-bytes leftover-bytes
 *
 * An argument sets the size of the batch. A call runs twice, with other secrets. A byte of dead
 * stack that differs between the two runs depends on a secret, whatever form it is in, and counts
 * as left over. */
#define _GNU_SOURCE
#include "arch/stack.h"
#include "in_flight.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#define STACK_BYTES 98304
#define PAINT 0xC5
#define MAX_BATCH 100

typedef struct probe {
    const char *name;
    scabbard_status (*call)(exchange *x);
    void (*spoil)(void); /* or otherwise set up; may be NULL */
    scabbard_status wanted;
} probe;

static soft_core core;
static exchange x;
static exchange exchanges[2]; /* with which the two runs start */
static size_t batch = 3;
static volatile uint8_t *stack;

/* Not in locals: the callee would save those on the stack, and the runs would differ. */
static const probe *volatile current;
static volatile unsigned run_number;
static volatile size_t dead_bytes;
static uint8_t snapshots[2][STACK_BYTES];

static void damage_secrets(void)
{
    x.sk[1] = x.sk[2] = 0xAA;
    x.secret[1] = 100;
}

/* Its secret stays in range, since 13 bytes hold whole coefficients in each scheme. */
static void zero_start_of_key(void)
{
    memset(x.sk, 0, 13);
}

static void forge_ciphertext(void)
{
    x.ct[0] ^= (uint8_t)run_number;
}

static void open_keys(void)
{
    CHECK_OK(exchange_open_keys(&x));
}

static scabbard_status time_out(soft_core *unused, const scabbard_job *job)
{
    (void)unused, (void)job;
    return SCABBARD_ERR_TIMEOUT;
}

static void break_transport(void)
{
    core.interruption = time_out;
}

static void open_keys_and_break_transport(void)
{
    open_keys();
    break_transport();
}

static scabbard_status leak_on_purpose(exchange *from)
{
    volatile uint8_t copy[512];
    for (size_t i = 0; i < sizeof copy; i++)
        copy[i] = from->sk[i];
    return SCABBARD_OK;
}

/* Fills the very top of its frame, as a push that only aligns the stack may. Compilers place a
 * long array lower. */
static scabbard_status spill(void *sk)
{
    volatile uint8_t copy[16];
    for (size_t i = 0; i < sizeof copy; i++)
        copy[i] = ((const uint8_t *)sk)[i];
    return SCABBARD_OK;
}

static scabbard_status spill_and_wipe(exchange *from)
{
    return scb_call_and_wipe_stack(spill, from->sk);
}

/* Each item has memory of its own, which must be wiped too. */
static scabbard_status encaps_batch(exchange *from)
{
    static uint8_t ct[MAX_BATCH * sizeof from->ct];
    static uint8_t ss[MAX_BATCH * sizeof from->sent];
    static uint8_t pk[MAX_BATCH * sizeof from->pk];
    static uint8_t coins[MAX_BATCH * sizeof from->encaps_coins];
    const size_t coins_len = from->scheme->encaps_coins_bytes;
    repeat(coins, from->encaps_coins, coins_len, batch);
    return scabbard_encaps_batch_seeded(
        from->kem, batch, ct, batch * from->scheme->ciphertext_bytes, ss, batch * sizeof from->sent,
        pk, batch * from->scheme->public_key_bytes, coins, batch * coins_len);
}

/* The coins that a call draws differ from run to run. */
static scabbard_status keygen_at_random(exchange *from)
{
    return scabbard_keygen(from->kem, from->pk, from->scheme->public_key_bytes, from->sk,
                           from->scheme->secret_key_bytes);
}

static const probe probes[] = {
    {"keygen", exchange_keygen, NULL, SCABBARD_OK},
    {"encaps", exchange_encaps, NULL, SCABBARD_OK},
    {"decaps", exchange_decaps, NULL, SCABBARD_OK},
    {"encaps-batch", encaps_batch, NULL, SCABBARD_OK},
    {"keygen-at-random", keygen_at_random, NULL, SCABBARD_OK},
    {"matvec", exchange_matvec, NULL, SCABBARD_OK},
    {"check-key", exchange_check_key, NULL, SCABBARD_OK},
    {"check-damaged-key", exchange_check_key, zero_start_of_key, SCABBARD_ERR_SECRET_KEY_PAIR},
    {"public-key-of", exchange_public_key_of, NULL, SCABBARD_OK},
    {"key-file", exchange_through_pem, NULL, SCABBARD_OK},
    {"prepared-encaps", exchange_encaps_prepared, open_keys, SCABBARD_OK},
    {"prepared-decaps", exchange_decaps_prepared, open_keys, SCABBARD_OK},
    {"open-keys", exchange_open_keys, NULL, SCABBARD_OK},
    {"decaps-good-and-forged", exchange_decaps, forge_ciphertext, SCABBARD_OK},
    {"decaps-out-of-range", exchange_decaps, damage_secrets, SCABBARD_ERR_SECRET_RANGE},
    {"matvec-out-of-range", exchange_matvec, damage_secrets, SCABBARD_ERR_SECRET_RANGE},
    {"keygen-timeout", exchange_keygen, break_transport, SCABBARD_ERR_TIMEOUT},
    {"encaps-timeout", exchange_encaps, break_transport, SCABBARD_ERR_TIMEOUT},
    {"decaps-timeout", exchange_decaps, break_transport, SCABBARD_ERR_TIMEOUT},
    {"spill", spill_and_wipe, NULL, SCABBARD_OK},
    {"control", leak_on_purpose, NULL, SCABBARD_OK},
};

static const probe probes_in_flight[] = {
    {"queued-keygen", queued_keygen, NULL, SCABBARD_OK},
    {"queued-encaps", queued_encaps, NULL, SCABBARD_OK},
    {"queued-decaps", queued_decaps, forge_ciphertext, SCABBARD_OK},
    {"queued-prepared-decaps", queued_decaps_prepared, open_keys, SCABBARD_OK},
    {"queued-out-of-range", queued_decaps, damage_secrets, SCABBARD_ERR_SECRET_RANGE},
    {"queued-timeout", queued_decaps, break_transport, SCABBARD_ERR_TIMEOUT},
    {"cancelled", cancelled_decaps, NULL, SCABBARD_OK},
    {"long-encaps", long_encaps_prepared, open_keys, SCABBARD_OK},
    {"long-decaps", long_decaps_prepared, open_keys, SCABBARD_OK},
    {"long-timeout", long_decaps_prepared, open_keys_and_break_transport, SCABBARD_ERR_TIMEOUT},
};

/* NTRU's Decaps takes any key. */
static scabbard_status wanted_status(void)
{
    const bool is_accepted =
        is_ntru(x.scheme) && current->spoil == damage_secrets && current->call != exchange_matvec;
    return is_accepted ? SCABBARD_OK : current->wanted;
}

/* How much of the stack lies below the caller's frame. */
__attribute__((noinline)) static size_t bytes_below_caller(void)
{
    return (size_t)((uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack);
}

/* It paints and copies with plain loops, since a call would disturb what is being looked at. */
__attribute__((noinline)) static void run_once(void)
{
    dead_bytes = bytes_below_caller();
    for (size_t i = 0; i < dead_bytes; i++)
        stack[i] = PAINT;
    const scabbard_status status = current->call(&x);
    for (size_t i = 0; i < dead_bytes; i++)
        snapshots[run_number][i] = stack[i];
    CHECK(status == wanted_status());
}

__attribute__((noinline)) static void prepare(void)
{
    exchange_close_keys(&x);
    repeat((uint8_t *)&x, (const uint8_t *)&exchanges[run_number], sizeof x, 1);
    if (current->spoil)
        current->spoil();
    /* This clears the scratch registers, one of which a callee may push to align its stack. */
    CHECK_OK(spill_and_wipe(&x));
}

static void *run_twice(void *unused)
{
    for (run_number = 0; run_number < 2; run_number++) {
        prepare();
        run_once();
    }
    return unused;
}

static void report(void)
{
    size_t untouched = 0;
    while (untouched < dead_bytes && snapshots[0][untouched] == PAINT)
        untouched++;
    size_t leftover = 0;
    for (size_t i = 0; i < dead_bytes; i++)
        leftover += snapshots[0][i] != snapshots[1][i];
    printf("%s %s %s %zu %zu\n", x.scheme->name, backend_name(x.kem), current->name,
           dead_bytes - untouched, leftover);
}

static void run_list(scabbard_kem *kem, const probe *list, size_t count)
{
    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstack(&attributes, (void *)stack, STACK_BYTES) == 0);
    for (unsigned run = 0; run < 2; run++) {
        exchange_prepare(&exchanges[run], kem, run);
        exchange_on_cpu(&exchanges[run]);
    }
    for (size_t i = 0; i < count; i++) {
        if (list[i].wanted == SCABBARD_ERR_TIMEOUT && !scabbard_kem_engine(kem))
            continue;
        if (list[i].call == exchange_through_pem && is_own_set(scabbard_kem_scheme(kem)))
            continue;
        pthread_t thread;
        current = &list[i];
        CHECK(pthread_create(&thread, &attributes, run_twice, NULL) == 0);
        CHECK(pthread_join(thread, NULL) == 0);
        report();
    }
    pthread_attr_destroy(&attributes);
}

static void run_probes(scabbard_kem *kem)
{
    run_list(kem, probes, sizeof probes / sizeof *probes);
}

static void run_probes_in_flight(scabbard_kem *kem)
{
    run_list(kem, probes_in_flight, sizeof probes_in_flight / sizeof *probes_in_flight);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        batch = strtoul(argv[1], NULL, 10);
    CHECK(batch <= MAX_BATCH);
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    uint8_t *guard =
        mmap(NULL, page + STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(guard != MAP_FAILED && mprotect(guard, page, PROT_NONE) == 0);
    stack = guard + page;

    soft_core_open(&core);
    for_each_kem(core.accelerator, run_probes);
    for_each_offloaded_kem(core.accelerator, run_probes);
    for_each_way_to_queue(&core, run_probes_in_flight);
    exchange_close_keys(&x);
    scabbard_accelerator_close(core.accelerator);
    return 0;
}
