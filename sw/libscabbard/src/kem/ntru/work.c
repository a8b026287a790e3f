/* The layout of a step's scratch. */
#include "polynomial.h"

#define OWN_POLYNOMIALS 2 /* `bytes` and `spare` */

uint16_t *scb_ntru_new_polynomial(scb_ntru_work *work)
{
    uint16_t *taken = (uint16_t *)work->unused;
    work->unused += work->room * sizeof *taken;
    return taken;
}

scb_ntru_work scb_ntru_start_step(const scb_item *item, scb_product *product)
{
    const scb_ntru *set = item->scheme;
    scb_ntru_work work = {.set = set,
                          .product = product,
                          .cpu = scb_cpu(),
                          .room = scb_ring_stride(set->scheme.products.ring),
                          .unused = item->scratch};
    work.ternary = scb_ternary_kernels_like(work.cpu);
    work.bytes = (uint8_t *)scb_ntru_new_polynomial(&work);
    work.spare = scb_ntru_new_polynomial(&work);
    return work;
}

size_t scb_ntru_scratch_bytes(const scb_ntru *set, size_t polynomials, size_t more)
{
    const size_t room = scb_ring_stride(set->scheme.products.ring);
    return (OWN_POLYNOMIALS + polynomials) * room * sizeof(uint16_t) + more;
}
