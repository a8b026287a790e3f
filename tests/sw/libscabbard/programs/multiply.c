/* Checks of <scabbard/multiply.h> that Python cannot make.
 *
 *   sweep STEP    blocks give what the CPU does, for every STEP-th degree, with unaligned arrays
 *   stack         prints "call peak-bytes leftover-bytes", found as stack.c finds them
 *   taint [leak]  under Valgrind, with the operands undefined; `leak` branches on one on purpose */
#define _GNU_SOURCE
#include "harness.h"
#include "soft_core.h"

#include <pthread.h>
#include <scabbard/multiply.h>

#ifdef SCB_TRACK_SECRETS
#include <valgrind/memcheck.h>
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define STACK_BYTES 131072
#define PAINT 0xC5

/* What selects each service of the soft core, for a product large enough. */
typedef struct place {
    const char *engine; /* NULL for the CPU */
    unsigned q_bits;
    unsigned bound;
} place;

static const place places[] = {
    {NULL, 16, 127}, {"sable", 11, 1}, {"espada", 15, 7}, {"florete", 13, 5}, {"florete", 12, 5},
};

static const scabbard_ring rings[] = {
    {SCABBARD_RING_CYCLIC, 1, 0},       {SCABBARD_RING_CYCLIC, 509, 0},
    {SCABBARD_RING_NEGACYCLIC, 100, 0}, {SCABBARD_RING_NEGACYCLIC, 1024, 0},
    {SCABBARD_RING_TRINOMIAL, 390, 0},  {SCABBARD_RING_PLAIN, 333, 0},
};

static soft_core core;
static uint16_t a[SCABBARD_MAX_DEGREE], b[SCABBARD_MAX_DEGREE], result[2 * SCABBARD_MAX_DEGREE];
static int8_t small[SCABBARD_MAX_DEGREE];

/* Not in locals, which a callee would save on the stack. */
static scabbard_ring ring;
static const place *where;

static void draw_operands(uint32_t seed)
{
    for (size_t i = 0; i < SCABBARD_MAX_DEGREE; i++) {
        seed = seed * 1664525 + 1013904223;
        a[i] = (uint16_t)(seed >> 16);
        small[i] =
            (int8_t)((int)((seed >> 4 & 0xFFF) % (2 * where->bound + 1)) - (int)where->bound);
        b[i] = (uint16_t)small[i];
    }
}

static scabbard_status multiply(void)
{
    const size_t n = ring.degree;
    const size_t count = scabbard_product_count(ring);
    if (!where->engine)
        return scabbard_multiply(ring, result, count, a, n, b, n);
    return scabbard_multiply_small(core.accelerator, where->engine, ring, result, count, a, n,
                                   small, n, where->bound);
}

static void for_each_ring_and_place(void (*visit)(void))
{
    for (size_t i = 0; i < COUNT(rings); i++) {
        for (where = places; where < places + COUNT(places); where++) {
            ring = rings[i];
            ring.q_bits = where->q_bits;
            visit();
        }
    }
}

/* ---- sweep ---- */

/* At an odd address, and with nothing after it, so that a sanitizer sees any overrun. */
static void *odd_copy(const void *from, size_t len)
{
    uint8_t *memory = malloc(len + 1);
    CHECK(memory);
    return memcpy(memory + 1, from, len);
}

static void compare_with_the_cpu(void)
{
    const size_t n = ring.degree;
    const size_t count = scabbard_product_count(ring);
    void *odd[] = {odd_copy(result, 2 * count), odd_copy(result, 2 * count), odd_copy(a, 2 * n),
                   odd_copy(b, 2 * n), odd_copy(small, n)};
    soil_the_stack();
    CHECK_OK(scabbard_multiply(ring, odd[0], count, odd[2], n, odd[3], n));
    soil_the_stack();
    CHECK_OK(scabbard_multiply_small(core.accelerator, where->engine, ring, odd[1], count, odd[2],
                                     n, odd[4], n, where->bound));
    if (memcmp(odd[0], odd[1], 2 * count) != 0) {
        printf("kind %u, degree %u, %u bits, %s\n", ring.kind, ring.degree, ring.q_bits,
               where->engine);
        fail(__FILE__, __LINE__, "the products are equal");
    }
    for (size_t i = 0; i < COUNT(odd); i++)
        free((uint8_t *)odd[i] - 1);
}

