/* Runs the Cortex-M4's kernels on random and extreme operands, at every alignment, and prints their
 * name. Those on strings of bits are held to definitions that go a bit at a time, and the others to
 * the portable kernels. */
#include "arch/kernels.h"
#include "arch/keccak_bytes.h"
#include "board.h"
#include "util/secure.h"

#define MAX_COUNT 192
#define ROOM (MAX_COUNT + 16) /* so that what is written out of bounds is compared too */
#define GUARD 0xA5

enum pattern { RANDOM, ZEROS, ONES, STRIPES, TOP_BITS, RANDOM_EXTREMES, PATTERNS };

static const scb_kernels *const m4 = &scb_m4_kernels;
static const scb_kernels *const portable = &scb_portable_kernels;
_Alignas(4) static uint16_t operand[ROOM], actual[ROOM], expected[ROOM];

static uint16_t next_random(void)
{
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (uint16_t)(state >> 16);
}

static void fill(uint16_t *to, enum pattern pattern)
{
    for (size_t i = 0; i < ROOM; i++) {
        const uint16_t random = next_random();
        const uint16_t choices[PATTERNS] = {
            random, 0, 0xFFFF, i % 2 ? 0xFFFF : 0, 0x8000, random & 1 ? 0xFFFF : 0};
        to[i] = choices[pattern];
    }
}

static void start_results(enum pattern pattern)
{
    fill(actual, pattern);
    memcpy(expected, actual, sizeof actual);
}

static bool results_agree(void)
{
    return memcmp(actual, expected, sizeof actual) == 0;
}

static unsigned bit_at(const void *bytes, size_t at)
{
    return ((const uint8_t *)bytes)[at / 8] >> at % 8 & 1;
}

static void check_keccak(size_t count, size_t byte_offset)
{
    uint64_t lanes[SCB_KECCAK_LANES] = {0};
    uint64_t plain[SCB_KECCAK_LANES] = {0};
    const uint8_t *block = (const uint8_t *)operand + byte_offset;
    for (int turn = 0; turn < 2; turn++) {
        m4->keccak_add(lanes, block, count);
        portable->keccak_add(plain, block, count);
        m4->keccak_permute(lanes);
        portable->keccak_permute(plain);
    }
    scb_keccak_read((uint8_t *)actual, lanes, 0, sizeof lanes);
    CHECK(memcmp(actual, plain, sizeof plain) == 0);
}

static void check_pack(size_t count, unsigned bits, size_t byte_offset, size_t offset)
{
    start_results(RANDOM);
    uint8_t *bytes = memset((uint8_t *)expected + byte_offset, 0, SCB_PACKED_BYTES(count, bits));
    for (size_t at = 0; at < count * bits; at++)
        bytes[at / 8] |= (uint8_t)(bit_at(operand + offset + at / bits, at % bits) << at % 8);
    m4->pack((uint8_t *)actual + byte_offset, operand + offset, count, bits);
    CHECK(results_agree());
}

/* Each value is the sum of its bits, times their weights. */
static void expect_sums(uint16_t *values, const uint8_t *bytes, size_t count, unsigned bits,
                        const int *weights)
{
    start_results(RANDOM);
    memset(values, 0, count * sizeof *values);
    for (size_t at = 0; at < count * bits; at++)
        values[at / bits] += (uint16_t)(bit_at(bytes, at) ? weights[at % bits] : 0);
}

static void check_unpack_and_sample(size_t count, unsigned bits, size_t byte_offset, size_t offset)
{
    const uint8_t *bytes = (const uint8_t *)operand + byte_offset;
    int weights[16];
    for (unsigned i = 0; i < bits; i++)
        weights[i] = 1 << i;
    expect_sums(expected + offset, bytes, count, bits, weights);
    m4->unpack(actual + offset, bytes, count, bits);
    CHECK(results_agree());

    weights[bits - 1] *= -1;
    expect_sums(expected + offset, bytes, count, bits, weights);
    m4->unpack_signed((int16_t *)actual + offset, bytes, count, bits);
    CHECK(results_agree());

    if (bits % 2 != 0 || bits == 16)
        return;
    for (unsigned i = 0; i < bits; i++)
        weights[i] = i < bits / 2 ? 1 : -1;
    expect_sums(expected + offset, bytes, count, bits, weights);
    m4->sample((int16_t *)actual + offset, bytes, count, bits / 2);
    CHECK(results_agree());
}

