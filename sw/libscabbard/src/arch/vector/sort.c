/* The network of portable/sort.c, a row at a time.
 *
 * In the pass for p, a word with the bit p in its index meets later words without that bit, the
 * farthest first. If such words take their turns in ascending order, each can stay in a register
 * for all of its meetings.
 *
 * Once p is less than a row, a row holds words of both kinds. They are then kept in two arrays,
 * `low` without the bit and `high` with it, so that the words which a row meets are again a row. */
#include "arch/sort.h"

#include "rows.h"

SCB_INLINE void exchange_rows(int32_t *low, int32_t *high)
{
    row held = row_load(low);
    row_exchange(&held, high);
    row_store(low, held);
}

/* The row `own` meets those at others + farthest, others + farthest / 2, ..., others + nearest. */
SCB_INLINE void meet(int32_t *own, int32_t *others, size_t farthest, size_t nearest)
{
    row held = row_load(own);
    size_t bytes = farthest * sizeof *others;
    do {
        row_exchange(&held, (int32_t *)((uint8_t *)others + bytes));
        bytes >>= 1;
    } while (bytes >= nearest * sizeof *others);
    row_store(own, held);
}

static void wide_pass(int32_t *words, size_t count, size_t top, size_t p)
{
    for (size_t i = 0; i + p < count; i = scb_next_without(i, ROW_WORDS, p))
        exchange_rows(words + i, words + i + p);
    size_t i = 0;
    for (size_t farthest = top; farthest > p; farthest >>= 1)
        for (; i + farthest < count; i = scb_next_without(i, ROW_WORDS, p))
            meet(words + i + p, words + i, farthest, 2 * p);
}

/* Of two rows that the bit 2p divides, makes two that the bit p divides, or the reverse. */
SCB_INLINE void regroup(row *low, row *high, size_t p)
{
    UNROLLED
    for (size_t i = 0; i < ROW_VECTORS; i++) {
        if (p < VECTOR_WORDS) {
            vec_transpose_32(&low->part[i], &high->part[i], p);
        } else if (i * VECTOR_WORDS & p) {
            const vec32 moved = low->part[i];
            low->part[i] = high->part[i - p / VECTOR_WORDS];
            high->part[i - p / VECTOR_WORDS] = moved;
        }
    }
}

/* Each array has `half` words, and `low` a row of padding after them. */
SCB_INLINE void narrow_pass(int32_t *low, int32_t *high, size_t half, size_t top, size_t p)
{
    for (size_t i = 0; i < half; i += ROW_WORDS) {
        row smaller = row_load(low + i);
        row larger = row_load(high + i);
        regroup(&smaller, &larger, p);
        row_store(high + i, larger);
        row_exchange(&smaller, high + i);
        row_store(low + i, smaller);
    }
    size_t i = 0;
    for (size_t farthest = top / 2; farthest >= p; farthest >>= 1)
        for (; i + farthest < half; i += ROW_WORDS)
            meet(high + i, low + i, farthest, p);
}

/* Padding is never smaller than a word, so it stays where it is. */
static void pad(int32_t *from, const int32_t *to)
{
    while (from < to)
        *from++ = INT32_MAX;
}

void scb_vector_sort(int32_t *words, size_t count)
{
    const size_t padded = (count + 2 * ROW_WORDS - 1) & ~(2 * ROW_WORDS - 1);
    const size_t half = padded / 2;
    const size_t top = scb_power_below(padded);
    pad(words + count, words + padded);
    for (size_t p = top; p >= ROW_WORDS; p >>= 1)
        wide_pass(words, count, top, p);

    int32_t *low = words;
    int32_t *high = words + SCB_SORT_MAX_COUNT;
    for (size_t i = 0; i < half; i += ROW_WORDS) {
        row_store(low + i, row_load(words + 2 * i));
        row_store(high + i, row_load(words + 2 * i + ROW_WORDS));
    }
    pad(low + half, low + half + ROW_WORDS);
    UNROLLED
    for (size_t p = ROW_WORDS / 2; p > 0; p >>= 1)
        narrow_pass(low, high, half, top, p);

    for (size_t i = half; i > 0;) {
        i -= ROW_WORDS;
        row first = row_load(low + i);
        row second = row_load(high + i);
        UNROLLED
        for (size_t p = 1; p < ROW_WORDS; p <<= 1)
            regroup(&first, &second, p);
        row_store(words + 2 * i, first);
        row_store(words + 2 * i + ROW_WORDS, second);
    }
    vec_clear_registers();
}
