/* What the test programs share. */
#ifndef HARNESS_H
#define HARNESS_H

#include <scabbard/keyfile.h>
#include <scabbard/nist.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define CHECK_OK(call) CHECK((call) == SCABBARD_OK)

_Noreturn void fail(const char *file, int line, const char *what);

/* Buffers for one key exchange of any scheme. */
typedef struct exchange {
    scabbard_kem *kem;
    const scabbard_scheme *scheme;
    scabbard_public_key *public_key;
    scabbard_secret_key *secret_key;
    uint8_t keygen_coins[SCABBARD_NTRUHPS4096821_CRYPTO_KEYPAIRCOINBYTES];
    uint8_t encaps_coins[SCABBARD_NTRUHPS4096821_CRYPTO_ENCCOINBYTES];
    uint8_t pk[SCABBARD_FIRESABER_CRYPTO_PUBLICKEYBYTES];
    uint8_t sk[SCABBARD_FIRESABER_CRYPTO_SECRETKEYBYTES];
    uint8_t ct[SCABBARD_FIRESABER_CRYPTO_CIPHERTEXTBYTES];
    uint8_t sent[SCABBARD_SHARED_SECRET_BYTES];
    uint8_t received[SCABBARD_SHARED_SECRET_BYTES];
    /* The largest product of the scheme. */
    int8_t secret[4 * 256];
    uint16_t matrix[13 * 12 * 64];
    uint16_t product[2 * 768];
} exchange;

scabbard_kem *open_kem(const char *scheme, scabbard_accelerator *accelerator);

/* Sets the coins and the product's operands from `seed`. */
void exchange_prepare(exchange *x, scabbard_kem *kem, unsigned seed);

scabbard_status exchange_keygen(exchange *x);
scabbard_status exchange_encaps(exchange *x);
scabbard_status exchange_decaps(exchange *x);
scabbard_status exchange_check_key(exchange *x);
scabbard_status exchange_public_key_of(exchange *x);
scabbard_shape largest_shape(const scabbard_scheme *scheme);
scabbard_status exchange_matvec(exchange *x);
/* Writes sk as PEM, and reads it back. */
scabbard_status exchange_through_pem(exchange *x);

/* Sets pk, sk, ct and `sent` on the CPU, wherever x->kem runs. */
void exchange_on_cpu(exchange *x);

/* The first prepares pk and sk, for the next two. */
scabbard_status exchange_open_keys(exchange *x);
scabbard_status exchange_encaps_prepared(exchange *x);
scabbard_status exchange_decaps_prepared(exchange *x);
void exchange_close_keys(exchange *x);

/* A whole exchange with the kernel's random bytes. */
void exchange_at_random(exchange *x);

/* Writes `count` copies of an item. It leaves none of it in the caller's registers, which the
 * library would save. */
void repeat(uint8_t *to, const uint8_t *item, size_t len, size_t count);

/* Fills the dead stack with junk. A call's scratch lies there, and the zeros that an earlier call
 * left would hide any padding that this one fails to write. */
void soil_the_stack(void);

bool all_zero(const void *memory, size_t len);

bool is_ntru(const scabbard_scheme *scheme);
bool is_own_set(const scabbard_scheme *scheme);

/* The scheme that SCHEME names in the environment, if any. */
const scabbard_scheme *chosen_scheme(void);

/* Calls `visit` for the chosen scheme, or else for each listed one, on the CPU and then on the
 * accelerator. */
void for_each_kem(scabbard_accelerator *accelerator, void (*visit)(scabbard_kem *kem));

/* The same with full offload, which NTRU has not. */
void for_each_offloaded_kem(scabbard_accelerator *accelerator, void (*visit)(scabbard_kem *kem));

/* "cpu" or "jobs" */
const char *backend_name(const scabbard_kem *kem);

#endif
