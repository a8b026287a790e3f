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

static inline uint32_t scb_load32(const void *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void scb_store32(void *bytes, uint32_t word)
{
    memcpy(bytes, &word, sizeof word);
}

/* The low `len` bytes of a word, for a constant len <= 4. memcpy() would go through the stack. */
static inline uint32_t scb_load_bytes(const uint8_t *bytes, size_t len)
{
    if (len == sizeof(uint32_t))
        return scb_load32(bytes);
    uint16_t pair = 0;
    memcpy(&pair, bytes, len & 2);
    return len & 1 ? pair | (uint32_t)bytes[len - 1] << 8 * (len - 1) : pair;
}

/* Likewise, for len < 4. */
static inline void scb_store_bytes(uint8_t *bytes, uint32_t word, size_t len)
{
    const uint16_t pair = (uint16_t)word;
    memcpy(bytes, &pair, len & 2);
    if (len & 1)
        bytes[len - 1] = (uint8_t)(word >> 8 * (len - 1));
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
