/* Runs each vector kernel beside the portable one, on random and extreme operands, and prints the
 * vector kernels' name. Strings of bytes end or start at a page that faults. */
#define _GNU_SOURCE
#include "arch/kernels.h"
#include "harness.h"

#include <sys/mman.h>
#include <unistd.h>

#define MAX_COUNT 1024

enum pattern { RANDOM, ZEROS, ONES, STRIPES, TOP_BITS, RANDOM_EXTREMES, PATTERNS };

static const scb_kernels *const sets[2] = {&scb_portable_kernels, &scb_vector_kernels};
static const size_t counts[] = {64, 128, 256, 768, MAX_COUNT};
static uint16_t values[MAX_COUNT];
static uint16_t results[2][MAX_COUNT + 64];
static uint8_t *page_start;
static uint8_t *page_end;

static uint16_t next_random(void)
{
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (uint16_t)(state >> 16);
}

static void fill(uint16_t *to, size_t count, enum pattern pattern)
{
    for (size_t i = 0; i < count; i++) {
        const uint16_t random = next_random();
        const uint16_t choices[PATTERNS] = {
            random, 0, 0xFFFF, i % 2 ? 0xFFFF : 0, 0x8000, random & 1 ? 0xFFFF : 0};
        to[i] = choices[pattern];
    }
}

/* Also beyond what the kernels should have written. */
static void check_results_agree(void)
{
    CHECK(memcmp(results[0], results[1], sizeof results[0]) == 0);
}

static void compare_keccak(enum pattern pattern)
{
    for (size_t count = 0; count <= SCB_KECCAK_LANES; count++) {
        uint64_t lanes[2][SCB_KECCAK_LANES];
        fill(values, MAX_COUNT, pattern);
        const uint8_t *block = memcpy(page_end - 8 * count, values + 100, 8 * count);
        for (size_t set = 0; set < 2; set++) {
            memcpy(lanes[set], values, sizeof lanes[set]);
            sets[set]->keccak_add(lanes[set], block, count);
            sets[set]->keccak_permute(lanes[set]);
        }
        CHECK(memcmp(lanes[0], lanes[1], sizeof lanes[0]) == 0);
    }
}

static void compare_packing(uint8_t *bytes, size_t count, unsigned bits)
{
    const size_t len = SCB_PACKED_BYTES(count, bits);
    for (size_t set = 0; set < 2; set++) {
        memset(bytes, 0xA5, len);
        sets[set]->pack(bytes, values, count, bits);
        memcpy(results[set], bytes, len);
    }
    check_results_agree();
    for (size_t set = 0; set < 2; set++)
        sets[set]->unpack(results[set], bytes, count, bits);
    check_results_agree();
    for (size_t set = 0; set < 2; set++)
        sets[set]->unpack_signed((int16_t *)results[set], bytes, count, bits);
    check_results_agree();
    for (size_t set = 0; set < 2 && bits % 2 == 0 && bits < 16; set++)
        sets[set]->sample((int16_t *)results[set], bytes, count, bits / 2);
    check_results_agree();
}

static void compare_rounding(size_t count, unsigned down)
{
    const uint16_t offset = next_random();
    const unsigned up = next_random() % 16;
    for (size_t set = 0; set < 2; set++) {
        memcpy(results[set], values, sizeof values);
        sets[set]->round(results[set], count, offset, down);
    }
    check_results_agree();
    for (size_t set = 0; set < 2; set++)
        sets[set]->round_difference(results[set], values, count, up, offset, down);
    check_results_agree();
    for (size_t set = 0; set < 2 && 3 * count <= MAX_COUNT; set++)
        sets[set]->majority(results[set], count);
    check_results_agree();
}

static void check_range(const scb_kernels *kernels, int bound)
{
    enum { COUNT = 128 };
    const int probes[] = {bound, -bound, bound + 1, -bound - 1, INT16_MAX, INT16_MIN, 256};
    int16_t secret[COUNT] = {0};
    for (size_t at = 0; at < COUNT; secret[at++] = 0) {
        for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
            secret[at] = (int16_t)probes[i];
            CHECK(!kernels->out_of_range(secret, COUNT, (unsigned)bound) ==
                  (abs(probes[i]) <= bound));
        }
    }
}

static void check_wipe(size_t len)
{
    memset(page_start, 0xA5, len + 3);
    scb_vector_kernels.wipe(page_start + 2, len);
    CHECK(all_zero(page_start + 2, len) && page_start[1] == 0xA5 && page_start[len + 2] == 0xA5);
}

/* The source ends with the page, and so takes every alignment. */
static void check_copy(size_t len)
{
    fill((uint16_t *)page_start, (size_t)(page_end - page_start) / sizeof(uint16_t), RANDOM);
    memset(page_start, 0xA5, len + 2);
    scb_vector_kernels.copy(page_start + 1, page_end - len, len);
    CHECK(memcmp(page_start + 1, page_end - len, len) == 0);
    CHECK(page_start[0] == 0xA5 && page_start[len + 1] == 0xA5);
}

/* The words end with the page, so a load past them faults. */
static void compare_sums(size_t count, enum pattern pattern)
{
    uint64_t sums[2][SCB_WORD_SUMS];
    uint8_t *words = page_end - count * sizeof(uint64_t);
    fill((uint16_t *)words, 4 * count, pattern);
    for (size_t set = 0; set < 2; set++)
        sets[set]->sum_words(sums[set], words, count);
    CHECK(memcmp(sums[0], sums[1], sizeof sums[0]) == 0);
}

int main(void)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    uint8_t *pages = mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && mprotect(pages + page, page, PROT_READ | PROT_WRITE) == 0);
    page_start = pages + page;
    page_end = page_start + page;
    puts(scb_cpu()->name);
    if (scb_cpu() != &scb_vector_kernels)
        return 0;

    for (enum pattern pattern = RANDOM; pattern < PATTERNS; pattern++) {
        compare_keccak(pattern);
        for (size_t count = 0; count < 70; count++)
            compare_sums(count, pattern);
        for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
            for (unsigned bits = 1; bits <= 16; bits++) {
                const size_t len = SCB_PACKED_BYTES(counts[i], bits);
                fill(values, MAX_COUNT, pattern);
                compare_rounding(counts[i], bits - 1);
                compare_packing(page_start, counts[i], bits);
                compare_packing(page_start + bits, counts[i], bits);
                compare_packing(page_end - len, counts[i], bits);
            }
        }
    }
    for (int bound = 1; bound <= 7; bound++)
        for (size_t set = 0; set < 2; set++)
            check_range(sets[set], bound);
    for (size_t len = 0; len < 1100; len++)
        check_wipe(len);
    for (size_t len = SCB_COPY_STEP; len < 400; len++)
        check_copy(len);
    return 0;
}
