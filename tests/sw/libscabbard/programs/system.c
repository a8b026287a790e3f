/* The library against a system that fails, forks or stalls. The argument names a case.
 * The linker sends the library's calls of libc to the __wrap_ functions here. */
#define _GNU_SOURCE
#include "harness.h"
#include "soft_core.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define BATCH 3
#define CHILDREN 32

static soft_core core;
static exchange x;

static enum { REAL, COUNTING, SHORT, INTERRUPTED, ALWAYS_INTERRUPTED, EMPTY } source;
static int calls_until_failure = -1;
static uint8_t next_byte;
static bool no_malloc, no_mmap, no_madvise, fast_clock;
static void *last_allocation;
static size_t last_allocation_len;
static bool freed_wiped; /* whether the last allocation was zero when it was freed */

ssize_t __real_getrandom(void *out, size_t len, unsigned flags);
void *__real_malloc(size_t len);
void *__real_aligned_alloc(size_t alignment, size_t len);
void __real_free(void *memory);
void *__real_mmap(void *address, size_t len, int protection, int flags, int file, off_t offset);
int __real_madvise(void *address, size_t len, int advice);
int __real_clock_gettime(clockid_t clock, struct timespec *now);

static int refuse(int cause)
{
    errno = cause;
    return -1;
}

ssize_t __wrap_getrandom(void *out, size_t len, unsigned flags)
{
    static unsigned calls;
    if (calls_until_failure >= 0 && calls_until_failure-- == 0)
        return refuse(ENOSYS);
    if (source == REAL)
        return __real_getrandom(out, len, flags);
    if (source == ALWAYS_INTERRUPTED || (source == INTERRUPTED && ++calls % 2))
        return refuse(EINTR);
    if (source != COUNTING)
        len = source == EMPTY ? 0 : 1 + len / 3;
    for (size_t i = 0; i < len; i++)
        ((uint8_t *)out)[i] = next_byte++;
    return (ssize_t)len;
}

void *__wrap_malloc(size_t len)
{
    last_allocation_len = len;
    return last_allocation = no_malloc ? NULL : __real_malloc(len);
}

void *__wrap_aligned_alloc(size_t alignment, size_t len)
{
    last_allocation_len = len;
    return last_allocation = no_malloc ? NULL : __real_aligned_alloc(alignment, len);
}

void __wrap_free(void *memory)
{
    if (memory && memory == last_allocation)
        freed_wiped = all_zero(memory, last_allocation_len);
    __real_free(memory);
}

void *__wrap_mmap(void *address, size_t len, int protection, int flags, int file, off_t offset)
{
    return no_mmap ? MAP_FAILED : __real_mmap(address, len, protection, flags, file, offset);
}

int __wrap_madvise(void *address, size_t len, int advice)
{
    return no_madvise ? refuse(EINVAL) : __real_madvise(address, len, advice);
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    static time_t skipped;
    const int result = __real_clock_gettime(clock, now);
    skipped += fast_clock ? 20 : 0;
    now->tv_sec += skipped;
    return result;
}

static void keeps_asking(scabbard_kem *kem)
{
    static exchange wanted;
    exchange_prepare(&wanted, kem, 0);
    for (size_t i = 0; i < sizeof wanted.keygen_coins; i++)
        wanted.keygen_coins[i] = (uint8_t)i;
    for (size_t i = 0; i < sizeof wanted.encaps_coins; i++)
        wanted.encaps_coins[i] = (uint8_t)(wanted.scheme->keygen_coins_bytes + i);
    CHECK_OK(exchange_keygen(&wanted));
    CHECK_OK(exchange_encaps(&wanted));

    exchange_prepare(&x, kem, 0);
    for (source = COUNTING; source <= INTERRUPTED; source++) {
        next_byte = 0;
        exchange_at_random(&x);
        CHECK(memcmp(x.sk, wanted.sk, x.scheme->secret_key_bytes) == 0);
        CHECK(memcmp(x.sent, wanted.sent, sizeof x.sent) == 0);
    }
}

