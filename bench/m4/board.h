/* QEMU's mps2-an386, for counted programs and tests. They have the whole C library, whose
 * arguments, files and exit status reach the host by semihosting. */
#ifndef BENCH_M4_BOARD_H
#define BENCH_M4_BOARD_H

#include "mark.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : (fputs(#condition " failed\n", stderr), exit(1)))

/* Runs `call`, which must give 0, between marks and on a painted stack. Then writes how many bytes
 * of stack it took, in 32 bits, and what it left in them. */
void board_measure(int (*call)(void), FILE *out);

#endif
