#include "arch/ternary.h"

#include "vector.h"

#define STEP 32
#define WAYS (STEP / LANES)
#define FOR_EACH_WAY UNROLLED for (size_t i = 0; i < WAYS; i++)

SCB_INLINE vec load_next(const uint16_t *restrict *from)
{
    const vec loaded = vec_load(*from);
    *from = vec_step(*from, LANES);
    return loaded;
}

SCB_INLINE void store_next(uint16_t *restrict *to, vec value)
{
    vec_store(*to, value);
    *to = (uint16_t *)vec_step(*to, LANES);
}

/* Replaces each vector of the values by an expression in it, which is called `v`. */
#define MAP(values, count, expression)                                                             \
    for (const uint16_t *end = (values) + (count); (values) < end;) {                              \
        FOR_EACH_WAY                                                                               \
        {                                                                                          \
            const vec v = vec_load(values);                                                        \
            store_next(&(values), expression);                                                     \
        }                                                                                          \
    }

typedef int16_t signed_vec __attribute__((vector_size(VECTOR_BYTES)));

#define GROUP_LANES (LANES / GROUPS)
#define WORDS (LANES / 2)

void scb_vector_scale(uint16_t *values, size_t count, int factor, int offset)
{
    MAP(values, count, v * (uint16_t)factor + (uint16_t)offset)
}

void scb_vector_scale_even(uint16_t *values, size_t count, int factor)
{
    const vec factors = (vec)((vec32){0} + (1U << 16 | (uint16_t)factor));
    MAP(values, count, v * factors)
}

void scb_vector_add_multiple(uint16_t *restrict values, const uint16_t *restrict terms,
                             size_t count, int factor)
{
    MAP(values, count, v + load_next(&terms) * (uint16_t)factor)
}

/* Each group sums a part of its own. On AVX2 the second part then lacks the first one's total. */
void scb_vector_running_sums(uint16_t *values, size_t count)
{
    const vec8 byte = {EACH_GROUP(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)};
    const vec last_lane = vec_all(0x0F0E);
    const size_t part = count / GROUPS;
    vec before = {0};
    for (uint16_t *next = values; next < values + part; next += GROUP_LANES) {
        vec sums = vec_load_groups((const uint8_t *)next, part * sizeof *next);
        UNROLLED
        for (uint8_t back = sizeof *next; back < GROUP_BYTES; back *= 2)
            sums += vec_pick_bytes(sums, (vec)((byte - back) | (vec8)(byte < back)));
        sums += before;
        before = vec_pick_bytes(sums, last_lane);
        vec_store_groups((uint8_t *)next, part * sizeof *next, sums);
    }
    scb_vector_scale(values + part, count - part, 1, values[part - 1]);
}

SCB_INLINE uint16_t sum_of_lanes(vec lanes)
{
    uint16_t total = 0;
    for (size_t i = 0; i < LANES; i++)
        total = (uint16_t)(total + lanes[i]);
    return total;
}

uint16_t scb_vector_sum(const uint16_t *values, size_t count)
{
    vec totals = {0};
    for (const uint16_t *end = values + count; values < end;) {
        FOR_EACH_WAY
        totals += load_next(&values);
    }
    return sum_of_lanes(totals);
}

uint16_t scb_vector_dot(const uint16_t *a, const uint16_t *b, size_t count)
{
    vec totals = {0};
    for (const uint16_t *end = a + count; a < end;) {
        FOR_EACH_WAY
        totals += load_next(&a) * load_next(&b);
    }
    return sum_of_lanes(totals);
}

SCB_INLINE vec trits_of(vec values)
{
    return values - 3 * vec_multiply_fractions(values, vec_all(SCB_THIRD));
}

void scb_vector_centre(uint16_t *values, size_t count, unsigned bits)
{
    MAP(values, count, (vec)((signed_vec)(v << (16 - bits)) >> (16 - bits)))
}

void scb_vector_trit(uint16_t *values, size_t count)
{
    MAP(values, count, trits_of(v))
}

void scb_vector_bytes_to_trits(uint16_t *restrict trits, const uint8_t *restrict bytes, size_t len)
{
    for (; len >= STEP; len -= STEP) {
        FOR_EACH_WAY
        {
            store_next(&trits, trits_of(vec_load_bytes(bytes)));
            bytes += LANES;
        }
    }
    scb_portable_bytes_to_trits(trits, bytes, len);
}

/* In these two, a group has the five trits of one byte. Its other three lanes reach into the next
 * byte's, so at least the last byte is left to the portable kernel. */
