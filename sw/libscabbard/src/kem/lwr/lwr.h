/* The family of Florete, Espada, Sable and Saber, which rest on learning with rounding.
 * docs/schemes.md has the algorithm, and this folder uses its names.
 *
 *   lwr.c         the parameter sets, and the layout of keys
 *   transform.c   KeyGen, Encaps and Decaps in C, over the Encrypt and Decrypt of pke.c
 *   programs.c    the same three as commands for the core
 */
#ifndef SCB_KEM_LWR_LWR_H
#define SCB_KEM_LWR_LWR_H

#include "kem/scheme.h"
#include "kem/sets.h"

#define SCB_SEED_BYTES ((size_t)32) /* also a message, a key and a digest of H */

/* Where each part starts, in bytes. The first of each is at 0.
 *
 *   public key   Pack(b, p) | sigma
 *   secret key   Pack(s, w) | public key | H(public key) | z
 *   ciphertext   Pack(b', p) | Pack(u, c)
 */
typedef struct scb_lwr_layout {
    size_t pk_sigma;
    size_t sk_pk;
    size_t sk_hash;
    size_t sk_z;
    size_t ct_u;
} scb_lwr_layout;

typedef struct scb_lwr_keygen_coins {
    uint8_t d[SCB_SEED_BYTES]; /* gives sigma, the matrix's seed */
    uint8_t r[SCB_SEED_BYTES]; /* the secret's seed */
    uint8_t z[SCB_SEED_BYTES]; /* the key for rejected ciphertexts */
} scb_lwr_keygen_coins;

/* What a prepared key keeps. An item has it as `shared`. */
typedef struct scb_lwr_expansion {
    uint8_t pk_hash[SCB_SEED_BYTES];
    uint16_t entries[]; /* from scb_lwr_expand_public_key() */
} scb_lwr_expansion;

typedef struct scb_lwr {
    scb_scheme scheme;
    size_t n;      /* coefficients in a polynomial */
    unsigned rank; /* l: polynomials in a vector */
    unsigned q_bits;
    unsigned p_bits;
    unsigned c_bits;
    unsigned message_bits; /* B: in each coefficient */
    unsigned copies;       /* of the message: 1, or 3 with a vote */
    size_t copy_count;     /* coefficients in each copy */
    unsigned eta;
    unsigned secret_bits; /* w */
    uint16_t h1;
    uint16_t h2;
    scb_lwr_layout at;
} scb_lwr;

/* The numbers that make a set. */
enum {
    SCB_LWR_N,
    SCB_LWR_L,
    SCB_LWR_Q,
    SCB_LWR_P,
    SCB_LWR_C,
    SCB_LWR_B,
    SCB_LWR_ETA,
    SCB_LWR_W,
    SCB_LWR_NUMBERS
};
typedef unsigned scb_lwr_numbers[SCB_LWR_NUMBERS];

/* Fills in a set, but for its name and title, and gives NULL; or gives the rule that it breaks. */
const char *scb_lwr_describe(scb_lwr *lwr, scb_ring_kind kind, const scb_lwr_numbers numbers);

extern const scb_family scb_lwr_family;
extern const scb_program_form scb_lwr_keygen_program;
extern const scb_program_form scb_lwr_encaps_program;
extern const scb_program_form scb_lwr_decaps_program;

#define SCB_DECLARE_LWR_SET(name, ...) extern const scb_lwr scb_lwr_##name;
SCB_FOR_EACH_LWR_SET(SCB_DECLARE_LWR_SET)

#endif
