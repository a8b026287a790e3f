/* Says which limit of a core a scheme is past, in the letters of docs/schemes.md. */
#ifndef SCB_ACCEL_REFUSAL_H
#define SCB_ACCEL_REFUSAL_H

#include "core.h"
#include "util/text.h"

/* Adds nothing if the core could sample the secrets. */
void scb_tell_sampler_limit(scb_text *text, const scb_demand *demand);

/* One limit for each engine with the demand's ring, or for that `engine` alone. */
void scb_tell_engine_limits(scb_text *text, const scb_core *core, const scb_demand *demand,
                            unsigned engine);

#endif
