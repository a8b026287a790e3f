#include "arch/invert.h"
#include "poly/multiplier.h"
#include "polynomial.h"

void scb_ntru_clear_from(const scb_ntru_work *work, uint16_t *a, size_t first)
{
    memset(a + first, 0, (work->room - first) * sizeof *a);
}

void scb_ntru_times_x(const scb_ntru_work *work, uint16_t *to, const uint16_t *a)
{
    const size_t n = work->set->n;
    to[0] = a[n - 1];
    memcpy(to + 1, a, (n - 1) * sizeof *a);
    scb_ntru_clear_from(work, to, n);
}

void scb_ntru_scale(const scb_ntru_work *work, uint16_t *a, int factor)
{
    work->ternary->scale(a, work->room, factor, 0);
}

void scb_ntru_add_multiple(const scb_ntru_work *work, uint16_t *a, int factor, const uint16_t *b)
{
    work->ternary->add_multiple(a, b, work->room, factor);
}

void scb_ntru_diff(const scb_ntru_work *work, uint16_t *a)
{
    scb_ntru_times_x(work, work->spare, a);
    scb_ntru_add_multiple(work, work->spare, -1, a);
    memcpy(a, work->spare, work->set->n * sizeof *a);
}

void scb_ntru_centre(const scb_ntru_work *work, uint16_t *a)
{
    work->ternary->centre(a, work->room, work->set->q_bits);
}

void scb_ntru_fold(const scb_ntru_work *work, uint16_t *a)
{
    work->ternary->scale(a, work->room, 1, -a[work->set->n - 1]);
    scb_ntru_clear_from(work, a, work->set->n);
}

void scb_ntru_fold_3(const scb_ntru_work *work, uint16_t *a)
{
    scb_ntru_fold(work, a);
    work->ternary->trit(a, work->room);
}

void scb_ntru_lift(const scb_ntru_work *work, uint16_t *m)
{
    if (work->set->variant == SCB_NTRU_HPS)
        return;
    /* With t the sum of m, b[k] = Trit(-(k + 1) t - (m[0] + ... + m[k])) is m / (x - 1). */
    work->ternary->scale(m, work->room, -1, -work->ternary->sum(m, work->room));
    work->ternary->trit(m, work->room);
    work->ternary->running_sums(m, work->room);
    work->ternary->trit(m, work->room);
    scb_ntru_clear_from(work, m, work->set->n);
    scb_ntru_diff(work, m);
}

void scb_ntru_begin_product(const scb_ntru_work *work, const uint16_t *a, const uint16_t *ternary)
{
    scb_product *product = work->product;
    product->begin(product, work->set->scheme.products.shape);
    product->put_secret(product, (const int16_t *)ternary);
    memcpy(product->entry, a, work->room * sizeof *a);
    product->put_entry(product);
}

void scb_ntru_take_product(const scb_ntru_work *work, uint16_t *result)
{
    memcpy(result, work->product->result, work->set->n * sizeof *result);
    scb_ntru_clear_from(work, result, work->set->n);
}

static void multiply(const scb_ntru_work *work, uint16_t *result, const uint16_t *a,
                     const uint16_t *b)
{
    scb_multiply(work->set->scheme.products.ring, result, a, b, work->product->own_memory);
    scb_ntru_clear_from(work, result, work->set->n);
}

void scb_ntru_multiply(const scb_ntru_work *work, uint16_t *a, const uint16_t *b)
{
    multiply(work, a, a, b);
}

void scb_ntru_invert_3(const scb_ntru_work *work, uint16_t *inverse, const uint16_t *a)
{
    scb_invert_mod3((int16_t *)inverse, (const int16_t *)a, work->set->n, work->unused);
}

void scb_ntru_invert_q(const scb_ntru_work *work, uint16_t *inverse, const uint16_t *a)
{
    uint16_t *correction = work->spare;
    scb_invert_mod2(inverse, a, work->set->n, work->unused);
    /* Newton's step, v = v (2 - a v), doubles the bits that are right. */
    for (unsigned bits = 1; bits < work->set->q_bits; bits *= 2) {
        multiply(work, correction, a, inverse);
        scb_ntru_scale(work, correction, -1);
        correction[0] += 2;
        scb_ntru_multiply(work, inverse, correction);
    }
    scb_ntru_fold(work, inverse);
}
