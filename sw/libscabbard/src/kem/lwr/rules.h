/* Generated from spec/schemes.py by `make generate`. */
#ifndef SCB_KEM_LWR_RULES_H
#define SCB_KEM_LWR_RULES_H
/* clang-format off */

#include <iso646.h>

/* condition, rule */
#define SCB_FOR_EACH_LWR_RULE(X) \
    X(1 <= l and l <= 16, "l must be from 1 to 16") \
    X(q <= 16, "q must be at most 16 bits") \
    X(p < q, "p must be less than q") \
    X(c < p, "c must be less than p") \
    X(B == 1 or B == 2 or B == 4, "B must be 1, 2 or 4") \
    X(B < c, "B must be less than c") \
    X(n * B == 256 or n * B == 768, "n * B must be 256, or 768 to send the message three times") \
    X(1 <= eta and eta <= 7, "eta must be from 1 to 7") \
    X(w <= 16, "w must be at most 16 bits") \
    X((2 * eta) >> w == 0, "eta must be less than 2^(w - 1), to fit in w bits")

/* clang-format on */
#endif
