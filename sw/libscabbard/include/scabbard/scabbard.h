/* libscabbard: the Florete, Espada, Sable, Saber and NTRU KEMs, on the CPU or an accelerator.
 *
 * Rules for every call:
 * - Each buffer comes with its length in bytes, which must be exact. Any alignment will do.
 * - On an error every output buffer is zeroed, over the length given or the length wanted,
 *   whichever is less.
 * - An output must not overlap another buffer of the same call.
 * - There is no global state. Handles may be shared among threads, and survive fork().
 * - Only the _open calls allocate memory, a batch that opens a channel of its transport, and on
 *   Linux the calls with a set of one's own that is too large for a thread's stack.
 */
#ifndef SCABBARD_SCABBARD_H
#define SCABBARD_SCABBARD_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define SCABBARD_API __attribute__((visibility("default")))
#define SCABBARD_CHECKED __attribute__((visibility("default"), warn_unused_result))
#else
#define SCABBARD_API
#define SCABBARD_CHECKED
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define SCABBARD_SHARED_SECRET_BYTES 32
/* Of the listed schemes. Each scabbard_scheme has its own. */
#define SCABBARD_KEYGEN_COINS_BYTES 96
#define SCABBARD_ENCAPS_COINS_BYTES 32

typedef enum scabbard_status {
    SCABBARD_OK = 0,

    /* The call was wrong. */
    SCABBARD_ERR_NULL = -1,
    SCABBARD_ERR_OVERLAP = -2,
    SCABBARD_ERR_SCHEME = -3,
    SCABBARD_ERR_ENGINE_NAME = -4,
    SCABBARD_ERR_OPTION = -5,
    SCABBARD_ERR_COUNT = -6,
    SCABBARD_ERR_PUBLIC_KEY_LENGTH = -7,
    SCABBARD_ERR_SECRET_KEY_LENGTH = -8,
    SCABBARD_ERR_CIPHERTEXT_LENGTH = -9,
    SCABBARD_ERR_SHARED_SECRET_LENGTH = -10,
    SCABBARD_ERR_COINS_LENGTH = -11,
    SCABBARD_ERR_SHAPE = -12,
    SCABBARD_ERR_JOB_LENGTH = -13,
    SCABBARD_ERR_RING_KIND = -14, /* these four are of <scabbard/multiply.h> */
    SCABBARD_ERR_RING_DEGREE = -15,
    SCABBARD_ERR_RING_MODULUS = -16,
    SCABBARD_ERR_COEFFICIENT_COUNT = -17,
    SCABBARD_ERR_KEY_FILE_LENGTH = -18,
    SCABBARD_ERR_NO_IDENTIFIERS = -19,

    /* A key or an operand is damaged. */
    SCABBARD_ERR_SECRET_RANGE = -20,
    SCABBARD_ERR_SECRET_KEY_HASH = -21,
    SCABBARD_ERR_SECRET_KEY_PAIR = -22,

    /* A file of <scabbard/keyfile.h> is not the one needed. */
    SCABBARD_ERR_NO_KEY_FILE = -23, /* it may be a raw key */
    SCABBARD_ERR_KEY_FILE_DAMAGED = -24,
    SCABBARD_ERR_KEY_FILE_FOREIGN = -25,
    SCABBARD_ERR_KEY_FILE_ENCRYPTED = -26,
    SCABBARD_ERR_KEY_FILE_SEVERAL = -27,
    SCABBARD_ERR_KEY_FILE_KIND = -28,
    SCABBARD_ERR_KEY_FILE_SCHEME = -29,

    /* The system failed. */
    SCABBARD_ERR_RANDOM = -30,
    SCABBARD_ERR_MEMORY = -31,
    SCABBARD_ERR_SYSTEM = -32, /* errno has the cause */

    /* The accelerator is not the one needed, or it failed. */
    SCABBARD_ERR_WRONG_CORE = -40,
    SCABBARD_ERR_CORE_CHANGED = -41,
    SCABBARD_ERR_ENGINE_ABSENT = -42,
    SCABBARD_ERR_ENGINE_UNSUITED = -43,
    SCABBARD_ERR_BUSY = -44,
    SCABBARD_ERR_TIMEOUT = -45,
    SCABBARD_ERR_TRANSPORT = -46,
    SCABBARD_ERR_BAD_RESPONSE = -47,
    SCABBARD_ERR_JOB_REFUSED = -48,
    SCABBARD_ERR_OFFLOAD_ABSENT = -49,
    SCABBARD_ERR_OFFLOAD_UNSUITED = -50,
    SCABBARD_ERR_LINK_DAMAGE = -51, /* the request or the response changed on its way */
    SCABBARD_ERR_ENGINE_BITS = -52,
    SCABBARD_ERR_ENGINE_BOUND = -53,

    /* With jobs in flight. */
    SCABBARD_ERR_PENDING = -70, /* nothing has ended yet */
    SCABBARD_ERR_QUEUE_FULL = -71,
    SCABBARD_ERR_FORKED = -72,
    SCABBARD_ERR_KEY_SCHEME = -73
} scabbard_status;

