/* The NIST-style calls of each scheme that the library was built with. */
#ifndef BENCH_M4_CALLS_H
#define BENCH_M4_CALLS_H

#include "kem/sets.h"

#include <scabbard/nist.h>

#define BUFFER_BYTES 4096 /* more than any key, ciphertext or coins */

typedef struct scheme_calls {
    const char *name;
    int (*keygen)(uint8_t *pk, uint8_t *sk);
    int (*encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
    int (*decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
} scheme_calls;

#define CALLS(name, ...)                                                                           \
    {#name, scabbard_##name##_crypto_kem_keypair, scabbard_##name##_crypto_kem_enc,                \
     scabbard_##name##_crypto_kem_dec},
static const scheme_calls all_calls[] = {SCB_FOR_EACH_LWR_SET(CALLS) SCB_FOR_EACH_NTRU_SET(CALLS)};

#endif
