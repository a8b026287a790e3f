#ifndef SCB_BACKEND_PRODUCT_CHECK_H
#define SCB_BACKEND_PRODUCT_CHECK_H

#include "operation.h"
#include "util/secure.h"

/* A core sends zeros above its exact bits, and some products cannot be zero. This is all that shows
 * damage to a product from a core without checksum. */
static inline scabbard_status scb_check_product(const scb_operation *operation,
                                                const scb_item *item, const uint16_t *coefficients,
                                                size_t count, unsigned exact_bits)
{
    /* Both halves at once, to halve the loop's own cost. They may share a coefficient. */
    const size_t half = count / 2;
    uint16_t seen = 0;
    for (size_t i = 0; i < count - half; i++)
        seen |= coefficients[i] | coefficients[half + i];
    if (exact_bits < 16 && scb_reveal_any((uint32_t)seen >> exact_bits))
        return SCABBARD_ERR_BAD_RESPONSE;

    /* Whether any other product is zero must stay secret. */
    const unsigned first = operation->needs(item->scheme).first_nonzero_step;
    if (first > 0 && item->step >= first && !scb_reveal_any(seen))
        return SCABBARD_ERR_LINK_DAMAGE;
    return SCABBARD_OK;
}

#endif
