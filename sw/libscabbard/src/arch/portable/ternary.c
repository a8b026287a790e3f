#include "arch/ternary.h"

void scb_portable_scale(uint16_t *values, size_t count, int factor, int offset)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (uint16_t)((unsigned)factor * values[i] + (unsigned)offset);
}

void scb_portable_scale_even(uint16_t *values, size_t count, int factor)
{
    for (size_t i = 0; i < count; i += 2)
        values[i] = (uint16_t)((unsigned)factor * values[i]);
}

void scb_portable_add_multiple(uint16_t *restrict values, const uint16_t *restrict terms,
                               size_t count, int factor)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (uint16_t)(values[i] + (unsigned)factor * terms[i]);
}

void scb_portable_running_sums(uint16_t *values, size_t count)
{
    for (size_t i = 1; i < count; i++)
        values[i] = (uint16_t)(values[i] + values[i - 1]);
}

uint16_t scb_portable_sum(const uint16_t *values, size_t count)
{
    uint16_t total = 0;
    for (size_t i = 0; i < count; i++)
        total = (uint16_t)(total + values[i]);
    return total;
}

uint16_t scb_portable_dot(const uint16_t *a, const uint16_t *b, size_t count)
{
    uint16_t total = 0;
    for (size_t i = 0; i < count; i++)
        total = (uint16_t)(total + (unsigned)a[i] * b[i]);
    return total;
}

void scb_portable_centre(uint16_t *values, size_t count, unsigned bits)
{
    const unsigned sign = 1U << (bits - 1);
    for (size_t i = 0; i < count; i++)
        values[i] = (uint16_t)(((values[i] + sign) & (2 * sign - 1)) - sign);
}

static uint16_t nearest_third(uint16_t value)
{
    return (uint16_t)((uint32_t)((int16_t)value * SCB_THIRD + (1 << 14)) >> 15);
}

static uint16_t trit_of(uint16_t value)
{
    return (uint16_t)(value - 3 * nearest_third(value));
}

void scb_portable_trit(uint16_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = trit_of(values[i]);
}

void scb_portable_bytes_to_trits(uint16_t *restrict trits, const uint8_t *restrict bytes,
                                 size_t len)
{
    for (size_t i = 0; i < len; i++)
        trits[i] = trit_of(bytes[i]);
}

void scb_portable_pack_trits(uint8_t *restrict bytes, const uint16_t *restrict trits, size_t len)
{
    for (size_t i = 0; i < len; i++, trits += SCB_TRITS_PER_BYTE) {
        unsigned number = 0;
        /* The top two bits of -1 are 3. */
        for (size_t place = SCB_TRITS_PER_BYTE; place-- > 0;)
            number = 3 * number + trits[place] + (trits[place] >> 14);
        bytes[i] = (uint8_t)number;
    }
}

void scb_portable_unpack_trits(uint16_t *restrict trits, const uint8_t *restrict bytes, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        uint16_t number = bytes[i];
        for (size_t place = 0; place < SCB_TRITS_PER_BYTE; place++) {
            *trits++ = trit_of(number);
            number = nearest_third((uint16_t)(number - 1)); /* a third, rounded down */
        }
    }
}

void scb_portable_tag_words(int32_t *restrict words, const uint8_t *restrict bytes, size_t count,
                            size_t weight)
{
    /* Four keys fill 15 bytes. */
    for (size_t i = 0; i < count; i += 4, bytes += SCB_PACKED_BYTES(4, SCB_SORT_KEY_BITS)) {
        const uint64_t first = scb_load64(bytes);
        const uint64_t last = scb_load64(bytes + 7) >> 4;
        words[i] = (int32_t)(first << 2);
        words[i + 1] = (int32_t)(first >> SCB_SORT_KEY_BITS << 2);
        words[i + 2] = (int32_t)(last << 2);
        words[i + 3] = (int32_t)(last >> SCB_SORT_KEY_BITS << 2);
    }
    for (size_t i = 0; i < weight; i++) {
        words[i] |= 1;
        words[weight + i] |= 2;
    }
}

void scb_portable_read_tags(uint16_t *restrict tags, const int32_t *restrict words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        tags[i] = (uint16_t)(words[i] & 3);
}
