/* The public KEM calls. Each is a batch, if only of one. */
#include "operations.h"

#include "util/secure.h"

#include <scabbard/keyfile.h>

#define ARGUMENT(data, len, size, ERROR, is_common)                                                \
    {                                                                                              \
        data, len, kem->scheme->described.size##_bytes, SCABBARD_ERR_##ERROR##_LENGTH, is_common   \
    }
#define PUBLIC_KEYS(pk, len, is_common) ARGUMENT(pk, len, public_key, PUBLIC_KEY, is_common)
#define SECRET_KEYS(sk, len, is_common) ARGUMENT(sk, len, secret_key, SECRET_KEY, is_common)
#define CIPHERTEXTS(ct, len) ARGUMENT(ct, len, ciphertext, CIPHERTEXT, false)
#define SHARED_SECRETS(ss, len) ARGUMENT(ss, len, shared_secret, SHARED_SECRET, false)

#define EACH_ITS_OWN(keys, len) (&(scb_keys){keys, len, NULL})

static scb_argument coins_argument(scb_coins coins, size_t item_len)
{
    return (scb_argument){coins.bytes, coins.len, coins.are_given ? item_len : 0,
                          SCABBARD_ERR_COINS_LENGTH, false};
}

/* After these errors no length is known to be wanted, so the outputs are zeroed whole. */
static scabbard_status check_batch(const scabbard_kem *kem, size_t count, uint8_t *first,
                                   size_t first_len, uint8_t *second, size_t second_len)
{
    if (kem && count >= 1 && count <= SCABBARD_MAX_BATCH)
        return SCABBARD_OK;
    const scabbard_status status = kem ? SCABBARD_ERR_COUNT : SCABBARD_ERR_NULL;
    scb_zero_on_error(status, first, first_len);
    scb_zero_on_error(status, second, second_len);
    return status;
}

scabbard_status scb_keygen_task(scb_task *task, const scabbard_kem *kem, size_t count, uint8_t *pk,
                                size_t pk_len, uint8_t *sk, size_t sk_len, scb_coins coins)
{
    const scabbard_status status = check_batch(kem, count, pk, pk_len, sk, sk_len);
    if (status != SCABBARD_OK)
        return status;
    const size_t coins_len = kem->scheme->described.keygen_coins_bytes;
    const scb_call call = {
        .operation = &kem->scheme->family->keygen,
        .count = count,
        .out = {PUBLIC_KEYS(pk, pk_len, false), SECRET_KEYS(sk, sk_len, false)},
        .coins = coins_argument(coins, coins_len),
        .coins_to_draw = coins_len,
    };
    return scb_check_call(task, kem, &call);
}

scabbard_status scb_encaps_task(scb_task *task, const scabbard_kem *kem, size_t count, uint8_t *ct,
                                size_t ct_len, uint8_t *ss, size_t ss_len, const scb_keys *keys,
                                scb_coins coins)
{
    const scabbard_status status = check_batch(kem, count, ct, ct_len, ss, ss_len);
    if (status != SCABBARD_OK)
        return status;
    const size_t coins_len = kem->scheme->described.encaps_coins_bytes;
    const scb_call call = {
        .operation = &kem->scheme->family->encaps,
        .shared = keys->expansion,
        .count = count,
        .out = {CIPHERTEXTS(ct, ct_len), SHARED_SECRETS(ss, ss_len)},
        .in = {PUBLIC_KEYS(keys->bytes, keys->len, keys->expansion != NULL)},
        .coins = coins_argument(coins, coins_len),
        .coins_to_draw = coins_len,
    };
    return scb_check_call(task, kem, &call);
}

scabbard_status scb_decaps_task(scb_task *task, const scabbard_kem *kem, size_t count, uint8_t *ss,
                                size_t ss_len, const uint8_t *ct, size_t ct_len,
                                const scb_keys *keys)
{
    const scabbard_status status = check_batch(kem, count, ss, ss_len, NULL, 0);
    if (status != SCABBARD_OK)
        return status;
    const scb_call call = {
        .operation = &kem->scheme->family->decaps,
        .shared = keys->expansion,
        .count = count,
        .out = {SHARED_SECRETS(ss, ss_len)},
        .in = {CIPHERTEXTS(ct, ct_len),
               SECRET_KEYS(keys->bytes, keys->len, keys->expansion != NULL)},
    };
    return scb_check_call(task, kem, &call);
}

static scabbard_status keygen(const scabbard_kem *kem, size_t count, uint8_t *pk, size_t pk_len,
                              uint8_t *sk, size_t sk_len, scb_coins coins)
{
    scb_task task;
    const scabbard_status status =
        scb_keygen_task(&task, kem, count, pk, pk_len, sk, sk_len, coins);
    return status == SCABBARD_OK ? scb_run_checked(kem, kem->backend, &task) : status;
}

scabbard_status scb_encaps(const scabbard_kem *kem, size_t count, uint8_t *ct, size_t ct_len,
                           uint8_t *ss, size_t ss_len, const scb_keys *keys, scb_coins coins)
{
    scb_task task;
    const scabbard_status status =
        scb_encaps_task(&task, kem, count, ct, ct_len, ss, ss_len, keys, coins);
    return status == SCABBARD_OK ? scb_run_checked(kem, kem->backend, &task) : status;
}