static void sweep(int step)
{
    unsigned compared = 0;
    for (int degree = SCABBARD_MAX_DEGREE; degree > 0; degree -= step) {
        for (where = places + 1; where < places + COUNT(places); where++) {
            draw_operands((uint32_t)degree);
            for (unsigned kind = SCABBARD_RING_PLAIN; kind <= SCABBARD_RING_TRINOMIAL; kind++) {
                ring = (scabbard_ring){kind, (unsigned)degree, where->q_bits};
                if (scabbard_product_count(ring) > 0) {
                    compare_with_the_cpu();
                    compared++;
                }
            }
        }
    }
    printf("%u\n", compared);
}

/* ---- stack ---- */

static _Alignas(4096) volatile uint8_t stack[STACK_BYTES];
static uint8_t snapshots[2][STACK_BYTES];
static volatile size_t dead_bytes;
static volatile unsigned run_number;
static scabbard_status (*volatile probed)(void);
static volatile scabbard_status wanted;

static scabbard_status time_out(soft_core *unused, const scabbard_job *job)
{
    (void)unused, (void)job;
    return SCABBARD_ERR_TIMEOUT;
}

static scabbard_status multiply_past_the_bound(void)
{
    small[0] = 100;
    return multiply();
}

static scabbard_status multiply_and_time_out(void)
{
    core.interruption = time_out;
    return multiply();
}

static scabbard_status leak_on_purpose(void)
{
    volatile uint16_t copy[256];
    for (size_t i = 0; i < COUNT(copy); i++)
        copy[i] = a[i];
    return SCABBARD_OK;
}

__attribute__((noinline)) static size_t bytes_below_caller(void)
{
    return (size_t)((uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack);
}

__attribute__((noinline)) static void paint_call_and_copy(void)
{
    dead_bytes = bytes_below_caller();
    for (size_t i = 0; i < dead_bytes; i++)
        stack[i] = PAINT;
    const scabbard_status status = probed();
    for (size_t i = 0; i < dead_bytes; i++)
        snapshots[run_number][i] = stack[i];
    CHECK(status == wanted);
}

static void *on_the_painted_stack(void *unused)
{
    paint_call_and_copy();
    return unused;
}

/* The operands are drawn on another thread, so that no register starts with one. */
static void probe(const char *name, scabbard_status (*call)(void), scabbard_status status)
{
    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstack(&attributes, (void *)stack, STACK_BYTES) == 0);
    probed = call;
    wanted = status;
    for (run_number = 0; run_number < 2; run_number++) {
        pthread_t thread;
        draw_operands(run_number);
        CHECK(pthread_create(&thread, &attributes, on_the_painted_stack, NULL) == 0);
        CHECK(pthread_join(thread, NULL) == 0);
    }
    pthread_attr_destroy(&attributes);

    size_t peak = 0;
    size_t leftover = 0;
    for (size_t i = 0; i < dead_bytes; i++) {
        peak += peak > 0 || snapshots[0][i] != PAINT;
        leftover += snapshots[0][i] != snapshots[1][i];
    }
    printf("%s %zu %zu\n", name, peak, leftover);
}

static void probe_each_ending(void)
{
    probe(where->engine ? "blocks" : "cpu", multiply, SCABBARD_OK);
    if (where->engine) {
        probe("blocks", multiply_past_the_bound, SCABBARD_ERR_SECRET_RANGE);
        probe("blocks", multiply_and_time_out, SCABBARD_ERR_TIMEOUT);
    }
}

/* ---- taint ---- */

#ifdef SCB_TRACK_SECRETS
static void multiply_tainted(void)
{
    draw_operands(1);
    VALGRIND_MAKE_MEM_UNDEFINED(a, sizeof a);
    VALGRIND_MAKE_MEM_UNDEFINED(b, sizeof b);
    VALGRIND_MAKE_MEM_UNDEFINED(small, sizeof small);
    CHECK_OK(multiply());
    uint8_t undefined_bits = 0;
    CHECK(VALGRIND_GET_VBITS(result, &undefined_bits, 1) == 1 && undefined_bits != 0);
}
#else
static void multiply_tainted(void)
{
    fail(__FILE__, __LINE__, "this build tracks secrets");
}
#endif

int main(int argc, char **argv)
{
    CHECK(argc >= 2);
    soft_core_open(&core);
    if (strcmp(argv[1], "sweep") == 0) {
        CHECK(argc == 3);
        sweep((int)strtol(argv[2], NULL, 10));
    } else if (strcmp(argv[1], "stack") == 0) {
        for_each_ring_and_place(probe_each_ending);
        where = places;
        probe("control", leak_on_purpose, SCABBARD_OK);
    } else {
        CHECK(strcmp(argv[1], "taint") == 0);
        for_each_ring_and_place(multiply_tainted);
        if (argc > 2 && result[0] & 1)
            puts("odd");
    }
    scabbard_accelerator_close(core.accelerator);
    return 0;
}
