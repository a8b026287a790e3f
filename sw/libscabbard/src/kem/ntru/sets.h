/* Generated from spec/ntru.py by `make generate`. */
#ifndef SCB_KEM_NTRU_SETS_H
#define SCB_KEM_NTRU_SETS_H
/* clang-format off */

/* name, NAME, variant, n, q, d, bytes of a ternary polynomial */
#define SCB_FOR_EACH_NTRU_SET(X) \
    X(ntruhps2048509, NTRUHPS2048509, SCB_NTRU_HPS, 509, 11, 127, 102) \
    X(ntruhps2048677, NTRUHPS2048677, SCB_NTRU_HPS, 677, 11, 127, 136) \
    X(ntruhps4096821, NTRUHPS4096821, SCB_NTRU_HPS, 821, 12, 255, 164) \
    X(ntruhrss701, NTRUHRSS701, SCB_NTRU_HRSS, 701, 13, 0, 140)

/* clang-format on */
#endif
