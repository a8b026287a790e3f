/* The kernels pack multiples of 64 values, so each string passes through `bytes`, where zeros can
 * follow it. */
#include "polynomial.h"

#define QUINTET_BITS (SCB_QUINTET_TRITS * SCB_TRIT_BITS)

/* Unpacks `count` values, of which the string of `len` bytes has the first. */
static void unpack_padded(const scb_ntru_work *work, uint16_t *values, size_t count, unsigned bits,
                          const uint8_t *bytes, size_t len)
{
    memcpy(work->bytes, bytes, len);
    memset(work->bytes + len, 0, SCB_PACKED_BYTES(count, bits) - len);
    work->cpu->unpack(values, work->bytes, count, bits);
}

void scb_ntru_unpack(const scb_ntru_work *work, uint16_t *a, const uint8_t *bytes, unsigned bits)
{
    const size_t count = work->set->n - 1;
    unpack_padded(work, a, work->room, bits, bytes, (count * bits + 7) / 8);
    a[count] = 0; /* it took the padding */
}

/* Enough for a whole room of trits. */
static size_t quintet_room(const scb_ntru_work *work)
{
    size_t count = 0;
    while (SCB_QUINTET_TRITS * count < work->room)
        count += 64;
    return count;
}

void scb_ntru_pack_t(const scb_ntru_work *work, uint8_t *bytes, const uint16_t *a)
{
    const size_t count = quintet_room(work);
    memset(work->bytes, 0, SCB_PACKED_BYTES(count, QUINTET_BITS));
    work->cpu->pack(work->bytes, a, work->room, SCB_TRIT_BITS);
    work->cpu->unpack(work->spare, work->bytes, count, QUINTET_BITS);
    work->ternary->quintets_to_numbers(work->spare, count);
    work->cpu->pack(work->bytes, work->spare, count, 8);
    memcpy(bytes, work->bytes, work->set->ternary_bytes);
}

void scb_ntru_unpack_t(const scb_ntru_work *work, uint16_t *a, const uint8_t *bytes)
{
    const size_t count = quintet_room(work);
    unpack_padded(work, work->spare, count, 8, bytes, work->set->ternary_bytes);
    work->ternary->numbers_to_quintets(work->spare, count);
    work->cpu->pack(work->bytes, work->spare, count, QUINTET_BITS);
    work->cpu->unpack_signed((int16_t *)a, work->bytes, work->room, SCB_TRIT_BITS);
    scb_ntru_clear_from(work, a, work->set->n - 1);
}

void scb_ntru_pack_q(const scb_ntru_work *work, uint8_t *bytes, uint16_t *a)
{
    a[work->set->n - 1] = 0; /* it gives the padding */
    work->cpu->pack(work->bytes, a, work->room, work->set->q_bits);
    memcpy(bytes, work->bytes, work->set->full_bytes);
}

void scb_ntru_unpack_q(const scb_ntru_work *work, uint16_t *a, const uint8_t *bytes)
{
    scb_ntru_unpack(work, a, bytes, work->set->q_bits);
}

void scb_ntru_unpack_sum(const scb_ntru_work *work, uint16_t *a, const uint8_t *bytes)
{
    scb_ntru_unpack_q(work, a, bytes);
    a[work->set->n - 1] = (uint16_t)-work->ternary->sum(a, work->room);
}

uint32_t scb_ntru_padding(const scb_ntru *set, const uint8_t *bytes)
{
    const size_t last = set->full_bytes - 1;
    return (uint32_t)bytes[last] >> ((set->n - 1) * set->q_bits - 8 * last);
}
