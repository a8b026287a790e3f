/* The vector layer on AVX2. vector.h states the contracts. */
#ifndef SCB_ARCH_VECTOR_AVX2_H
#define SCB_ARCH_VECTOR_AVX2_H

#include <immintrin.h>

#define VECTOR_NAME "avx2"
#define VECTOR_REGISTER "+x"

SCB_INLINE vec vec_load(const void *from)
{
    return (vec)_mm256_loadu_si256(from);
}

SCB_INLINE void vec_store(void *to, vec value)
{
    _mm256_storeu_si256(to, (__m256i)value);
}

SCB_INLINE vec vec_load_groups(const uint8_t *from, size_t stride)
{
    return (vec)_mm256_loadu2_m128i((const void *)(from + stride), (const void *)from);
}

SCB_INLINE void vec_store_groups(uint8_t *to, size_t stride, vec value)
{
    _mm_storeu_si128((void *)to, _mm256_castsi256_si128((__m256i)value));
    _mm_storeu_si128((void *)(to + stride), _mm256_extracti128_si256((__m256i)value, 1));
}

SCB_INLINE vec vec_load_bytes(const uint8_t *from)
{
    return (vec)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)from));
}

SCB_INLINE void vec_store_bytes(uint8_t *to, vec value)
{
    const __m256i low = (__m256i)(value & UINT8_MAX);
    _mm_storeu_si128((void *)to, _mm_packus_epi16(_mm256_castsi256_si128(low),
                                                  _mm256_extracti128_si256(low, 1)));
}

SCB_INLINE const uint16_t *vec_step(const uint16_t *pointer, ptrdiff_t count)
{
    return pointer + count;
}

SCB_INLINE vec vec_pick_bytes(vec bytes, vec indices)
{
    return (vec)_mm256_shuffle_epi8((__m256i)bytes, (__m256i)indices);
}

SCB_INLINE vec vec_select(vec mask, vec set, vec clear)
{
    return clear ^ ((set ^ clear) & mask);
}

SCB_INLINE vec vec_shift_left_64(vec value, vec64 bits)
{
    return (vec)((vec64)value << bits);
}

SCB_INLINE vec vec_shift_right_64(vec value, unsigned bits)
{
    return (vec)((vec64)value >> bits);
}

/* AVX2 cannot shift 16-bit lanes by different amounts, so it multiplies by powers of two. */
SCB_INLINE vec vec_shifts(vec bits)
{
    const vec64 powers = {0x8040201008040201, 0, 0x8040201008040201, 0};
    return vec_pick_bytes((vec)powers, (bits | bits << 8) ^ 0x0800);
}

SCB_INLINE vec vec_shift_left(vec value, vec shifts)
{
    return value * shifts;
}

SCB_INLINE vec vec_multiply_fractions(vec a, vec b)
{
    return (vec)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
}

SCB_INLINE vec vec_add_pairs(vec first, vec second)
{
    return (vec)_mm256_hadd_epi16((__m256i)first, (__m256i)second);
}

SCB_INLINE vec vec_even_lanes(vec first, vec second)
{
    const __m256i by_groups = _mm256_packus_epi32((__m256i)((vec32)first & UINT16_MAX),
                                                  (__m256i)((vec32)second & UINT16_MAX));
    return (vec)_mm256_permute4x64_epi64(by_groups, _MM_SHUFFLE(3, 1, 2, 0));
}

SCB_INLINE vec vec_count_ones(vec value)
{
    const vec64 of_nibble = {0x0302020102010100, 0x0403030203020201, 0x0302020102010100,
                             0x0403030203020201};
    const vec of_bytes = vec_pick_bytes((vec)of_nibble, value & 0x0F0F) +
                         vec_pick_bytes((vec)of_nibble, value >> 4 & 0x0F0F);
    return (of_bytes * 0x0101) >> 8;
}

SCB_INLINE void vec_transpose_32(vec32 *a, vec32 *b, size_t run)
{
    const __m256i first = (__m256i)*a;
    const __m256i second = (__m256i)*b;
    if (run == 1) {
        *a = (vec32)_mm256_blend_epi32(first, _mm256_slli_epi64(second, 32), 0xAA);
        *b = (vec32)_mm256_blend_epi32(_mm256_srli_epi64(first, 32), second, 0xAA);
    } else if (run == 2) {
        *a = (vec32)_mm256_unpacklo_epi64(first, second);
        *b = (vec32)_mm256_unpackhi_epi64(first, second);
    } else {
        *a = (vec32)_mm256_permute2x128_si256(first, second, 0x20);
        *b = (vec32)_mm256_permute2x128_si256(first, second, 0x31);
    }
}

SCB_INLINE two_words two_words_load(const uint8_t **from)
{
    const two_words words = (two_words)_mm_loadu_si128((const void *)*from);
    *from += sizeof words;
    return words;
}

SCB_INLINE pair64 pair_add_first(pair64 sums, two_words words)
{
    return sums + (pair64)_mm_unpacklo_epi32((__m128i)words, _mm_setzero_si128());
}

SCB_INLINE pair64 pair_add_second(pair64 sums, two_words words)
{
    return sums + (pair64)_mm_unpackhi_epi32((__m128i)words, _mm_setzero_si128());
}

SCB_INLINE pair64 pair_add_word(pair64 sums, const uint8_t *word)
{
    return pair_add_first(sums, (two_words)_mm_loadl_epi64((const void *)word));
}

SCB_INLINE void vec_clear_registers(void)
{
    _mm256_zeroall();
}

#endif
