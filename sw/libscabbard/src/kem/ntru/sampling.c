#include "arch/sort.h"
#include "polynomial.h"

void scb_ntru_iid(const scb_ntru_work *work, uint16_t *a, const uint8_t *coins)
{
    work->ternary->bytes_to_trits(a, coins, work->set->n - 1);
    scb_ntru_clear_from(work, a, work->set->n - 1);
}

void scb_ntru_iid_plus(const scb_ntru_work *work, uint16_t *a, const uint8_t *coins)
{
    scb_ntru_iid(work, a, coins);
    /* If the products of neighbours have a negative sum, negate every even coefficient. */
    scb_ntru_times_x(work, work->spare, a);
    const int is_negative = work->ternary->dot(a, work->spare, work->room) >> 15;
    work->ternary->scale_even(a, work->room, 1 - 2 * is_negative);
}

void scb_ntru_fixed(const scb_ntru_work *work, uint16_t *a, const uint8_t *coins)
{
    const size_t count = work->set->n - 1;
    int32_t *words = (int32_t *)work->unused;
    work->ternary->tag_words(words, coins, count, work->set->weight);
    scb_sort(words, count);
    work->ternary->read_tags(a, words, work->room);
    scb_ntru_clear_from(work, a, count);
    work->ternary->trit(a, work->room);
}

uint32_t scb_ntru_weight_differs(const scb_ntru_work *work, const uint16_t *a)
{
    const uint32_t imbalance = work->ternary->sum(a, work->room);
    const uint32_t nonzero = work->ternary->dot(a, a, work->room);
    return imbalance | (nonzero ^ (uint32_t)(2 * work->set->weight));
}
