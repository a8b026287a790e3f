/* The arrays of coefficients that the public products take and give. */
#ifndef SCB_API_COEFFICIENTS_H
#define SCB_API_COEFFICIENTS_H

#include "call.h"
#include "util/bytes.h"

/* Saturates, so that a huge count cannot wrap around to the right length. */
static inline size_t scb_coefficient_bytes(size_t count)
{
    return count <= SIZE_MAX / sizeof(uint16_t) ? count * sizeof(uint16_t) : SIZE_MAX;
}

static inline scb_argument scb_coefficients(const uint16_t *array, size_t count, size_t wanted,
                                            scabbard_status wrong_count)
{
    return (scb_argument){array, scb_coefficient_bytes(count), scb_coefficient_bytes(wanted),
                          wrong_count, false};
}

/* Reduces the values modulo 2^bits, and copies them to the caller's array, at any alignment. */
static inline void scb_give_coefficients(uint8_t *array, uint16_t *values, size_t count,
                                         unsigned bits)
{
    const uint16_t mask = (uint16_t)((1U << bits) - 1);
    for (size_t i = 0; i < count; i++)
        values[i] &= mask;
    memcpy(array, values, count * sizeof *values);
}

#endif
