/* The calls with jobs in flight, for the programs that follow secrets through the library. */
#ifndef IN_FLIGHT_H
#define IN_FLIGHT_H

#include "harness.h"
#include "soft_core.h"

/* Calls `visit` for the chosen scheme, or else LightSable: on the CPU, and in each offload that it
 * has, with and without channels. The calls below work within it. */
void for_each_way_to_queue(soft_core *core, void (*visit)(scabbard_kem *kem));

/* Each goes through the queue, and otherwise does what its namesake of harness.h does. */
scabbard_status queued_keygen(exchange *x);
scabbard_status queued_encaps(exchange *x);
scabbard_status queued_decaps(exchange *x);
scabbard_status queued_decaps_prepared(exchange *x);

/* Starts two decapsulations, moves them on by one job or item, and cancels them. */
scabbard_status cancelled_decaps(exchange *x);

/* Blocking batches to the prepared keys, of more than a job. They set `sent` and `received`. */
scabbard_status long_encaps_prepared(exchange *x);
scabbard_status long_decaps_prepared(exchange *x);

#endif