/* One line, without a full stop. Never NULL. */
SCABBARD_API const char *scabbard_strerror(scabbard_status status);
SCABBARD_API const char *scabbard_version(void);
/* The code that this CPU runs: "neon", "avx2" or "portable". */
SCABBARD_API const char *scabbard_cpu_kernels(void);

/* Zeroes memory in a way that the compiler must keep. */
SCABBARD_API void scabbard_wipe(void *memory, size_t len);

/* ---- Schemes ---- */

/* Owned by the library, which may add members at the end. */
typedef struct scabbard_scheme {
    const char *name;  /* "lightsable" */
    const char *title; /* "LightSable" */
    size_t public_key_bytes;
    size_t secret_key_bytes;
    size_t ciphertext_bytes;
    size_t shared_secret_bytes;
    unsigned degree;           /* coefficients in a polynomial */
    unsigned rank;             /* polynomials in a vector */
    unsigned q_bits;           /* products are taken modulo 2^q_bits */
    unsigned secret_bound;     /* secret coefficients lie between this and its negative */
    size_t keygen_coins_bytes; /* what the _seeded calls take for each item */
    size_t encaps_coins_bytes;
    const char *family; /* "lwr" for Scabbard and Saber, or "ntru" */
    /* For NIST's known answers: key generation draws its coins in requests of this many bytes, the
     * last of which takes what is left. Encapsulation draws its own in one. */
    size_t keygen_request_bytes;
    /* The rest are of the family "lwr", and zero in any other. */
    const char *ring;      /* "negacyclic" or "trinomial", as in <scabbard/multiply.h> */
    unsigned p_bits;       /* in a coefficient of a rounded vector */
    unsigned c_bits;       /* in a coefficient of a ciphertext's second part */
    unsigned message_bits; /* B: carried by each of those */
    unsigned copies;       /* of the message: 1, or 3 with a vote */
    unsigned secret_bits;  /* w: in a stored coefficient of the secret */
} scabbard_scheme;

/* The listed schemes in turn, then NULL. Each takes SCABBARD_KEYGEN_COINS_BYTES and
 * SCABBARD_ENCAPS_COINS_BYTES of coins, and runs on the default core in either offload. */
SCABBARD_API const scabbard_scheme *scabbard_scheme_at(size_t index);
/* The listed schemes, then those that make no such promise, as NTRU's do not; then NULL. */
SCABBARD_API const scabbard_scheme *scabbard_any_scheme_at(size_t index);
/* By name in any letter case; NULL if there is none. Only a handle holds a set of one's own. */
SCABBARD_API const scabbard_scheme *scabbard_scheme_find(const char *name);

/* ---- Handles ---- */

/* A core behind a transport: see <scabbard/transport.h>. */
typedef struct scabbard_accelerator scabbard_accelerator;

/* A scheme, bound to the place where it runs. */
typedef struct scabbard_kem scabbard_kem;

/* An accelerator's share of the work. The bytes that come out are the same. */
typedef enum scabbard_offload {
    SCABBARD_OFFLOAD_MULTIPLY = 0, /* the products; the CPU hashes, samples and packs */
    SCABBARD_OFFLOAD_FULL = 1,     /* whole operations, each in one trip */
    SCABBARD_OFFLOAD_AUTO = 2      /* the fastest of those two and the CPU */
} scabbard_offload;

/* Start from SCABBARD_KEM_OPTIONS_INIT. Zero always means the default. */
typedef struct scabbard_kem_options {
    size_t size;                       /* of this struct, so that it can grow */
    scabbard_accelerator *accelerator; /* default: the CPU. Must outlive the handle */
    const char *engine;                /* default: the fastest that serves the scheme */
    size_t offload;                    /* a scabbard_offload, as wide as to leave no padding */
} scabbard_kem_options;

#define SCABBARD_KEM_OPTIONS_INIT                                                                  \
    {                                                                                              \
        sizeof(scabbard_kem_options), NULL, NULL, SCABBARD_OFFLOAD_MULTIPLY                        \
    }

