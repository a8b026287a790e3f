#ifndef SCB_API_HANDLE_H
#define SCB_API_HANDLE_H

#include "backend/backend.h"
#include "kem/own_set.h"

/* A scheme, bound to the place where it runs. It never changes once it is open. */
struct scabbard_kem {
    const scb_scheme *scheme;
    const scb_backend *backend;         /* for keygen, encaps and decaps */
    const scb_backend *product_backend; /* for scabbard_matvec(), which has no program */
    scb_route route;
};

/* A handle that needs no other, since it has room for a set of one's own. It must not move. */
typedef struct scb_held_kem {
    scabbard_kem kem; /* first, so that closing it frees the rest */
    scb_own_set room;
} scb_held_kem;

static inline void scb_hold(scb_held_kem *held, const scabbard_kem *kem)
{
    held->kem = *kem;
    held->kem.scheme = scb_scheme_keep(&held->room, kem->scheme);
}

#define SCB_CPU_HANDLE(of_scheme)                                                                  \
    {                                                                                              \
        .scheme = (of_scheme), .backend = &scb_cpu_backend, .product_backend = &scb_cpu_backend    \
    }

#endif
