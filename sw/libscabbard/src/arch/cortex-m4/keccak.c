/* Bytes into and out of the state that keccak_permute.S works on. Its generator,
 * spec/render/keccak_m4.py, explains the form. */
#include "arch/inline.h"
#include "arch/keccak_bytes.h"

/* Where a lane lies, and how far its two words must rotate right to be true. */
typedef struct lane_place {
    uint8_t offset;
    uint8_t rotations[2];
} lane_place;

extern const lane_place scb_m4_lane_places[SCB_KECCAK_LANES];

/* A lane's low and high bits, or its even and odd ones. */
typedef struct halves {
    uint32_t first;
    uint32_t second;
} halves;

typedef uint32_t __attribute__((may_alias)) state_word;

/* Modulo 32. In C, the compiler would spend an instruction on that. */
SCB_INLINE uint32_t rotate_right(uint32_t word, unsigned bits)
{
    uint32_t result;
    __asm__("ror %0, %1, %2" : "=r"(result) : "r"(word), "r"(bits));
    return result;
}

/* Exchanges the bits of `second` that are under the mask with those `distance` higher in `first`.
 */
SCB_INLINE halves exchange(halves lane, unsigned distance, uint32_t mask)
{
    const uint32_t change = (lane.first >> distance ^ lane.second) & mask;
    return (halves){lane.first ^ change << distance, lane.second ^ change};
}

SCB_INLINE halves exchange_16(halves lane)
{
    halves result;
    __asm__("pkhbt %0, %1, %2, lsl #16" : "=r"(result.first) : "r"(lane.first), "r"(lane.second));
    __asm__("pkhtb %0, %2, %1, asr #16" : "=r"(result.second) : "r"(lane.first), "r"(lane.second));
    return result;
}

SCB_INLINE void add_lane(uint64_t *lanes, const lane_place *place, halves lane)
{
    state_word *words = (state_word *)((uint8_t *)lanes + place->offset);
    lane = exchange_16(lane);
    lane = exchange(lane, 8, 0x00FF00FF);
    lane = exchange(lane, 4, 0x0F0F0F0F);
    lane = exchange(lane, 2, 0x33333333);
    lane = exchange(lane, 1, 0x55555555);
    words[0] ^= rotate_right(lane.first, 32U - place->rotations[0]);
    words[1] ^= rotate_right(lane.second, 32U - place->rotations[1]);
}

SCB_INLINE halves read_lane(const uint64_t *lanes, const lane_place *place)
{
    const state_word *words = (const state_word *)((const uint8_t *)lanes + place->offset);
    halves lane = {rotate_right(words[0], place->rotations[0]),
                   rotate_right(words[1], place->rotations[1])};
    lane = exchange(lane, 1, 0x55555555);
    lane = exchange(lane, 2, 0x33333333);
    lane = exchange(lane, 4, 0x0F0F0F0F);
    lane = exchange(lane, 8, 0x00FF00FF);
    return exchange_16(lane);
}

void scb_m4_keccak_add(uint64_t *restrict lanes, const uint8_t *restrict bytes, size_t count)
{
    const lane_place *place = scb_m4_lane_places;
    for (const lane_place *end = place + count; place != end; place++, bytes += sizeof *lanes)
        add_lane(lanes, place, (halves){scb_load32(bytes), scb_load32(bytes + 4)});
}

void scb_keccak_add_byte(uint64_t *lanes, size_t at, uint8_t byte)
{
    const uint32_t word = (uint32_t)byte << 8 * (at % 4);
    add_lane(lanes, &scb_m4_lane_places[at / 8],
             at % 8 < 4 ? (halves){word, 0} : (halves){0, word});
}

/* Bytes that lie within one lane. */
__attribute__((noinline)) static void read_part(uint8_t *out, const uint64_t *lanes, size_t at,
                                                size_t len)
{
    const halves lane = read_lane(lanes, &scb_m4_lane_places[at / 8]);
    for (size_t i = at % 8; len > 0; len--, i++)
        *out++ = (uint8_t)((i < 4 ? lane.first : lane.second) >> 8 * (i % 4));
}

void scb_keccak_read(uint8_t *restrict out, const uint64_t *restrict lanes, size_t at, size_t len)
{
    if (at % 8 != 0) {
        const size_t head = scb_min(-at % 8, len);
        read_part(out, lanes, at, head);
        out += head;
        at += head;
        len -= head;
    }
    const lane_place *place = &scb_m4_lane_places[at / 8];
    for (const lane_place *end = place + len / 8; place != end; place++, out += 8) {
        const halves lane = read_lane(lanes, place);
        scb_store32(out, lane.first);
        scb_store32(out + 4, lane.second);
    }
    if (len % 8 != 0)
        read_part(out, lanes, at + len - len % 8, len % 8);
}
