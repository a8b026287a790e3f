/* The calls of NIST's KEM interface, with a prefix for each scheme. For Sable:
 *
 *     scabbard_sable_crypto_kem_keypair(pk, sk)
 *     scabbard_sable_crypto_kem_enc(ct, ss, pk)
 *     scabbard_sable_crypto_kem_dec(ss, ct, sk)
 *     scabbard_sable_crypto_kem_keypair_derand(pk, sk, coins)
 *     scabbard_sable_crypto_kem_enc_derand(ct, ss, pk, coins)
 *
 * They run on the CPU, need no handle and allocate nothing. Each returns 0, or a negative
 * scabbard_status with its outputs zeroed. */
#ifndef SCABBARD_NIST_H
#define SCABBARD_NIST_H

#include <scabbard/scabbard.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SCABBARD_DECLARE_NIST_CALLS(prefix, SIZES)                                                 \
    SCABBARD_CHECKED int prefix##_keypair(uint8_t pk[SIZES##_PUBLICKEYBYTES],                      \
                                          uint8_t sk[SIZES##_SECRETKEYBYTES]);                     \
    SCABBARD_CHECKED int prefix##_keypair_derand(uint8_t pk[SIZES##_PUBLICKEYBYTES],               \
                                                 uint8_t sk[SIZES##_SECRETKEYBYTES],               \
                                                 const uint8_t coins[SIZES##_KEYPAIRCOINBYTES]);   \
    SCABBARD_CHECKED int prefix##_enc(uint8_t ct[SIZES##_CIPHERTEXTBYTES],                         \
                                      uint8_t ss[SIZES##_BYTES],                                   \
                                      const uint8_t pk[SIZES##_PUBLICKEYBYTES]);                   \
    SCABBARD_CHECKED int prefix##_enc_derand(                                                      \
        uint8_t ct[SIZES##_CIPHERTEXTBYTES], uint8_t ss[SIZES##_BYTES],                            \
        const uint8_t pk[SIZES##_PUBLICKEYBYTES], const uint8_t coins[SIZES##_ENCCOINBYTES]);      \
    SCABBARD_CHECKED int prefix##_dec(uint8_t ss[SIZES##_BYTES],                                   \
                                      const uint8_t ct[SIZES##_CIPHERTEXTBYTES],                   \
                                      const uint8_t sk[SIZES##_SECRETKEYBYTES])

/* Each scheme's name and sizes, and its calls. */
#include <scabbard/nist_schemes.h>

#undef SCABBARD_DECLARE_NIST_CALLS

#ifdef __cplusplus
}
#endif

#endif
