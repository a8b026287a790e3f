/* A service is one ring on one engine of the core. */
#ifndef SCB_ACCEL_SERVICE_H
#define SCB_ACCEL_SERVICE_H

#include "poly/ring.h"

#include <scabbard/transport.h>

#define SCB_ANY_ENGINE 0

typedef struct scb_service {
    unsigned engine;    /* an SCB_ENGINE_ code */
    unsigned ring_code; /* an SCB_RING_ code */
    scb_ring ring;      /* with the bits that the engine gets right */
    unsigned max_rows;
    unsigned max_columns;
    unsigned secret_bound;
    bool can_finish; /* its core has the product and finish commands */
} scb_service;

/* Products of up to this shape, with secret coefficients up to this size. */
typedef struct scb_demand {
    scb_ring ring;
    scabbard_shape shape;
    unsigned secret_bound;
} scb_demand;

/* A single product is cut into blocks, and so may be in any ring. A larger shape needs a service
 * of its own ring. */
static inline bool scb_is_cut(const scb_demand *demand)
{
    return demand->shape.rows == 1 && demand->shape.columns == 1;
}

/* Reads a service word of identify or describe. False for an empty slot, and for an engine or ring
 * that is newer than this library. */
bool scb_service_decode(scb_service *service, uint64_t word);

/* The first asks only whether the ring suits, whatever its bits. */
bool scb_takes_ring(const scb_service *service, const scb_demand *demand);
bool scb_serves(const scb_service *service, const scb_demand *demand);

/* Whether an engine would serve, in a core that had all of it. */
bool scb_engine_suits(unsigned engine, const scb_demand *demand);

/* The engines of the default core that would serve, fastest first; then SCB_ANY_ENGINE. */
unsigned scb_suited_engine_at(const scb_demand *demand, size_t index);

/* SCB_ANY_ENGINE for an unknown name, and NULL for an unknown code. */
unsigned scb_engine_find(const char *name);
const char *scb_engine_name(unsigned engine);

#endif
