/* The family of NTRU, in its variants HPS and HRSS. docs/ntru.md has the algorithm, and this folder
 * uses its names.
 *
 *   ntru.c         the parameter sets, and the layout of keys
 *   kem.c          KeyGen, Encaps and Decaps, and the check of a secret key
 *   polynomial.h   what those are written in: work.c, arithmetic.c, encoding.c and sampling.c
 */
#ifndef SCB_KEM_NTRU_NTRU_H
#define SCB_KEM_NTRU_NTRU_H

#include "kem/scheme.h"
#include "kem/sets.h"

#define SCB_NTRU_Z_BYTES ((size_t)32)

typedef enum scb_ntru_variant { SCB_NTRU_HPS, SCB_NTRU_HRSS } scb_ntru_variant;

/* Where each part of a secret key starts, in bytes: PackT(f) | PackT(fp) | PackQ(hq) | z */
typedef struct scb_ntru_layout {
    size_t sk_fp;
    size_t sk_hq;
    size_t sk_z;
} scb_ntru_layout;

typedef struct scb_ntru {
    scb_scheme scheme;
    scb_ntru_variant variant;
    size_t n; /* coefficients in a polynomial */
    unsigned q_bits;
    size_t weight;        /* d, in HPS: so many coefficients of g and m are 1, and as many -1 */
    size_t ternary_bytes; /* of PackT */
    size_t full_bytes;    /* of PackQ */
    scb_ntru_layout at;
} scb_ntru;

extern const scb_family scb_ntru_family;

#define SCB_DECLARE_NTRU_SET(name, ...) extern const scb_ntru scb_ntru_##name;
SCB_FOR_EACH_NTRU_SET(SCB_DECLARE_NTRU_SET)

#endif
