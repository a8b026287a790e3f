/* Reading a Zynq's clock is a system call, so clocks inside an operation would distort it. Instead
 * hashing and multiplying are timed on their own, and the rest is what remains. */
#include <stdlib.h>
#include <string.h>

#include "bench/bench.h"
#include "bench/cost.h"
#include "common/exchange.h"
#include "common/schemes.h"
#include "selftest/checks.h"

#define DEFAULT_MIN_SAMPLES 3
#define DEFAULT_MAX_SAMPLES 1000
#define DEFAULT_TIME_US 250e3
#define MAX_BATCH 32

/* What is timed. Its keys are thrown away unused, so nothing here is wiped. */
struct work {
    const scabbard_kem *kem;
    enum operation operation;
    struct cost cost;
    size_t count;
    uint8_t *items[ITEM_COUNT]; /* each for a whole batch */
    uint8_t received[MAX_BATCH * SCABBARD_SHARED_SECRET_BYTES];
    uint16_t *matrix, *product; /* for the scheme's largest product */
    int8_t *secret;
};

typedef scabbard_status task(void);

/* Times of whole runs and of the transport within them, each sorted. */
struct samples {
    unsigned count;
    double whole_us[KAT_MAX_COUNT];
    double transport_us[KAT_MAX_COUNT];
};

static struct work work;
static struct samples samples;

static void work_start(const scabbard_kem *kem, size_t count)
{
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    const size_t vector = (size_t)scheme->rank * scheme->degree;
    const size_t rows = scheme->rank + 1;

    work = (struct work){.kem = kem, .count = count};
    for (enum item item = 0; item < ITEM_COUNT; item++)
        work.items[item] = allocate(MAX_BATCH, item_bytes(scheme, item));
    work.matrix = allocate(rows * vector, sizeof *work.matrix);
    work.product = allocate(rows * scheme->degree, sizeof *work.product);
    work.secret = allocate(vector, sizeof *work.secret);
}

static void work_end(void)
{
    for (enum item item = 0; item < ITEM_COUNT; item++)
        free(work.items[item]);
    free(work.matrix);
    free(work.product);
    free(work.secret);
}

#define ITEMS(item) work.items[item], work.count *item_bytes(scabbard_kem_scheme(work.kem), item)

static scabbard_status operate(void)
{
    if (work.operation == BENCH_KEYGEN)
        return scabbard_keygen_batch(work.kem, work.count, ITEMS(ITEM_PK), ITEMS(ITEM_SK));
    if (work.operation == BENCH_ENCAPS)
        return scabbard_encaps_batch(work.kem, work.count, ITEMS(ITEM_CT), ITEMS(ITEM_SS),
                                     ITEMS(ITEM_PK));
    return scabbard_decaps_batch(work.kem, work.count, work.received,
                                 work.count * SCABBARD_SHARED_SECRET_BYTES, ITEMS(ITEM_CT),
                                 ITEMS(ITEM_SK));
}

static scabbard_status multiply_rows(const scabbard_kem *kem, unsigned rows)
{
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    const size_t vector = (size_t)scheme->rank * scheme->degree;
    return scabbard_matvec(kem, (scabbard_shape){rows, scheme->rank, 0}, work.product,
                           (size_t)rows * scheme->degree, work.matrix, rows * vector, work.secret,
                           vector);
}

/* The operation's products alone. Their time does not depend on the operands. */
static scabbard_status multiply(void)
{
    scabbard_status status =
        work.cost.matrix_rows ? multiply_rows(work.kem, work.cost.matrix_rows) : SCABBARD_OK;
    for (unsigned i = 0; i < work.cost.single_rows && status == SCABBARD_OK; i++)
        status = multiply_rows(work.kem, 1);
    return status;
}

/* Checking a key of zeros ends once its public key is hashed. */
static scabbard_status hash_public_keys(void)
{
    const uint8_t *zeros = work.items[ITEM_SK];
    const size_t len = scabbard_kem_scheme(work.kem)->secret_key_bytes;
    for (size_t i = 0; i < work.count; i++)
        if (scabbard_check_secret_key(work.kem, zeros, len) != SCABBARD_ERR_SECRET_KEY_HASH)
            return SCABBARD_ERR_SECRET_KEY_LENGTH;
    return SCABBARD_OK;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* By nearest rank. */
static double percentile(const double *sorted, unsigned percent)
{
    return sorted[(samples.count * percent + 99) / 100 - 1];
}

/* Takes `wanted` samples, or if that is 0, as many as fit in a short time. */
static bool sample(const struct bench *bench, task *run, unsigned wanted)
{
    const struct stopwatch *stopwatch = bench->backend->stopwatch;
    const double deadline = now_us() + DEFAULT_TIME_US;
    const unsigned least = wanted ? wanted : DEFAULT_MIN_SAMPLES;
    const unsigned most = wanted ? wanted : DEFAULT_MAX_SAMPLES;
    unsigned count = 0;
    for (; count < least || (count < most && now_us() < deadline); count++) {
        const double transport_before = stopwatch->total_us;
        const double start = now_us();
        const scabbard_status status = run();
        samples.whole_us[count] = now_us() - start;
        samples.transport_us[count] = stopwatch->total_us - transport_before;
        if (!backend_succeeded(bench->backend, status))
            return false;
    }
    samples.count = count;
    qsort(samples.whole_us, count, sizeof(double), compare);
    qsort(samples.transport_us, count, sizeof(double), compare);
    return true;
}

static double at_least_zero(double value)
{
    return value > 0 ? value : 0;
}

/* From the times to hash a long public key and a short one, whichever scheme is being timed. */
static bool time_permutation(const struct bench *bench, double *permutation_us)
{
    static const char *const names[] = {"firesaber", "lightsable"};
    double us[2];
    double permutations[2];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        scabbard_kem *kem;
        if (!backend_succeeded(bench->backend, scabbard_kem_open(&kem, names[i], NULL)))
            return false;
        work_start(kem, 4);
        permutations[i] =
            (double)work.count * permutations_to_hash(scabbard_kem_scheme(kem)->public_key_bytes);
        const bool sampled = sample(bench, hash_public_keys, 0);
        work_end();
        scabbard_kem_close(kem);
        if (!sampled)
            return false;
        us[i] = percentile(samples.whole_us, 50);
    }
    *permutation_us = at_least_zero((us[0] - us[1]) / (permutations[0] - permutations[1]));
    return true;
}

