#include "kat/case.h"

#include <string.h>

static size_t least(size_t one, size_t other)
{
    return one < other ? one : other;
}

/* What is left of the last block is dropped. */
static void drbg_blocks(struct drbg *drbg, uint8_t *out, size_t len)
{
    for (size_t at = 0; at < len; at += AES_BLOCK_BYTES) {
        size_t digit = AES_BLOCK_BYTES;
        while (digit > 0 && ++drbg->counter[digit - 1] == 0)
            digit--;
        uint8_t block[AES_BLOCK_BYTES];
        memcpy(block, drbg->counter, sizeof block);
        aes256_encrypt(&drbg->aes, block);
        memcpy(out + at, block, least(sizeof block, len - at));
    }
}

static void drbg_update(struct drbg *drbg, const uint8_t data[KAT_SEED_BYTES])
{
    uint8_t state[KAT_SEED_BYTES];
    drbg_blocks(drbg, state, sizeof state);
    for (size_t i = 0; i < sizeof state; i++)
        state[i] ^= data[i];
    aes256_init(&drbg->aes, state);
    memcpy(drbg->counter, state + AES_KEY_BYTES, AES_BLOCK_BYTES);
}

static const uint8_t zeros[KAT_SEED_BYTES];

static void drbg_init(struct drbg *drbg, const uint8_t seed[KAT_SEED_BYTES])
{
    aes256_init(&drbg->aes, zeros);
    memset(drbg->counter, 0, sizeof drbg->counter);
    drbg_update(drbg, seed);
}

static void drbg_request(struct drbg *drbg, uint8_t *out, size_t len)
{
    drbg_blocks(drbg, out, len);
    drbg_update(drbg, zeros);
}

void kat_seeds_start(struct drbg *seeds)
{
    uint8_t entropy[KAT_SEED_BYTES];
    for (size_t i = 0; i < sizeof entropy; i++)
        entropy[i] = (uint8_t)i;
    drbg_init(seeds, entropy);
}

void kat_seeds_next(struct drbg *seeds, uint8_t seed[KAT_SEED_BYTES])
{
    drbg_request(seeds, seed, KAT_SEED_BYTES);
}

scabbard_status kat_case_run(struct exchange *exchange, const scabbard_kem *kem,
                             const uint8_t seed[KAT_SEED_BYTES])
{
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    const size_t keygen_len = scheme->keygen_coins_bytes;
    struct buffer coins = buffer_new(keygen_len + scheme->encaps_coins_bytes);
    struct drbg drbg;

    /* Each request ends in an update, so the size of the scheme's requests matters. */
    drbg_init(&drbg, seed);
    for (size_t at = 0; at < keygen_len; at += scheme->keygen_request_bytes)
        drbg_request(&drbg, coins.bytes + at, least(scheme->keygen_request_bytes, keygen_len - at));
    drbg_request(&drbg, coins.bytes + keygen_len, scheme->encaps_coins_bytes);

    scabbard_status status = exchange_keygen(exchange, kem, coins.bytes);
    if (status == SCABBARD_OK)
        status = exchange_encaps(exchange, kem, coins.bytes + keygen_len);
    buffer_free(&coins);
    return status == SCABBARD_OK ? exchange_decaps(exchange, kem) : status;
}
