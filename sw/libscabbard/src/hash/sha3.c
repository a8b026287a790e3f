#include "sha3.h"

#include "arch/keccak_bytes.h"

#include <string.h>

#define STATE_BYTES (SCB_KECCAK_LANES * sizeof(uint64_t))
#define SHAKE128_RATE 168

/* The domain's suffix, with the first bit of the padding. */
#define SHA3_SUFFIX 0x06
#define SHAKE_SUFFIX 0x1F

/* Absorbs a whole message. The first block of output is then in `lanes`. */
static void absorb(uint64_t *lanes, size_t rate, uint8_t suffix, const uint8_t *in, size_t len)
{
    const scb_kernels *cpu = scb_cpu();
    memset(lanes, 0, STATE_BYTES);
    for (; len >= rate; in += rate, len -= rate) {
        cpu->keccak_add(lanes, in, rate / sizeof *lanes);
        cpu->keccak_permute(lanes);
    }
    cpu->keccak_add(lanes, in, len / sizeof *lanes);
    for (size_t i = len - len % sizeof *lanes; i < len; i++)
        scb_keccak_add_byte(lanes, i, in[i]);
    scb_keccak_add_byte(lanes, len, suffix);
    scb_keccak_add_byte(lanes, rate - 1, 0x80);
    cpu->keccak_permute(lanes);
}

static void sha3(uint8_t *digest, size_t digest_len, const uint8_t *in, size_t len)
{
    uint64_t lanes[SCB_KECCAK_LANES];
    absorb(lanes, STATE_BYTES - 2 * digest_len, SHA3_SUFFIX, in, len);
    scb_keccak_read(digest, lanes, 0, digest_len);
    scabbard_wipe(lanes, sizeof lanes);
}

void scb_sha3_256(uint8_t digest[32], const void *in, size_t len)
{
    sha3(digest, 32, in, len);
}

void scb_sha3_512(void *digest, const void *in, size_t len)
{
    sha3(digest, 64, in, len);
}

void scb_shake128_start(scb_shake128 *shake, const uint8_t *in, size_t len)
{
    shake->cpu = scb_cpu();
    absorb(shake->lanes, SHAKE128_RATE, SHAKE_SUFFIX, in, len);
    shake->used = 0;
}

void scb_shake128_read(scb_shake128 *shake, uint8_t *out, size_t len)
{
    while (len > 0) {
        if (shake->used == SHAKE128_RATE) {
            shake->cpu->keccak_permute(shake->lanes);
            shake->used = 0;
        }
        const size_t left = SHAKE128_RATE - shake->used;
        const size_t piece = len < left ? len : left;
        scb_keccak_read(out, shake->lanes, shake->used, piece);
        shake->used += piece;
        out += piece;
        len -= piece;
    }
}

void scb_shake128_digest(uint8_t *out, size_t out_len, const uint8_t *in, size_t len)
{
    scb_shake128 shake;
    scb_shake128_start(&shake, in, len);
    scb_shake128_read(&shake, out, out_len);
    scabbard_wipe(&shake, sizeof shake);
}