#define POWERS_OF_3 ((vec){EACH_GROUP(1, 3, 9, 27, 81, 0, 0, 0)})

void scb_vector_pack_trits(uint8_t *restrict bytes, const uint16_t *restrict trits, size_t len)
{
    const size_t group_trits = GROUP_LANES * SCB_TRITS_PER_BYTE;
    for (; len > LANES; len -= LANES, bytes += LANES, trits += (GROUPS - 1) * group_trits) {
        vec terms[GROUP_LANES];
        UNROLLED
        for (size_t i = 0; i < GROUP_LANES; i++, trits = vec_step(trits, SCB_TRITS_PER_BYTE)) {
            const vec loaded = vec_load_groups((const uint8_t *)trits, group_trits * sizeof *trits);
            terms[i] = (loaded + (loaded >> 14)) * POWERS_OF_3;
        }
        /* The sums go to the end of the line, until one vector has a byte's total in each lane. */
        UNROLLED
        for (size_t i = 0; i < GROUP_LANES - 1; i++)
            terms[i] = vec_add_pairs(terms[2 * i % GROUP_LANES], terms[(2 * i + 1) % GROUP_LANES]);
        vec_store_bytes(bytes, terms[GROUP_LANES - 2]);
    }
    scb_portable_pack_trits(bytes, trits, len);
}

void scb_vector_unpack_trits(uint16_t *restrict trits, const uint8_t *restrict bytes, size_t len)
{
    /* 2^15 over each power. With half the power taken off first, their products round down. */
    const vec reciprocals = {EACH_GROUP(INT16_MAX, SCB_THIRD, 3641, 1214, 405, 0, 0, 0)};
    vec first_bytes;
    for (size_t i = 0; i < LANES; i++)
        first_bytes[i] = (uint16_t)(0xFF00 | i / GROUP_LANES);

    for (; len > GROUP_BYTES; len -= GROUP_BYTES, bytes += GROUP_BYTES) {
        const vec loaded = vec_load_groups(bytes, 0);
        vec indices = first_bytes;
        __asm__("" : VECTOR_REGISTER(indices)); /* or each value of it becomes a constant to load */
        UNROLLED
        for (size_t i = 0; i < GROUP_BYTES; i += GROUPS, indices += GROUPS) {
            const vec numbers = vec_pick_bytes(loaded, indices) - (POWERS_OF_3 >> 1);
            vec_store_groups((uint8_t *)trits, SCB_TRITS_PER_BYTE * sizeof *trits,
                             trits_of(vec_multiply_fractions(numbers, reciprocals)));
            trits = (uint16_t *)vec_step(trits, GROUPS * (size_t)SCB_TRITS_PER_BYTE);
        }
    }
    scb_portable_unpack_trits(trits, bytes, len);
}

/* A group's 15 bytes make four words. Its load takes a 16th, so the last words are portable. */
void scb_vector_tag_words(int32_t *restrict words, const uint8_t *restrict bytes, size_t count,
                          size_t weight)
{
    const size_t group_len = SCB_PACKED_BYTES(WORDS / GROUPS, SCB_SORT_KEY_BITS);
    const vec8 halves = {EACH_GROUP(0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 11, 12, 13, 14)};
    const vec64 to_top = {EACH_GROUP(4, 0)};
    const vec even_words = (vec)((vec64){0} + UINT32_MAX);
    vec32 index;
    for (unsigned i = 0; i < WORDS; i++)
        index[i] = i;

    for (; count > WORDS; count -= WORDS, words += WORDS, bytes += GROUPS * group_len) {
        const vec picked = vec_pick_bytes(vec_load_groups(bytes, group_len), (vec)halves);
        const vec pairs = vec_shift_left_64(picked, to_top);
        const vec keys = vec_select(even_words, vec_shift_right_64(pairs, 2), pairs);
        /* A comparison that holds gives -1. */
        const vec32 tags =
            (vec32)(index < (uint32_t)weight) - 2 * (vec32)(index < 2 * (uint32_t)weight);
        vec_store(words, vec_select((vec)((vec32){0} + 3), (vec)tags, keys));
        index += WORDS;
    }
    scb_portable_tag_words(words, bytes, count, 0);
}

void scb_vector_read_tags(uint16_t *restrict tags, const int32_t *restrict words, size_t count)
{
    const uint16_t *halves = (const uint16_t *)words;
    for (const uint16_t *end = tags + count; tags < end;) {
        FOR_EACH_WAY
        {
            const vec first = load_next(&halves);
            store_next(&tags, vec_even_lanes(first, load_next(&halves)) & 3);
        }
    }
}
