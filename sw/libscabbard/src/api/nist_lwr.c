#include "kem/lwr/lwr.h"
#include "nist_calls.h"

#define DEFINE_CALLS(name, MACRO, ...)                                                             \
    SCB_DEFINE_NIST_CALLS(name, MACRO, scb_lwr_##name, SCB_CPU_BACKEND_FOR_ROWS)
SCB_FOR_EACH_LWR_SET(DEFINE_CALLS)
