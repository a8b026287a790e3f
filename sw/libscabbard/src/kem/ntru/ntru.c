#include "ntru.h"

#include <scabbard/nist.h>

#define NIST(ID, FACT) SCABBARD_##ID##_CRYPTO_##FACT

#define DEFINE_SET(id, ID, kind, N, q, d, packed)                                                  \
    const scb_ntru scb_ntru_##id = {                                                               \
        .scheme = {.described = {.name = #id,                                                      \
                                 .title = NIST(ID, ALGNAME),                                       \
                                 .public_key_bytes = NIST(ID, PUBLICKEYBYTES),                     \
                                 .secret_key_bytes = NIST(ID, SECRETKEYBYTES),                     \
                                 .ciphertext_bytes = NIST(ID, CIPHERTEXTBYTES),                    \
                                 .shared_secret_bytes = NIST(ID, BYTES),                           \
                                 .degree = (N),                                                    \
                                 .rank = 1,                                                        \
                                 .q_bits = (q),                                                    \
                                 .secret_bound = 1,                                                \
                                 .keygen_coins_bytes = NIST(ID, KEYPAIRCOINBYTES),                 \
                                 .encaps_coins_bytes = NIST(ID, ENCCOINBYTES),                     \
                                 .family = "ntru",                                                 \
                                 .keygen_request_bytes = NIST(ID, ENCCOINBYTES)},                  \
                   .family = &scb_ntru_family,                                                     \
                   .products = {{N, SCB_CYCLIC, q}, {1, 1, 0}, 1},                                 \
                   .has_programs = false},                                                         \
        .variant = (kind),                                                                         \
        .n = (N),                                                                                  \
        .q_bits = (q),                                                                             \
        .weight = (d),                                                                             \
        .ternary_bytes = (packed),                                                                 \
        .full_bytes = NIST(ID, PUBLICKEYBYTES),                                                    \
        .at = {.sk_fp = (packed),                                                                  \
               .sk_hq = 2 * (size_t)(packed),                                                      \
               .sk_z = NIST(ID, SECRETKEYBYTES) - SCB_NTRU_Z_BYTES},                               \
    };
SCB_FOR_EACH_NTRU_SET(DEFINE_SET)