static void check_batches_fail(const scabbard_kem *kem, int failing_call)
{
    static uint8_t pk[BATCH * sizeof x.pk], sk[BATCH * sizeof x.sk], ct[BATCH * sizeof x.ct];
    static uint8_t ss[BATCH * sizeof x.sent];
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    const size_t pk_len = BATCH * scheme->public_key_bytes;
    const size_t sk_len = BATCH * scheme->secret_key_bytes;
    const size_t ct_len = BATCH * scheme->ciphertext_bytes;
    memset(pk, 1, sizeof pk);
    memset(sk, 1, sizeof sk);
    memset(ct, 1, sizeof ct);
    memset(ss, 1, sizeof ss);

    calls_until_failure = failing_call;
    CHECK(scabbard_encaps_batch(kem, BATCH, ct, ct_len, ss, sizeof ss, pk, pk_len) ==
          SCABBARD_ERR_RANDOM);
    CHECK(all_zero(ct, ct_len) && all_zero(ss, sizeof ss));
    calls_until_failure = failing_call;
    CHECK(scabbard_keygen_batch(kem, BATCH, pk, pk_len, sk, sk_len) == SCABBARD_ERR_RANDOM);
    CHECK(all_zero(pk, pk_len) && all_zero(sk, sk_len));
}

static void reports_failure(scabbard_kem *kem)
{
    for (source = COUNTING; source <= SHORT; source++)
        for (int call = 0; call < BATCH; call++)
            check_batches_fail(kem, call);
    for (source = ALWAYS_INTERRUPTED; source <= EMPTY; source++)
        check_batches_fail(kem, -1);
}

static void random_retries(void)
{
    for_each_kem(core.accelerator, keeps_asking);
}

static void random_fails(void)
{
    for_each_kem(core.accelerator, reports_failure);
    memset(&x, 1, sizeof x);
    calls_until_failure = 0;
    CHECK(scabbard_firesaber_crypto_kem_keypair(x.pk, x.sk) == SCABBARD_ERR_RANDOM);
    CHECK(all_zero(x.pk, sizeof x.pk) && all_zero(x.sk, sizeof x.sk));
}

static void runs_without_memory(scabbard_kem *kem)
{
    no_malloc = no_mmap = true;
    CHECK(scabbard_sable_crypto_kem_keypair(x.pk, x.sk) == 0);
    exchange_prepare(&x, kem, 0);
    exchange_at_random(&x);
    CHECK_OK(exchange_matvec(&x));
    CHECK(exchange_open_keys(&x) == SCABBARD_ERR_MEMORY && !x.public_key);
    CHECK(scabbard_secret_key_open(&x.secret_key, kem, x.sk, x.scheme->secret_key_bytes) ==
              SCABBARD_ERR_MEMORY &&
          !x.secret_key);

    no_malloc = false;
    CHECK_OK(exchange_open_keys(&x));
    no_malloc = true;
    CHECK_OK(exchange_encaps_prepared(&x));
    CHECK_OK(exchange_decaps_prepared(&x));
    exchange_close_keys(&x);
    no_malloc = no_mmap = false;
}

static void wipes_secret_key(scabbard_kem *kem)
{
    exchange_prepare(&x, kem, 0);
    exchange_on_cpu(&x);
    CHECK_OK(exchange_open_keys(&x));
    freed_wiped = false;
    exchange_close_keys(&x);
    CHECK(freed_wiped);
}

static void closing_wipes(void)
{
    for_each_kem(core.accelerator, wipes_secret_key);
}

static void no_memory(void)
{
    for_each_kem(core.accelerator, runs_without_memory);

    const scabbard_transport transport = soft_core_transport(&core);
    scabbard_accelerator *accelerator;
    scabbard_kem *kem;
    no_mmap = true;
    CHECK(scabbard_accelerator_open(&accelerator, &transport) == SCABBARD_ERR_MEMORY);
    no_mmap = false;
    no_malloc = true;
    CHECK(scabbard_accelerator_open(&accelerator, &transport) == SCABBARD_ERR_MEMORY);
    CHECK(scabbard_kem_open(&kem, "sable", NULL) == SCABBARD_ERR_MEMORY);
    CHECK(!accelerator && !kem);
}