static void check_rounding(size_t count, unsigned down, size_t offset, enum pattern pattern)
{
    const uint16_t added = next_random();
    start_results(pattern);
    m4->round(actual + offset, count, added, down);
    portable->round(expected + offset, count, added, down);
    CHECK(results_agree());
    for (unsigned up = 0; up < 16; up++) {
        start_results(pattern);
        m4->round_difference(actual + offset, operand + up % 2, count, up, added, down);
        portable->round_difference(expected + offset, operand + up % 2, count, up, added, down);
        CHECK(results_agree());
    }
}

static void check_majority(size_t offset, enum pattern pattern)
{
    const size_t count = MAX_COUNT / 3;
    start_results(pattern);
    for (uint16_t *a = expected + offset; a < expected + offset + count; a++)
        *a = (a[0] & a[count]) ^ (a[0] & a[2 * count]) ^ (a[count] & a[2 * count]);
    m4->majority(actual + offset, count);
    CHECK(results_agree());
}

static void check_range(int bound, size_t offset)
{
    enum { COUNT = 64 };
    const int probes[] = {bound, -bound, bound + 1, -bound - 1, INT16_MAX, INT16_MIN, 256};
    int16_t *secret = memset((int16_t *)actual + offset, 0, COUNT * sizeof *secret);
    secret[COUNT] = INT16_MAX;
    for (size_t at = 0; at < COUNT; secret[at++] = 0) {
        for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
            secret[at] = (int16_t)probes[i];
            CHECK(!m4->out_of_range(secret, COUNT, (unsigned)bound) == (abs(probes[i]) <= bound));
        }
    }
}

static void check_wipe(size_t len, size_t byte_offset)
{
    memset(actual, GUARD, sizeof actual);
    memset(expected, GUARD, sizeof expected);
    m4->wipe((uint8_t *)actual + byte_offset, len);
    memset((uint8_t *)expected + byte_offset, 0, len);
    CHECK(results_agree());
}

static void check_comparison(size_t len, size_t byte_offset)
{
    const uint8_t *a = (const uint8_t *)operand + byte_offset;
    uint8_t *b = memcpy((uint8_t *)actual + len / 4 % 4, a, len + 1);
    b[len] ^= 0xFF;
    CHECK(scb_differ_mask(a, b, len) == 0);
    for (size_t at = 0; at < 8 * len; at++) {
        b[at / 8] ^= (uint8_t)(1 << at % 8);
        CHECK(scb_differ_mask(a, b, len) == 0xFF);
        b[at / 8] = a[at / 8];
    }
}

static void check_coefficients(size_t count, size_t offset, enum pattern pattern)
{
    for (unsigned bits = 1; bits <= 16; bits++) {
        fill(operand, pattern);
        check_rounding(count, bits - 1, offset, pattern);
        for (size_t byte_offset = 0; byte_offset < 4; byte_offset++) {
            check_pack(count, bits, byte_offset, offset);
            check_unpack_and_sample(count, bits, byte_offset, offset);
        }
    }
    check_majority(offset, pattern);
}

int main(void)
{
    puts(scb_cpu()->name);
    for (enum pattern pattern = RANDOM; pattern < PATTERNS; pattern++) {
        for (size_t offset = 0; offset < 2; offset++) {
            check_coefficients(64, offset, pattern);
            check_coefficients(MAX_COUNT, offset, pattern);
        }
        for (size_t count = 0; count <= SCB_KECCAK_LANES; count++)
            for (size_t byte_offset = 0; byte_offset < 4; byte_offset++)
                check_keccak(count, byte_offset);
    }
    for (int bound = 0; bound <= 8; bound++)
        for (size_t offset = 0; offset < 2; offset++)
            check_range(bound, offset);
    fill(operand, RANDOM);
    for (size_t byte_offset = 0; byte_offset < 4; byte_offset++) {
        for (size_t len = 0; len <= 2 * MAX_COUNT; len++)
            check_wipe(len, byte_offset);
        for (size_t len = 0; len < 72; len++)
            check_comparison(len, byte_offset);
    }
    return 0;
}