scabbard_status scb_decaps(const scabbard_kem *kem, size_t count, uint8_t *ss, size_t ss_len,
                           const uint8_t *ct, size_t ct_len, const scb_keys *keys)
{
    scb_task task;
    const scabbard_status status = scb_decaps_task(&task, kem, count, ss, ss_len, ct, ct_len, keys);
    return status == SCABBARD_OK ? scb_run_checked(kem, kem->backend, &task) : status;
}

/* A key is always checked on the CPU. */
static const scb_backend *backend_for_checks(const scabbard_kem *kem)
{
    return kem->route.accelerator ? scb_cpu_backend_for(&kem->scheme->family->check_secret_key)
                                  : kem->backend;
}

scabbard_status scabbard_check_secret_key(const scabbard_kem *kem, const uint8_t *sk, size_t sk_len)
{
    if (!kem)
        return SCABBARD_ERR_NULL;
    const scb_call call = {
        .operation = &kem->scheme->family->check_secret_key,
        .count = 1,
        .in = {SECRET_KEYS(sk, sk_len, false)},
    };
    return scb_check_and_run(kem, backend_for_checks(kem), &call);
}

scabbard_status scabbard_public_key_of(const scabbard_kem *kem, uint8_t *pk, size_t pk_len,
                                       const uint8_t *sk, size_t sk_len)
{
    if (!kem)
        return scb_zero_on_error(SCABBARD_ERR_NULL, pk, pk_len);
    const scb_call call = {
        .operation = &kem->scheme->family->check_secret_key,
        .count = 1,
        .out = {PUBLIC_KEYS(pk, pk_len, false)},
        .in = {SECRET_KEYS(sk, sk_len, false)},
    };
    return scb_check_and_run(kem, backend_for_checks(kem), &call);
}

scabbard_status scabbard_keygen(const scabbard_kem *kem, uint8_t *pk, size_t pk_len, uint8_t *sk,
                                size_t sk_len)
{
    return keygen(kem, 1, pk, pk_len, sk, sk_len, SCB_DRAWN_COINS);
}

scabbard_status scabbard_keygen_seeded(const scabbard_kem *kem, uint8_t *pk, size_t pk_len,
                                       uint8_t *sk, size_t sk_len, const uint8_t *coins,
                                       size_t coins_len)
{
    return keygen(kem, 1, pk, pk_len, sk, sk_len, SCB_GIVEN_COINS(coins, coins_len));
}

scabbard_status scabbard_keygen_batch(const scabbard_kem *kem, size_t count, uint8_t *pk,
                                      size_t pk_len, uint8_t *sk, size_t sk_len)
{
    return keygen(kem, count, pk, pk_len, sk, sk_len, SCB_DRAWN_COINS);
}

scabbard_status scabbard_keygen_batch_seeded(const scabbard_kem *kem, size_t count, uint8_t *pk,
                                             size_t pk_len, uint8_t *sk, size_t sk_len,
                                             const uint8_t *coins, size_t coins_len)
{
    return keygen(kem, count, pk, pk_len, sk, sk_len, SCB_GIVEN_COINS(coins, coins_len));
}

scabbard_status scabbard_encaps(const scabbard_kem *kem, uint8_t *ct, size_t ct_len, uint8_t *ss,
                                size_t ss_len, const uint8_t *pk, size_t pk_len)
{
    return scb_encaps(kem, 1, ct, ct_len, ss, ss_len, EACH_ITS_OWN(pk, pk_len), SCB_DRAWN_COINS);
}

scabbard_status scabbard_encaps_seeded(const scabbard_kem *kem, uint8_t *ct, size_t ct_len,
                                       uint8_t *ss, size_t ss_len, const uint8_t *pk, size_t pk_len,
                                       const uint8_t *coins, size_t coins_len)
{
    return scb_encaps(kem, 1, ct, ct_len, ss, ss_len, EACH_ITS_OWN(pk, pk_len),
                      SCB_GIVEN_COINS(coins, coins_len));
}

scabbard_status scabbard_encaps_batch(const scabbard_kem *kem, size_t count, uint8_t *ct,
                                      size_t ct_len, uint8_t *ss, size_t ss_len, const uint8_t *pk,
                                      size_t pk_len)
{
    return scb_encaps(kem, count, ct, ct_len, ss, ss_len, EACH_ITS_OWN(pk, pk_len),
                      SCB_DRAWN_COINS);
}

scabbard_status scabbard_encaps_batch_seeded(const scabbard_kem *kem, size_t count, uint8_t *ct,
                                             size_t ct_len, uint8_t *ss, size_t ss_len,
                                             const uint8_t *pk, size_t pk_len, const uint8_t *coins,
                                             size_t coins_len)
{
    return scb_encaps(kem, count, ct, ct_len, ss, ss_len, EACH_ITS_OWN(pk, pk_len),
                      SCB_GIVEN_COINS(coins, coins_len));
}

scabbard_status scabbard_decaps(const scabbard_kem *kem, uint8_t *ss, size_t ss_len,
                                const uint8_t *ct, size_t ct_len, const uint8_t *sk, size_t sk_len)
{
    return scb_decaps(kem, 1, ss, ss_len, ct, ct_len, EACH_ITS_OWN(sk, sk_len));
}

scabbard_status scabbard_decaps_batch(const scabbard_kem *kem, size_t count, uint8_t *ss,
                                      size_t ss_len, const uint8_t *ct, size_t ct_len,
                                      const uint8_t *sk, size_t sk_len)
{
    return scb_decaps(kem, count, ss, ss_len, ct, ct_len, EACH_ITS_OWN(sk, sk_len));
}