bool bench_time_fabric_clock(struct bench *bench)
{
    struct problem found = {0};
    if (bench->backend->is_device &&
        check_clock(bench->backend, &found, &bench->fabric_mhz) == FAILED)
        return complain("%s: %s. %s", bench->backend->name, found.what.text, found.advice.text);
    return true;
}

static bool time_single(const struct bench *bench, enum way way, double permutation_us,
                        struct timing *timing)
{
    const uint64_t cycles_before = backend_cycles(bench->backend);
    if (!cost_of(&work.cost, scabbard_kem_scheme(work.kem), work.operation) ||
        !sample(bench, operate, bench->samples))
        return false;
    timing->fabric_cycles = (backend_cycles(bench->backend) - cycles_before) / samples.count;
    timing->samples = samples.count;
    timing->median_us = percentile(samples.whole_us, 50);
    timing->p99_us = percentile(samples.whole_us, 99);

    double *share = timing->share_us;
    const double transport_us = percentile(samples.transport_us, 50);
    if (way != WAY_FULL)
        timing->permutations = work.cost.permutations;
    share[HASHING] = timing->permutations * permutation_us;
    if (way == WAY_CPU) {
        if (!sample(bench, multiply, bench->samples))
            return false;
        share[MULTIPLYING] = percentile(samples.whole_us, 50);
    } else if (!bench->backend->is_device) {
        share[MULTIPLYING] = transport_us;
    } else {
        if (bench->fabric_mhz > 0)
            share[MULTIPLYING] = (double)timing->fabric_cycles / bench->fabric_mhz;
        share[TRANSFER] = at_least_zero(transport_us - share[MULTIPLYING]);
    }
    share[REST] =
        at_least_zero(timing->median_us - share[HASHING] - share[MULTIPLYING] - share[TRANSFER]);
    return true;
}

static bool time_batch(const struct bench *bench, struct timing *timing)
{
    timing->batch_size = (unsigned)work.count;
    if (!sample(bench, operate, (timing->samples + timing->batch_size - 1) / timing->batch_size))
        return false;
    timing->batch_per_second = 1e6 * timing->batch_size / percentile(samples.whole_us, 50);
    return true;
}

bool bench_sides_agree(const struct bench *bench, const scabbard_kem *kem, const uint8_t *sent,
                       const uint8_t *received, size_t count)
{
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    return memcmp(sent, received, count * SCABBARD_SHARED_SECRET_BYTES) == 0 ||
           complain("%s: the two sides of a %s exchange differ. %s", bench->backend->name,
                    scheme->name, scheme_is_own(scheme) ? weak_set_advice : wrong_result_advice);
}

/* Each operation takes its inputs from the one before. */
static bool time_operations(const struct bench *bench, double permutation_us, struct result *result)
{
    for (work.operation = BENCH_KEYGEN; work.operation < OPERATION_COUNT; work.operation++)
        if (!time_single(bench, result->way, permutation_us, &result->timings[work.operation]))
            return false;

    const unsigned singles = result->timings[BENCH_DECAPS].samples;
    work.count = singles < MAX_BATCH ? singles : MAX_BATCH;
    for (work.operation = BENCH_KEYGEN; work.operation < OPERATION_COUNT; work.operation++)
        if (!time_batch(bench, &result->timings[work.operation]))
            return false;

    return bench_sides_agree(bench, work.kem, work.items[ITEM_SS], work.received, work.count);
}

bool bench_measure(const struct bench *bench, const scabbard_kem *kem, struct result *result)
{
    double permutation_us = 0; /* anew each time, since a CPU's speed drifts */
    if (!time_permutation(bench, &permutation_us))
        return false;

    work_start(kem, 1);
    const bool timed = time_operations(bench, permutation_us, result);
    work_end();
    return timed;
}
