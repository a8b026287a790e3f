/* Prepared keys: what depends on the public key alone is worked out once, and kept. */
#include "prepared.h"

#include <stdlib.h>
#include <string.h>

static void discard(scb_prepared_key *key)
{
    if (key)
        scabbard_wipe(key, key->size);
    free(key);
}

/* Of a checked key: one of `pk` and `sk`, while the other is NULL. NULL if memory is short. */
static scb_prepared_key *prepare(const scabbard_kem *kem, const uint8_t *pk, const uint8_t *sk,
                                 size_t len)
{
    const scb_family *family = kem->scheme->family;
    const size_t expansion_len = family->expansion_bytes(kem->scheme);
    const size_t size = sizeof(scb_prepared_key) + expansion_len + len;
    scb_prepared_key *key = malloc(size);
    if (!key)
        return NULL;
    uint8_t *expansion = (uint8_t *)(key + 1);
    uint8_t *copy = expansion + expansion_len;
    scb_hold(&key->held, kem);
    key->key = (scb_keys){copy, len, expansion};
    key->size = size;

    /* Before the expansion, which ends by wiping the stack that this used. */
    memcpy(copy, pk ? pk : sk, len);
    const scb_task task = {.operation = &family->expand,
                           .scheme = kem->scheme,
                           .count = 1,
                           .out = {{expansion, expansion_len}},
                           .in = {{pk, 0}, {sk, 0}}};
    if (scb_run_task(&scb_cpu_backend, kem->route, &task) == SCABBARD_OK)
        return key;
    discard(key);
    return NULL;
}

scabbard_status scabbard_public_key_open(scabbard_public_key **key, const scabbard_kem *kem,
                                         const uint8_t *pk, size_t pk_len)
{
    if (key)
        *key = NULL;
    if (!key || !kem)
        return SCABBARD_ERR_NULL;
    if (pk_len != kem->scheme->described.public_key_bytes)
        return SCABBARD_ERR_PUBLIC_KEY_LENGTH;
    if (!pk)
        return SCABBARD_ERR_NULL;
    *key = (scabbard_public_key *)prepare(kem, pk, NULL, pk_len);
    return *key ? SCABBARD_OK : SCABBARD_ERR_MEMORY;
}

scabbard_status scabbard_secret_key_open(scabbard_secret_key **key, const scabbard_kem *kem,
                                         const uint8_t *sk, size_t sk_len)
{
    if (!key)
        return SCABBARD_ERR_NULL;
    *key = NULL;
    const scabbard_status status = scabbard_check_secret_key(kem, sk, sk_len);
    if (status != SCABBARD_OK)
        return status;
    *key = (scabbard_secret_key *)prepare(kem, NULL, sk, sk_len);
    return *key ? SCABBARD_OK : SCABBARD_ERR_MEMORY;
}

void scabbard_public_key_close(scabbard_public_key *key)
{
    discard((scb_prepared_key *)key);
}

void scabbard_secret_key_close(scabbard_secret_key *key)
{
    discard((scb_prepared_key *)key);
}

static scabbard_status encaps(const scabbard_public_key *key, size_t count, uint8_t *ct,
                              size_t ct_len, uint8_t *ss, size_t ss_len, scb_coins coins)
{
    const scb_prepared_key *prepared = (const scb_prepared_key *)key;
    return scb_encaps(scb_handle_of(prepared), count, ct, ct_len, ss, ss_len, scb_keys_of(prepared),
                      coins);
}

scabbard_status scabbard_encaps_prepared(const scabbard_public_key *key, uint8_t *ct, size_t ct_len,
                                         uint8_t *ss, size_t ss_len)
{
    return encaps(key, 1, ct, ct_len, ss, ss_len, SCB_DRAWN_COINS);
}

scabbard_status scabbard_encaps_prepared_seeded(const scabbard_public_key *key, uint8_t *ct,
                                                size_t ct_len, uint8_t *ss, size_t ss_len,
                                                const uint8_t *coins, size_t coins_len)
{
    return encaps(key, 1, ct, ct_len, ss, ss_len, SCB_GIVEN_COINS(coins, coins_len));
}

scabbard_status scabbard_encaps_prepared_batch(const scabbard_public_key *key, size_t count,
                                               uint8_t *ct, size_t ct_len, uint8_t *ss,
                                               size_t ss_len)
{
    return encaps(key, count, ct, ct_len, ss, ss_len, SCB_DRAWN_COINS);
}

scabbard_status scabbard_encaps_prepared_batch_seeded(const scabbard_public_key *key, size_t count,
                                                      uint8_t *ct, size_t ct_len, uint8_t *ss,
                                                      size_t ss_len, const uint8_t *coins,
                                                      size_t coins_len)
{
    return encaps(key, count, ct, ct_len, ss, ss_len, SCB_GIVEN_COINS(coins, coins_len));
}

scabbard_status scabbard_decaps_prepared(const scabbard_secret_key *key, uint8_t *ss, size_t ss_len,
                                         const uint8_t *ct, size_t ct_len)
{
    return scabbard_decaps_prepared_batch(key, 1, ss, ss_len, ct, ct_len);
}

scabbard_status scabbard_decaps_prepared_batch(const scabbard_secret_key *key, size_t count,
                                               uint8_t *ss, size_t ss_len, const uint8_t *ct,
                                               size_t ct_len)
{
    const scb_prepared_key *prepared = (const scb_prepared_key *)key;
    return scb_decaps(scb_handle_of(prepared), count, ss, ss_len, ct, ct_len,
                      scb_keys_of(prepared));
}
