/* Runs each vector kernel of arch/ternary.h beside the portable one, holds those on trits to
 * their definitions, and prints the vector kernels' name. */
#include "arch/ternary.h"
#include "harness.h"

#define MAX_COUNT 1024
#define SLACK 64

enum pattern { RANDOM, ZEROS, ONES, TOP_BITS, PATTERNS };

static const scb_ternary_kernels *sets[2];
static uint16_t values[2 * MAX_COUNT];
static uint16_t others[MAX_COUNT];
static uint16_t results[2][2 * MAX_COUNT + SLACK];

static uint16_t next_random(void)
{
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (uint16_t)(state >> 16);
}

static void fill(uint16_t *to, size_t count, enum pattern pattern)
{
    for (size_t i = 0; i < count; i++) {
        const uint16_t choices[PATTERNS] = {next_random(), 0, 0xFFFF, 0x8000};
        to[i] = choices[pattern];
    }
}

/* Makes a call with each set as `kernels`, and a copy of the values as `result`. They must agree
 * also beyond what the call should have written. */
#define COMPARE(call)                                                                              \
    do {                                                                                           \
        for (size_t set = 0; set < 2; set++) {                                                     \
            const scb_ternary_kernels *kernels = sets[set];                                        \
            uint16_t *result = memcpy(results[set], values, sizeof values);                        \
            call;                                                                                  \
        }                                                                                          \
        CHECK(memcmp(results[0], results[1], sizeof results[0]) == 0);                             \
    } while (0)

static void compare_arithmetic(size_t count)
{
    const int factor = (int16_t)next_random();
    const int offset = -next_random();
    COMPARE(kernels->scale(result, count, factor, offset));
    COMPARE(kernels->scale_even(result, count, factor));
    COMPARE(kernels->add_multiple(result, others, count, factor));
    COMPARE(result[0] = kernels->sum(values, count));
    COMPARE(result[0] = kernels->dot(values, others, count));
    for (unsigned bits = 1; bits <= 16; bits++)
        COMPARE(kernels->centre(result, count, bits));
    if (count % 64 == 0)
        COMPARE(kernels->running_sums(result, count));
}

/* The string is an allocation of its exact size, for the sanitizers. */
static void compare_tags(size_t count, size_t weight)
{
    static int32_t words[2][MAX_COUNT + SLACK];
    const size_t len = SCB_PACKED_BYTES(count, SCB_SORT_KEY_BITS);
    uint8_t *bytes = malloc(len);
    CHECK(bytes);
    memcpy(bytes, values, len);
    for (size_t set = 0; set < 2; set++)
        sets[set]->tag_words(words[set], bytes, count, weight);
    CHECK(memcmp(words[0], words[1], sizeof words[0]) == 0);
    COMPARE(kernels->read_tags(result, words[0], count - count % 32));
    free(bytes);
}

static void check_trits(void)
{
    for (int first = -(1 << 14); first < 1 << 14; first += MAX_COUNT) {
        for (int i = 0; i < MAX_COUNT; i++)
            values[i] = (uint16_t)(first + i);
        COMPARE(kernels->trit(result, MAX_COUNT));
        for (int i = first == -(1 << 14); i < MAX_COUNT; i++) {
            const int trit = (int16_t)results[0][i];
            CHECK(abs(trit) <= 1 && (first + i - trit) % 3 == 0);
        }
    }
}

/* Both arrays are allocations of their exact size, for the sanitizers. */
static void check_bytes(size_t len, unsigned first)
{
    const size_t count = SCB_TRITS_PER_BYTE * len;
    uint8_t *bytes = malloc(len);
    uint16_t *trits = malloc(count * sizeof *trits);
    CHECK(bytes && trits);
    for (size_t i = 0; i < len; i++)
        bytes[i] = (uint8_t)(first + 101 * i);

    COMPARE(kernels->bytes_to_trits(result, bytes, len));
    for (size_t i = 0; i < len; i++)
        CHECK((int16_t)results[0][i] == (bytes[i] + 1) % 3 - 1);

    COMPARE(kernels->unpack_trits(result, bytes, len));
    for (size_t i = 0; i < len; i++)
        for (int place = 0, rest = bytes[i]; place < SCB_TRITS_PER_BYTE; place++, rest /= 3)
            CHECK((int16_t)results[0][SCB_TRITS_PER_BYTE * i + (size_t)place] ==
                  (rest + 1) % 3 - 1);

    memcpy(trits, results[0], count * sizeof *trits);
    COMPARE(kernels->pack_trits((uint8_t *)result, trits, len));
    for (size_t i = 0; i < len; i++)
        CHECK(((const uint8_t *)results[0])[i] == bytes[i] % 243);
    free(bytes);
    free(trits);
}

int main(void)
{
    sets[0] = scb_ternary_kernels_like(&scb_portable_kernels);
    sets[1] = scb_ternary_kernels_like(scb_cpu());
    puts(scb_cpu()->name);
    CHECK((sets[0] == sets[1]) == (scb_cpu() == &scb_portable_kernels));

    for (enum pattern pattern = RANDOM; pattern < PATTERNS; pattern++) {
        fill(values, 2 * MAX_COUNT, pattern);
        fill(others, MAX_COUNT, pattern);
        for (size_t count = 32; count <= MAX_COUNT; count += 32)
            compare_arithmetic(count);
        for (size_t count = 8; count <= MAX_COUNT; count += 4) {
            compare_tags(count, (count - 8) / 2);
            compare_tags(count, next_random() % (count / 2 - 3));
        }
    }
    check_trits();
    for (size_t len = 1; len <= 200; len++)
        check_bytes(len, next_random());
    for (unsigned first = 0; first < 256; first++)
        check_bytes(33, first);
    return 0;
}
