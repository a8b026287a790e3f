#include "polynomial.h"

void scb_ntru_pack_t(const scb_ntru_work *work, uint8_t *bytes, const uint16_t *a)
{
    work->ternary->pack_trits(bytes, a, work->set->ternary_bytes);
}

void scb_ntru_unpack_t(const scb_ntru_work *work, uint16_t *a, const uint8_t *bytes)
{
    work->ternary->unpack_trits(a, bytes, work->set->ternary_bytes);
    scb_ntru_clear_from(work, a, work->set->n - 1);
}

/* These kernels take a whole room, so the string passes through `bytes`. */
void scb_ntru_pack_q(const scb_ntru_work *work, uint8_t *bytes, uint16_t *a)
{
    a[work->set->n - 1] = 0; /* it gives the padding */
    work->cpu->pack(work->bytes, a, work->room, work->set->q_bits);
    memcpy(bytes, work->bytes, work->set->full_bytes);
}

void scb_ntru_unpack_q(const scb_ntru_work *work, uint16_t *a, const uint8_t *bytes)
{
    const scb_ntru *set = work->set;
    memcpy(work->bytes, bytes, set->full_bytes);
    memset(work->bytes + set->full_bytes, 0,
           SCB_PACKED_BYTES(work->room, set->q_bits) - set->full_bytes);
    work->cpu->unpack(a, work->bytes, work->room, set->q_bits);
    a[set->n - 1] = 0; /* it took the padding */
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
