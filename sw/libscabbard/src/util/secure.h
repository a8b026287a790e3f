/* Handling secrets: constant-time choices, and leaving nothing behind. */
#ifndef SCB_UTIL_SECURE_H
#define SCB_UTIL_SECURE_H

#include <scabbard/scabbard.h>

#include <stdbool.h>

/* 0xFF if `flags` is non-zero, else 0. */
uint8_t scb_any_mask(uint32_t flags);

/* 0xFF if the strings differ anywhere, else 0. */
uint8_t scb_differ_mask(const uint8_t *a, const uint8_t *b, size_t len);

/* All ones if low <= value <= high, else 0. All three must be below 2^31. */
uint32_t scb_within_mask(uint32_t value, uint32_t low, uint32_t high);

/* Copies `from` over `to` if mask is 0xFF; keeps `to` if it is 0. */
void scb_copy_if(uint8_t *to, const uint8_t *from, size_t len, uint8_t mask);

/* Whether `flags` is non-zero. The only way in which secret data may reach a branch. */
bool scb_reveal_any(uint32_t flags);

/* Zeroes an output unless status is SCABBARD_OK, and passes the status on. */
scabbard_status scb_zero_on_error(scabbard_status status, void *output, size_t len);

#endif
