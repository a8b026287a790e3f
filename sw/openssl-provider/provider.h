/* The OpenSSL provider "scabbard". docs/tls.md shows its use.
 *
 *   provider.c     the entry point, and the lists of what it offers
 *   groups.c       the TLS groups
 *   keymgmt.c, kem.c, encoder.c, decoder.c    OpenSSL's four operations, over key.c
 *   key.c          keys and the KEM, alone or with X25519
 *   x25519.c       that half of a hybrid, which another provider computes
 *   place.c        where the schemes run
 *   errors.c       OpenSSL's error queue
 */
#ifndef PROVIDER_PROVIDER_H
#define PROVIDER_PROVIDER_H

#include <stdbool.h>

#include <openssl/core_dispatch.h>
#include <scabbard/keyfile.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The property that each implementation has. */
#define OURS "provider=scabbard"

/* A row of a dispatch table, and the row that ends one. */
#define FUNCTION(ID, function)                                                                     \
    {                                                                                              \
        OSSL_FUNC_##ID, (void (*)(void))(function)                                                 \
    }
#define NO_MORE_FUNCTIONS                                                                          \
    {                                                                                              \
        0, NULL                                                                                    \
    }

/* OpenSSL does not tell a constructor which algorithm it was called for, so each algorithm needs
 * constructors of its own. They are stamped out for this many *slots*. */
#define FOR_EIGHT_SLOTS(X, high)                                                                   \
    X(0##high##0)                                                                                  \
    X(0##high##1)                                                                                  \
    X(0##high##2) X(0##high##3) X(0##high##4) X(0##high##5) X(0##high##6) X(0##high##7)
#define FOR_EACH_SLOT(X)                                                                           \
    FOR_EIGHT_SLOTS(X, 0)                                                                          \
    FOR_EIGHT_SLOTS(X, 1)                                                                          \
    FOR_EIGHT_SLOTS(X, 2) FOR_EIGHT_SLOTS(X, 3) FOR_EIGHT_SLOTS(X, 4) FOR_EIGHT_SLOTS(X, 5)
enum { SLOTS = 6 * 8 };

/* What OpenSSL's security levels compare. No more is claimed than for X25519, whatever the set. */
enum { SECURITY_BITS = 128 };

enum { MAX_NAME_BYTES = 128 };

/* A scheme alone, or its hybrid with X25519. It is at once a key type, a KEM and a TLS group. */
struct algorithm {
    struct provider *provider;
    const scabbard_scheme *scheme;
    size_t scheme_index; /* for scabbard_identifiers_at() */
    bool is_hybrid;
    unsigned tls_group;
    char name[MAX_NAME_BYTES];
    char aliases[MAX_NAME_BYTES]; /* the name, and any OID after a colon */
};

/* The ways in which a key is written, and read. */
enum { ENCODERS = 7, DECODERS = 2 };

struct implementation {
    const char *properties;
    const OSSL_DISPATCH *functions;
};

const OSSL_DISPATCH *keymgmt_functions(size_t slot);
extern const OSSL_DISPATCH kem_functions[];
extern const struct implementation encoders[ENCODERS];
struct implementation decoder_at(size_t slot, size_t index);

int groups_describe(const struct provider *provider, OSSL_CALLBACK *callback, void *argument);

/* Only `place` changes once the provider is loaded. */
struct provider {
    const OSSL_CORE_HANDLE *core;
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *set_error;
    OSSL_LIB_CTX *library; /* which sees the program's other providers */

    char *backend;
    char *offload;               /* as configured, and checked when the place is opened */
    struct place *_Atomic place; /* NULL until it is needed */

    size_t algorithm_count;
    struct algorithm algorithms[SLOTS];

    /* Each list ends with a row of zeros. */
    OSSL_ALGORITHM keymgmt_list[SLOTS + 1];
    OSSL_ALGORITHM kem_list[SLOTS + 1];
    OSSL_ALGORITHM encoder_list[SLOTS * ENCODERS + 1];
    OSSL_ALGORITHM decoder_list[SLOTS * DECODERS + 1];
};

static inline struct algorithm *algorithm_in(void *provider, size_t slot)
{
    return &((struct provider *)provider)->algorithms[slot];
}

#endif
