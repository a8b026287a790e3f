#include "kem/ntru/ntru.h"
#include "nist_calls.h"

#define DEFINE_CALLS(name, MACRO, ...)                                                             \
    SCB_DEFINE_NIST_CALLS(name, MACRO, scb_ntru_##name, &scb_cpu_backend)
SCB_FOR_EACH_NTRU_SET(DEFINE_CALLS)
