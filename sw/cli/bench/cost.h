/* The hashing and multiplying in an operation, which `bench` times apart from it. */
#ifndef CLI_COST_H
#define CLI_COST_H

#include "bench/bench.h"

/* Products are counted as calls of scabbard_matvec() with all of the scheme's columns. */
struct cost {
    unsigned permutations; /* of Keccak */
    unsigned matrix_rows;  /* in one call; 0 for no such call */
    unsigned single_rows;  /* in a call each */
};

/* Complains of a family that it does not know. */
bool cost_of(struct cost *cost, const scabbard_scheme *scheme, enum operation operation);

/* With SHA3-256. */
unsigned permutations_to_hash(size_t len);

#endif