static void large_set(void)
{
    static uint8_t pk[8192], sk[16384];
    scabbard_kem *kem = open_kem("saber,l=16", NULL);
    const size_t pk_len = scabbard_kem_scheme(kem)->public_key_bytes;
    const size_t sk_len = scabbard_kem_scheme(kem)->secret_key_bytes;
    CHECK_OK(scabbard_keygen(kem, pk, pk_len, sk, sk_len));
    CHECK(freed_wiped);
    no_malloc = true;
    CHECK(scabbard_keygen(kem, pk, pk_len, sk, sk_len) == SCABBARD_ERR_MEMORY);
    CHECK(all_zero(pk, pk_len) && all_zero(sk, sk_len));
    scabbard_kem_close(kem);
}

static void wait_for_child(void)
{
    int status;
    CHECK(wait(&status) > 0 && status == 0);
}

static void children_differ(void)
{
    uint8_t(*keys)[sizeof x.sk] = mmap(NULL, CHILDREN * sizeof *keys, PROT_READ | PROT_WRITE,
                                       MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(keys != MAP_FAILED);
    exchange_prepare(&x, open_kem("lightsable", core.accelerator), 0);
    exchange_at_random(&x);
    for (size_t i = 0; i < CHILDREN; i++) {
        if (fork() == 0) {
            exchange_at_random(&x);
            memcpy(keys[i], x.sk, sizeof x.sk);
            _exit(EXIT_SUCCESS);
        }
        wait_for_child();
        for (size_t j = 0; j < i; j++)
            CHECK(memcmp(keys[i], keys[j], sizeof *keys) != 0);
    }
    scabbard_kem_close(x.kem);
}

/* The lock is held and the buffers are full, as when another thread is in mid-job. */
static scabbard_status fork_now(soft_core *unused, const scabbard_job *job)
{
    (void)unused;
    if (fork() == 0) {
        scabbard_usage usage;
        CHECK(all_zero(job->commands, job->commands_len) == !no_madvise);
        CHECK_OK(scabbard_accelerator_usage(core.accelerator, &usage));
        CHECK(usage.jobs == 0);
        CHECK(all_zero(job->commands, job->commands_len));
        CHECK(all_zero(job->results, job->results_len));
        exchange_at_random(&x);
        _exit(EXIT_SUCCESS);
    }
    wait_for_child();
    return SCABBARD_OK;
}

static void exchange_with(scabbard_status (*interruption)(soft_core *, const scabbard_job *))
{
    exchange_prepare(&x, open_kem("sable", core.accelerator), 0);
    exchange_at_random(&x);
    core.interruption = interruption;
    exchange_at_random(&x);
    CHECK(!core.interruption);
    scabbard_kem_close(x.kem);
}

static void fork_in_job(void)
{
    exchange_with(fork_now);
}

static void fork_in_job_on_old_kernel(void)
{
    scabbard_accelerator_close(core.accelerator);
    no_madvise = true;
    soft_core_open(&core);
    exchange_with(fork_now);
}

static scabbard_status wait_for_the_lock(soft_core *unused, const scabbard_job *job)
{
    (void)unused, (void)job;
    fast_clock = true;
    CHECK(exchange_decaps(&x) == SCABBARD_ERR_BUSY);
    CHECK(all_zero(x.received, sizeof x.received));
    return SCABBARD_OK;
}

static void busy(void)
{
    exchange_with(wait_for_the_lock);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {
        {"random-retries", random_retries},
        {"random-fails", random_fails},
        {"no-memory", no_memory},
        {"closing-wipes", closing_wipes},
        {"large-set", large_set},
        {"children-differ", children_differ},
        {"fork-in-job", fork_in_job},
        {"fork-in-job-on-old-kernel", fork_in_job_on_old_kernel},
        {"busy", busy},
    };
    size_t i = 0;
    for (; argc != 2 || strcmp(argv[1], cases[i].name) != 0; i++)
        CHECK(i + 1 < sizeof cases / sizeof *cases);
    soft_core_open(&core);
    cases[i].run();
    scabbard_accelerator_close(core.accelerator);
    return 0;
}
