#include "lwr.h"

#include <scabbard/nist.h>

#define PK_BYTES(ID) SCABBARD_##ID##_CRYPTO_PUBLICKEYBYTES
#define SK_BYTES(ID) SCABBARD_##ID##_CRYPTO_SECRETKEYBYTES
#define CT_BYTES(ID) SCABBARD_##ID##_CRYPTO_CIPHERTEXTBYTES

#define HALF_STEP(from_bits, to_bits) (1 << ((from_bits) - (to_bits)) >> 1)

#define DEFINE_SET(id, ID, N, kind, l, q, p, c, B, rho, bound, w)                                  \
    const scb_lwr scb_lwr_##id = {                                                                 \
        .scheme = {.described = {.name = #id,                                                      \
                                 .title = SCABBARD_##ID##_CRYPTO_ALGNAME,                          \
                                 .public_key_bytes = PK_BYTES(ID),                                 \
                                 .secret_key_bytes = SK_BYTES(ID),                                 \
                                 .ciphertext_bytes = CT_BYTES(ID),                                 \
                                 .shared_secret_bytes = SCB_SEED_BYTES,                            \
                                 .degree = (N),                                                    \
                                 .rank = (l),                                                      \
                                 .q_bits = (q),                                                    \
                                 .secret_bound = (bound),                                          \
                                 .keygen_coins_bytes = sizeof(scb_lwr_keygen_coins),               \
                                 .encaps_coins_bytes = SCB_SEED_BYTES,                             \
                                 .family = "lwr",                                                  \
                                 .keygen_request_bytes = SCB_SEED_BYTES},                          \
                   .family = &scb_lwr_family,                                                      \
                   .products = {{N, kind, q}, {(l) + 1, l, 0}, bound},                             \
                   .has_programs = (bound) <= SCB_MAX_ETA},                                        \
        .n = (N),                                                                                  \
        .rank = (l),                                                                               \
        .q_bits = (q),                                                                             \
        .p_bits = (p),                                                                             \
        .c_bits = (c),                                                                             \
        .message_bits = (B),                                                                       \
        .copies = (rho),                                                                           \
        .copy_count = (N) / (rho),                                                                 \
        .eta = (bound),                                                                            \
        .secret_bits = (w),                                                                        \
        .h1 = HALF_STEP(q, p),                                                                     \
        .h2 = HALF_STEP(p, B) - HALF_STEP(p, c) + HALF_STEP(q, p),                                 \
        .at = {.pk_sigma = PK_BYTES(ID) - SCB_SEED_BYTES,                                          \
               .sk_pk = SK_BYTES(ID) - 2 * SCB_SEED_BYTES - PK_BYTES(ID),                          \
               .sk_hash = SK_BYTES(ID) - 2 * SCB_SEED_BYTES,                                       \
               .sk_z = SK_BYTES(ID) - SCB_SEED_BYTES,                                              \
               .ct_u = PK_BYTES(ID) - SCB_SEED_BYTES},                                             \
    };
SCB_FOR_EACH_LWR_SET(DEFINE_SET)
