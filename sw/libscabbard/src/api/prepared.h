#ifndef SCB_API_PREPARED_H
#define SCB_API_PREPARED_H

#include "operations.h"

/* Both public types of prepared key point at this. One allocation holds it, then the expansion,
 * then the bytes. */
typedef struct scb_prepared_key {
    scb_held_kem held;
    scb_keys key;
    size_t size; /* of the allocation */
} scb_prepared_key;

/* Both pass a missing key on as NULL. */
static inline const scabbard_kem *scb_handle_of(const scb_prepared_key *prepared)
{
    return prepared ? &prepared->held.kem : NULL;
}

static inline const scb_keys *scb_keys_of(const scb_prepared_key *prepared)
{
    return prepared ? &prepared->key : NULL;
}

#endif