/* `scheme` is a name, or a set of one's own such as "espada,l=10,c=6": a name, then changes to n,
 * l, q, p, c, B, eta or w. Such a set carries no security claim; see docs/own-sets.md.
 * options may be NULL. On an error *kem is NULL. */
SCABBARD_CHECKED scabbard_status scabbard_kem_open(scabbard_kem **kem, const char *scheme,
                                                   const scabbard_kem_options *options);
SCABBARD_API void scabbard_kem_close(scabbard_kem *kem);

/* Room for a handle. The caller owns this struct, so it will never grow. */
typedef struct scabbard_kem_storage {
    uint64_t opaque[64];
} scabbard_kem_storage;

/* scabbard_kem_open() without the heap. The handle lasts while `storage` stays in place, and must
 * not be closed. */
SCABBARD_CHECKED scabbard_status scabbard_kem_init(scabbard_kem **kem,
                                                   scabbard_kem_storage *storage,
                                                   const char *scheme,
                                                   const scabbard_kem_options *options);

#define SCABBARD_REFUSAL_BYTES 256

/* After either call has refused: the rule that the set breaks, or the limit of the core that it is
 * past, as one line in `text`, which has SCABBARD_REFUSAL_BYTES. It is empty for any other cause.
 * Returns `text`. */
SCABBARD_API const char *scabbard_kem_refusal(char *text, const char *scheme,
                                              const scabbard_kem_options *options);

/* A set of one's own lasts as long as the handle, and has its changes in its name. */
SCABBARD_API const scabbard_scheme *scabbard_kem_scheme(const scabbard_kem *kem);
/* The engine in use; NULL on the CPU. */
SCABBARD_API const char *scabbard_kem_engine(const scabbard_kem *kem);
/* The share in use, so never _AUTO. On the CPU it is the default, _MULTIPLY. */
SCABBARD_API scabbard_offload scabbard_kem_offload(const scabbard_kem *kem);

/* The default core's engines that could serve a scheme, fastest first, then NULL. After
 * SCABBARD_ERR_ENGINE_ABSENT, these are what the core lacks. */
SCABBARD_API const char *scabbard_scheme_engine_at(const scabbard_scheme *scheme, size_t index);

/* ---- One operation ---- */

SCABBARD_CHECKED scabbard_status scabbard_keygen(const scabbard_kem *kem, uint8_t *pk,
                                                 size_t pk_len, uint8_t *sk, size_t sk_len);
SCABBARD_CHECKED scabbard_status scabbard_encaps(const scabbard_kem *kem, uint8_t *ct,
                                                 size_t ct_len, uint8_t *ss, size_t ss_len,
                                                 const uint8_t *pk, size_t pk_len);
/* A forged ciphertext is no error: it gives an unrelated secret. */
SCABBARD_CHECKED scabbard_status scabbard_decaps(const scabbard_kem *kem, uint8_t *ss,
                                                 size_t ss_len, const uint8_t *ct, size_t ct_len,
                                                 const uint8_t *sk, size_t sk_len);

/* The same with the caller's random bytes, which must be secret and used once. */
SCABBARD_CHECKED scabbard_status scabbard_keygen_seeded(const scabbard_kem *kem, uint8_t *pk,
                                                        size_t pk_len, uint8_t *sk, size_t sk_len,
                                                        const uint8_t *coins, size_t coins_len);
SCABBARD_CHECKED scabbard_status scabbard_encaps_seeded(const scabbard_kem *kem, uint8_t *ct,
                                                        size_t ct_len, uint8_t *ss, size_t ss_len,
                                                        const uint8_t *pk, size_t pk_len,
                                                        const uint8_t *coins, size_t coins_len);

/* For a key from storage: checks its stored hash of the public key, its coefficients' range, and
 * that its secret gives its public key; in NTRU, that its two inverses are those of a key pair with
 * its secret. It runs on the CPU, and costs about as much as keygen. */
SCABBARD_CHECKED scabbard_status scabbard_check_secret_key(const scabbard_kem *kem,
                                                           const uint8_t *sk, size_t sk_len);

/* ---- Prepared keys ----
 *
 * For a key that is used again and again. Opening expands its matrix and hashes it, once, and the
 * results are those of the plain calls. NTRU has neither to save. A key holds copies of the bytes
 * and of the handle, so only an accelerator must outlive it. On an error *key is NULL. Closing
 * wipes it. */

typedef struct scabbard_public_key scabbard_public_key;
typedef struct scabbard_secret_key scabbard_secret_key;

SCABBARD_CHECKED scabbard_status scabbard_public_key_open(scabbard_public_key **key,
                                                          const scabbard_kem *kem,
                                                          const uint8_t *pk, size_t pk_len);
