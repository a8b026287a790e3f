/* The parameter sets that this build holds: all, or the one row that SCABBARD_SCHEME chose. */
#ifndef SCB_KEM_SETS_H
#define SCB_KEM_SETS_H

#define SCB_APPLY_TO_ROW(X, ...) X(__VA_ARGS__)

#if defined(SCB_ONLY_LWR_SET)
#define SCB_FOR_EACH_LWR_SET(X) SCB_APPLY_TO_ROW(X, SCB_ONLY_LWR_SET)
#define SCB_FOR_EACH_NTRU_SET(X)
#elif defined(SCB_ONLY_NTRU_SET)
#define SCB_FOR_EACH_LWR_SET(X)
#define SCB_FOR_EACH_NTRU_SET(X) SCB_APPLY_TO_ROW(X, SCB_ONLY_NTRU_SET)
#else
#include "lwr/sets.h"
#include "ntru/sets.h"
#endif

#endif
