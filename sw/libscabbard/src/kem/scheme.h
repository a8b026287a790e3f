/* A scheme is a set of parameters for a *family*: one kind of KEM, as a table of operations. */
#ifndef SCB_KEM_SCHEME_H
#define SCB_KEM_SCHEME_H

#include "backend/operation.h"

typedef struct scb_family scb_family;

/* A family's own description of a scheme begins with this. */
typedef struct scb_scheme {
    scabbard_scheme described;
    const scb_family *family;
    scb_demand products; /* the most that any of its operations asks of a multiplier */
    bool has_programs;   /* the core's commands can do its whole operations */
} scb_scheme;

/* Beside each operation are its item's `out`, and then its `in`. An *expansion* is whatever the
 * family can work out from a public key alone. Encaps and decaps use one if it is `shared`, and all
 * items then have that one key, which has been checked. */
struct scb_family {
    scb_operation keygen; /* pk, sk; with coins */
    scb_operation encaps; /* ct, ss; pk; with coins */
    scb_operation decaps; /* ss; ct, sk */

    /* These two run on the CPU. */
    scb_operation check_secret_key; /* its pk, unless that is NULL; sk */
    scb_operation expand; /* an expansion, aligned like a pointer; pk or NULL, sk or NULL */

    size_t (*expansion_bytes)(const scb_scheme *scheme);
};

/* Every scheme in turn, then NULL. */
const scb_scheme *scb_scheme_at(size_t index);

/* By name in any letter case; NULL if there is none. */
const scb_scheme *scb_scheme_find(const char *name);

#endif
