#ifndef SCB_ARCH_STACK_H
#define SCB_ARCH_STACK_H

#include <scabbard/scabbard.h>

typedef scabbard_status scb_work(void *context);

/* Returns work(context), after zeroing the stack that it used, where compilers spill registers. */
scabbard_status scb_call_and_wipe_stack(scb_work *work, void *context);

/* The same for an operation on the small backend, which goes less deep. */
scabbard_status scb_call_and_wipe_shallow_stack(scb_work *work, void *context);

#endif
