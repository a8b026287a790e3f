/* Eight coefficients fill whole bytes. Each width has its own loop over such groups, in which every
 * shift is a constant. */
#include "arch/inline.h"
#include "arch/kernels.h"

#define GROUP 8
#define WORD_BITS 32

/* clang-format off */
#define FOR_EACH_WIDTH(X) \
    X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16)
/* clang-format on */

SCB_INLINE void pack(uint8_t *bytes, const uint16_t *values, size_t count, unsigned bits)
{
    for (const uint16_t *end = values + count; values != end; values += GROUP, bytes += bits) {
        SCB_KEEP_SCALAR();
        uint32_t word = 0;
        UNROLLED
        for (unsigned i = 0; i < GROUP; i++) {
            const uint32_t value = values[i] & ((1U << bits) - 1);
            const unsigned shift = i * bits % WORD_BITS;
            word |= value << shift;
            if (shift + bits >= WORD_BITS) {
                scb_store32(bytes + i * bits / WORD_BITS * sizeof word, word);
                word = value >> (WORD_BITS - shift);
            }
        }
        scb_store_bytes(bytes + bits - bits % sizeof word, word, bits % sizeof word);
    }
}

SCB_INLINE void unpack(uint16_t *values, const uint8_t *bytes, size_t count, unsigned bits)
{
    for (const uint16_t *end = values + count; values != end; values += GROUP, bytes += bits) {
        SCB_KEEP_SCALAR();
        uint32_t word = 0;
        UNROLLED
        for (unsigned i = 0; i < GROUP; i++) {
            const unsigned shift = i * bits % WORD_BITS;
            uint32_t value = shift > 0 ? word >> shift : 0;
            if (shift == 0 || shift + bits > WORD_BITS) {
                const size_t at = (i * bits + bits - 1) / WORD_BITS * sizeof word;
                word = scb_load_bytes(bytes + at, scb_min(bits - at, sizeof word));
                value |= word << -shift % WORD_BITS;
            }
            values[i] = (uint16_t)(value & ((1U << bits) - 1));
        }
    }
}

/* A function for each, so that none pays for the registers of another. */
#define DEFINE(bits)                                                                               \
    static void pack_##bits(uint8_t *bytes, const uint16_t *values, size_t count)                  \
    {                                                                                              \
        pack(bytes, values, count, bits);                                                          \
    }                                                                                              \
    static void unpack_##bits(uint16_t *values, const uint8_t *bytes, size_t count)                \
    {                                                                                              \
        unpack(values, bytes, count, bits);                                                        \
    }
FOR_EACH_WIDTH(DEFINE)

#ifdef SCB_ONLY_WIDTHS
#define IS_BUILT(bits) (SCB_ONLY_WIDTHS >> (bits)&1)
#else
#define IS_BUILT(bits) true
#endif
#define PACK(bits) IS_BUILT(bits) ? pack_##bits : NULL,
#define UNPACK(bits) IS_BUILT(bits) ? unpack_##bits : NULL,

void scb_portable_pack(uint8_t *restrict bytes, const uint16_t *restrict values, size_t count,
                       unsigned bits)
{
    static void (*const widths[])(uint8_t *, const uint16_t *, size_t) = {FOR_EACH_WIDTH(PACK)};
    widths[bits - 1](bytes, values, count);
}

void scb_portable_unpack(uint16_t *restrict values, const uint8_t *restrict bytes, size_t count,
                         unsigned bits)
{
    static void (*const widths[])(uint16_t *, const uint8_t *, size_t) = {FOR_EACH_WIDTH(UNPACK)};
    widths[bits - 1](values, bytes, count);
}

void scb_portable_unpack_signed(int16_t *restrict values, const uint8_t *restrict bytes,
                                size_t count, unsigned bits)
{
    /* Two at a time: a sign bit times `spread` is the bits above it, up to the 16th. */
    const uint32_t signs = 0x10001U << (bits - 1);
    const uint32_t spread = (0x10000U >> (bits - 1)) - 2;
    scb_portable_unpack((uint16_t *)values, bytes, count, bits);
    for (const int16_t *end = values + count; values != end; values += GROUP) {
        UNROLLED
        for (size_t i = 0; i < GROUP; i += 2) {
            const uint32_t pair = scb_load32(values + i);
            scb_store32(values + i, pair + (pair & signs) * spread);
        }
    }
}
