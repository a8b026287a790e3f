#include "lwr.h"

#include "rules.h"
#include "util/bytes.h"

#include <scabbard/nist.h>

#define VECTOR_BYTES(N, l, bits) SCB_PACKED_BYTES((size_t)(N) * (l), bits)
#define PK_BYTES(N, l, p) (VECTOR_BYTES(N, l, p) + SCB_SEED_BYTES)
#define SK_HASH(N, l, p, w) (VECTOR_BYTES(N, l, w) + PK_BYTES(N, l, p))

/* 256 / B without a division, for B of 1, 2 or 4. */
#define MESSAGE_SYMBOLS(B) (8 * SCB_SEED_BYTES >> ((B) >> 1))

#define HALF_STEP(from_bits, to_bits) (1 << ((from_bits) - (to_bits)) >> 1)
#define RING_NAME(kind)                                                                            \
    ((kind) == SCB_NEGACYCLIC ? "negacyclic" : (kind) == SCB_TRINOMIAL ? "trinomial" : "cyclic")

/* All that follows from a set's numbers, for the table and at run time alike. */
#define SET(set_name, set_title, N, kind, l, q, p, c, B, rho, bound, w)                            \
    {                                                                                              \
        .scheme = {.described = {.name = (set_name),                                               \
                                 .title = (set_title),                                             \
                                 .public_key_bytes = PK_BYTES(N, l, p),                            \
                                 .secret_key_bytes = SK_HASH(N, l, p, w) + 2 * SCB_SEED_BYTES,     \
                                 .ciphertext_bytes =                                               \
                                     VECTOR_BYTES(N, l, p) + VECTOR_BYTES(N, 1, c),                \
                                 .shared_secret_bytes = SCB_SEED_BYTES,                            \
                                 .degree = (N),                                                    \
                                 .rank = (l),                                                      \
                                 .q_bits = (q),                                                    \
                                 .secret_bound = (bound),                                          \
                                 .keygen_coins_bytes = sizeof(scb_lwr_keygen_coins),               \
                                 .encaps_coins_bytes = SCB_SEED_BYTES,                             \
                                 .family = "lwr",                                                  \
                                 .keygen_request_bytes = SCB_SEED_BYTES,                           \
                                 .ring = RING_NAME(kind),                                          \
                                 .p_bits = (p),                                                    \
                                 .c_bits = (c),                                                    \
                                 .message_bits = (B),                                              \
                                 .copies = (rho),                                                  \
                                 .secret_bits = (w)},                                              \
                   .family = &scb_lwr_family,                                                      \
                   .products = {{N, kind, q}, {(l) + 1, l, 0}, bound},                             \
                   .has_programs = (bound) <= SCB_MAX_ETA},                                        \
        .n = (N), .rank = (l), .q_bits = (q), .p_bits = (p), .c_bits = (c), .message_bits = (B),   \
        .copies = (rho), .copy_count = MESSAGE_SYMBOLS(B), .eta = (bound), .secret_bits = (w),     \
        .h1 = (uint16_t)HALF_STEP(q, p),                                                           \
        .h2 = (uint16_t)(HALF_STEP(p, B) - HALF_STEP(p, c) + HALF_STEP(q, p)),                     \
        .at = {.pk_sigma = VECTOR_BYTES(N, l, p),                                                  \
               .sk_pk = VECTOR_BYTES(N, l, w),                                                     \
               .sk_hash = SK_HASH(N, l, p, w),                                                     \
               .sk_z = SK_HASH(N, l, p, w) + SCB_SEED_BYTES,                                       \
               .ct_u = VECTOR_BYTES(N, l, p)},                                                     \
    }

#define DEFINE_SET(id, ID, ...)                                                                    \
    const scb_lwr scb_lwr_##id = SET(#id, SCABBARD_##ID##_CRYPTO_ALGNAME, __VA_ARGS__);
SCB_FOR_EACH_LWR_SET(DEFINE_SET)

#define CHECK_RULE(holds, rule)                                                                    \
    if (!(holds))                                                                                  \
        return rule;

const char *scb_lwr_describe(scb_lwr *lwr, scb_ring_kind kind, const scb_lwr_numbers numbers)
{
    const unsigned n = numbers[SCB_LWR_N];
    const unsigned l = numbers[SCB_LWR_L];
    const unsigned q = numbers[SCB_LWR_Q];
    const unsigned p = numbers[SCB_LWR_P];
    const unsigned c = numbers[SCB_LWR_C];
    const unsigned B = numbers[SCB_LWR_B];
    const unsigned eta = numbers[SCB_LWR_ETA];
    const unsigned w = numbers[SCB_LWR_W];

    SCB_FOR_EACH_LWR_RULE(CHECK_RULE)
    const unsigned copies = n * B == 8 * SCB_SEED_BYTES ? 1 : 3;
    *lwr = (scb_lwr)SET(NULL, NULL, n, kind, l, q, p, c, B, copies, eta, w);
    return NULL;
}
