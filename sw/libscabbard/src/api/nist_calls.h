/* The NIST-style calls, each on a constant CPU handle. Each family defines its own in a file apart,
 * so that a static program links only the family that it uses. */
#ifndef SCB_API_NIST_CALLS_H
#define SCB_API_NIST_CALLS_H

#include "handle.h"

#include <scabbard/nist.h>

#define PK(MACRO) SCABBARD_##MACRO##_CRYPTO_PUBLICKEYBYTES
#define SK(MACRO) SCABBARD_##MACRO##_CRYPTO_SECRETKEYBYTES
#define CT(MACRO) SCABBARD_##MACRO##_CRYPTO_CIPHERTEXTBYTES
#define SS(MACRO) SCABBARD_##MACRO##_CRYPTO_BYTES
#define KEYGEN_COINS(MACRO) SCABBARD_##MACRO##_CRYPTO_KEYPAIRCOINBYTES
#define ENCAPS_COINS(MACRO) SCABBARD_##MACRO##_CRYPTO_ENCCOINBYTES

#define SCB_DEFINE_NIST_CALLS(name, MACRO, set, on)                                                \
    static const scabbard_kem name##_kem = {.scheme = &(set).scheme, .backend = (on)};             \
                                                                                                   \
    int scabbard_##name##_crypto_kem_keypair(uint8_t pk[PK(MACRO)], uint8_t sk[SK(MACRO)])         \
    {                                                                                              \
        return scabbard_keygen(&name##_kem, pk, PK(MACRO), sk, SK(MACRO));                         \
    }                                                                                              \
    int scabbard_##name##_crypto_kem_keypair_derand(uint8_t pk[PK(MACRO)], uint8_t sk[SK(MACRO)],  \
                                                    const uint8_t coins[KEYGEN_COINS(MACRO)])      \
    {                                                                                              \
        return scabbard_keygen_seeded(&name##_kem, pk, PK(MACRO), sk, SK(MACRO), coins,            \
                                      KEYGEN_COINS(MACRO));                                        \
    }                                                                                              \
    int scabbard_##name##_crypto_kem_enc(uint8_t ct[CT(MACRO)], uint8_t ss[SS(MACRO)],             \
                                         const uint8_t pk[PK(MACRO)])                              \
    {                                                                                              \
        return scabbard_encaps(&name##_kem, ct, CT(MACRO), ss, SS(MACRO), pk, PK(MACRO));          \
    }                                                                                              \
    int scabbard_##name##_crypto_kem_enc_derand(uint8_t ct[CT(MACRO)], uint8_t ss[SS(MACRO)],      \
                                                const uint8_t pk[PK(MACRO)],                       \
                                                const uint8_t coins[ENCAPS_COINS(MACRO)])          \
    {                                                                                              \
        return scabbard_encaps_seeded(&name##_kem, ct, CT(MACRO), ss, SS(MACRO), pk, PK(MACRO),    \
                                      coins, ENCAPS_COINS(MACRO));                                 \
    }                                                                                              \
    int scabbard_##name##_crypto_kem_dec(uint8_t ss[SS(MACRO)], const uint8_t ct[CT(MACRO)],       \
                                         const uint8_t sk[SK(MACRO)])                              \
    {                                                                                              \
        return scabbard_decaps(&name##_kem, ss, SS(MACRO), ct, CT(MACRO), sk, SK(MACRO));          \
    }

#endif
