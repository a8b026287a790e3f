/* Lengths of strings of bytes, and loads and stores at any alignment. */
#ifndef SCB_UTIL_BYTES_H
#define SCB_UTIL_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Keccak's lanes and a job's coefficients are used in place as bytes. */
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "libscabbard needs a little-endian processor"
#endif

/* The length of `count` values of `bits` each, end to end. */
#define SCB_PACKED_BYTES(count, bits) ((size_t)(count) * (bits) >> 3)

static inline size_t scb_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t scb_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* Whether a length is whole 64-bit words, and within a limit. */
static inline bool scb_is_words(size_t len, size_t max_len)
{
    return len <= max_len && len % sizeof(uint64_t) == 0;
}

static inline bool scb_overlap(const void *a, size_t a_len, const void *b, size_t b_len)
{
    const uintptr_t a_start = (uintptr_t)a;
    const uintptr_t b_start = (uintptr_t)b;
    return a_len > 0 && b_len > 0 && (a_start - b_start < b_len || b_start - a_start < a_len);
}

static inline uint64_t scb_load64(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void scb_store64(uint8_t *bytes, uint64_t word)
{
    memcpy(bytes, &word, sizeof word);
}

#endif
