/* sort_and_invert STEP
 *
 * Checks the sort against qsort() for every STEP-th count, and the inverses by their definition.
 * Prints the name of the kernels, which KERNELS=portable changes. */
#include "harness.h"

#include "arch/invert.h"
#include "arch/kernels.h"
#include "arch/sort.h"

#define GUARD_BYTES 64
#define GUARD 0xA5
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static uint32_t random_word(void)
{
    static uint64_t state = 2021;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

/* Memory that is full of noise, between guards. */
static void *guarded(size_t len)
{
    uint8_t *block = malloc(len + 2 * GUARD_BYTES);
    CHECK(block);
    memset(block, GUARD, len + 2 * GUARD_BYTES);
    for (size_t i = 0; i < len; i++)
        block[GUARD_BYTES + i] = (uint8_t)random_word();
    return block + GUARD_BYTES;
}

static void release(void *memory, size_t len)
{
    uint8_t *block = (uint8_t *)memory - GUARD_BYTES;
    for (size_t i = 0; i < GUARD_BYTES; i++)
        CHECK(block[i] == GUARD && block[GUARD_BYTES + len + i] == GUARD);
    free(block);
}

/* ---- The sort ---- */

typedef enum { ANY_WORDS, TWO_VALUES, EXTREMES, DESCENDING, WORD_KINDS } word_kind;

static int32_t word_of(word_kind kind, size_t index)
{
    static const int32_t extremes[] = {INT32_MIN, INT32_MIN + 1, -1, 0, INT32_MAX - 1, INT32_MAX};
    if (kind == TWO_VALUES)
        return (int32_t)(random_word() & 1);
    if (kind == EXTREMES)
        return extremes[random_word() % COUNT_OF(extremes)];
    return kind == DESCENDING ? 300 - (int32_t)index : (int32_t)random_word();
}

static int compare_words(const void *a, const void *b)
{
    const int32_t first = *(const int32_t *)a;
    const int32_t second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

static void check_sort(size_t count)
{
    static int32_t wanted[SCB_SORT_MAX_COUNT];
    int32_t *words = guarded(SCB_SORT_WORDS * sizeof *words);
    for (word_kind kind = 0; kind < WORD_KINDS; kind++) {
        for (size_t i = 0; i < count; i++)
            words[i] = wanted[i] = word_of(kind, i);
        qsort(wanted, count, sizeof *wanted, compare_words);
        scb_sort(words, count);
        CHECK(memcmp(words, wanted, count * sizeof *words) == 0);
    }
    release(words, SCB_SORT_WORDS * sizeof *words);
}

/* ---- The inverses ---- */

static bool is_constant(const int *values, size_t count, int modulus)
{
    for (size_t i = 1; i < count; i++)
        if ((values[i] - values[0]) % modulus != 0)
            return false;
    return true;
}

/* Modulo x^n - 1, the multiples of Phi are the polynomials whose coefficients are all the same. */
static void check_is_inverse(const int16_t *inverse, const int16_t *a, size_t n, int modulus)
{
    static int values[SCB_INVERT_MAX_DEGREE];
    for (size_t i = 0; i < n; i++) {
        CHECK(inverse[i] <= 1 && inverse[i] >= 2 - modulus);
        values[i] = a[i];
    }
    if (is_constant(values, n, modulus)) {
        CHECK(all_zero(inverse, n * sizeof *inverse));
        return;
    }
    memset(values, 0, sizeof values);
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; a[i] != 0 && j < n; j++)
            values[i + j < n ? i + j : i + j - n] += a[i] * inverse[j];
    values[0] -= 1;
    CHECK(is_constant(values, n, modulus));
}

static void invert(int16_t *inverse, const int16_t *a, size_t n, int modulus)
{
    void *memory = guarded(scb_invert_bytes(n));
    if (modulus == 2)
        scb_invert_mod2((uint16_t *)inverse, (const uint16_t *)a, n, memory);
    else
        scb_invert_mod3(inverse, a, n, memory);
    release(memory, scb_invert_bytes(n));
}

/* Inverts a, and then its inverse in place. Where a is sparse, both make delta stray far. */
static void check_inverse(const int16_t *a, size_t n, int modulus)
{
    static int16_t first[SCB_INVERT_MAX_DEGREE];
    const size_t padded = (n + 63) / 64 * 64;
    int16_t *inverse = guarded(padded * sizeof *inverse);
    invert(inverse, a, n, modulus);
    CHECK(all_zero(inverse + n - 1, (padded - n + 1) * sizeof *inverse));
    check_is_inverse(inverse, a, n, modulus);

    memcpy(first, inverse, n * sizeof *first);
    invert(inverse, inverse, n, modulus);
    check_is_inverse(first, inverse, n, modulus);
    release(inverse, padded * sizeof *inverse);
}

static void check_inverses(size_t n, int modulus)
{
    int16_t *a = guarded(n * sizeof *a);
    for (int constant = -1; constant <= 1; constant++) {
        for (size_t i = 0; i < n; i++)
            a[i] = (int16_t)constant;
        check_inverse(a, n, modulus);
    }

    const size_t places[] = {0, 2, 3, 4, n / 2, n - 1};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        memset(a, 0, n * sizeof *a);
        a[places[i]] = -1;
        check_inverse(a, n, modulus);
        a[random_word() % n] = 1;
        check_inverse(a, n, modulus);
    }

    for (unsigned repeat = 0; repeat < 3; repeat++) {
        for (size_t i = 0; i < n; i++)
            a[i] =
                (int16_t)(modulus == 2 ? (int)(random_word() >> 16) : (int)(random_word() % 3) - 1);
        check_inverse(a, n, modulus);
    }
    release(a, n * sizeof *a);
}

int main(int argc, char **argv)
{
    /* 2 and 3 generate the units modulo each, so Phi is irreducible. */
    static const size_t degrees[] = {5, 19, 29, 53, 139, 509, 677, 701, 821, 941};
    CHECK(argc == 2);
    const size_t step = strtoul(argv[1], NULL, 10);
    CHECK(step > 0);

    for (size_t count = 0; count < SCB_SORT_MAX_COUNT; count += step)
        check_sort(count);
    check_sort(SCB_SORT_MAX_COUNT);
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        check_sort(degrees[i] - 1);
        check_inverses(degrees[i], 2);
        check_inverses(degrees[i], 3);
    }
    /* The highest degrees with such a Phi for one modulus. */
    check_inverses(1019, 2);
    check_inverses(1013, 3);
    puts(scb_cpu()->name);
    return 0;
}