/* Checks the key as scabbard_check_secret_key() does. */
SCABBARD_CHECKED scabbard_status scabbard_secret_key_open(scabbard_secret_key **key,
                                                          const scabbard_kem *kem,
                                                          const uint8_t *sk, size_t sk_len);
SCABBARD_API void scabbard_public_key_close(scabbard_public_key *key);
SCABBARD_API void scabbard_secret_key_close(scabbard_secret_key *key);

SCABBARD_CHECKED scabbard_status scabbard_encaps_prepared(const scabbard_public_key *key,
                                                          uint8_t *ct, size_t ct_len, uint8_t *ss,
                                                          size_t ss_len);
SCABBARD_CHECKED scabbard_status scabbard_encaps_prepared_seeded(const scabbard_public_key *key,
                                                                 uint8_t *ct, size_t ct_len,
                                                                 uint8_t *ss, size_t ss_len,
                                                                 const uint8_t *coins,
                                                                 size_t coins_len);
SCABBARD_CHECKED scabbard_status scabbard_decaps_prepared(const scabbard_secret_key *key,
                                                          uint8_t *ss, size_t ss_len,
                                                          const uint8_t *ct, size_t ct_len);

/* ---- Batches ----
 *
 * Each buffer holds `count` items end to end, and its length is that of them all. As many
 * operations as fit share a job. An error in any of them fails and zeroes the whole batch. */

#define SCABBARD_MAX_BATCH 65536

SCABBARD_CHECKED scabbard_status scabbard_keygen_batch(const scabbard_kem *kem, size_t count,
                                                       uint8_t *pk, size_t pk_len, uint8_t *sk,
                                                       size_t sk_len);
SCABBARD_CHECKED scabbard_status scabbard_encaps_batch(const scabbard_kem *kem, size_t count,
                                                       uint8_t *ct, size_t ct_len, uint8_t *ss,
                                                       size_t ss_len, const uint8_t *pk,
                                                       size_t pk_len);
SCABBARD_CHECKED scabbard_status scabbard_decaps_batch(const scabbard_kem *kem, size_t count,
                                                       uint8_t *ss, size_t ss_len,
                                                       const uint8_t *ct, size_t ct_len,
                                                       const uint8_t *sk, size_t sk_len);
SCABBARD_CHECKED scabbard_status scabbard_keygen_batch_seeded(const scabbard_kem *kem, size_t count,
                                                              uint8_t *pk, size_t pk_len,
                                                              uint8_t *sk, size_t sk_len,
                                                              const uint8_t *coins,
                                                              size_t coins_len);
SCABBARD_CHECKED scabbard_status scabbard_encaps_batch_seeded(
    const scabbard_kem *kem, size_t count, uint8_t *ct, size_t ct_len, uint8_t *ss, size_t ss_len,
    const uint8_t *pk, size_t pk_len, const uint8_t *coins, size_t coins_len);

/* One key for all items. Under full offload it crosses the bus once a job. */
SCABBARD_CHECKED scabbard_status scabbard_encaps_prepared_batch(const scabbard_public_key *key,
                                                                size_t count, uint8_t *ct,
                                                                size_t ct_len, uint8_t *ss,
                                                                size_t ss_len);
SCABBARD_CHECKED scabbard_status scabbard_encaps_prepared_batch_seeded(
    const scabbard_public_key *key, size_t count, uint8_t *ct, size_t ct_len, uint8_t *ss,
    size_t ss_len, const uint8_t *coins, size_t coins_len);
SCABBARD_CHECKED scabbard_status scabbard_decaps_prepared_batch(const scabbard_secret_key *key,
                                                                size_t count, uint8_t *ss,
                                                                size_t ss_len, const uint8_t *ct,
                                                                size_t ct_len);

/* ---- The matrix-vector product ---- */

typedef struct scabbard_shape {
    unsigned rows;       /* 1 to the scheme's rank + 1; in NTRU only 1 */
    unsigned columns;    /* 1 to the scheme's rank */
    unsigned transposed; /* 1: the matrix is stored column by column; else 0 */
} scabbard_shape;

/* result[i] = sum over j of matrix[i][j] * secret[j], in the scheme's ring, modulo 2^q_bits.
 * The arrays are typed, so their lengths count coefficients, not bytes. */
SCABBARD_CHECKED scabbard_status scabbard_matvec(const scabbard_kem *kem, scabbard_shape shape,
                                                 uint16_t *result, size_t result_count,
                                                 const uint16_t *matrix, size_t matrix_count,
                                                 const int8_t *secret, size_t secret_count);

#ifdef __cplusplus
}
#endif

#endif
