#ifndef BENCH_MARK_H
#define BENCH_MARK_H

#ifdef __arm__
/* Starts or ends a stretch for counter.c. */
#if __ARM_ARCH_PROFILE == 'M'
void board_mark(void);
#define MARK() board_mark()
#else
#include <unistd.h>
#define MARK() ((void)getppid())
#endif
#define START_COUNT() MARK()
#define END_COUNT() MARK()
#else
#include <valgrind/callgrind.h>
#define START_COUNT() CALLGRIND_ZERO_STATS
#define END_COUNT() CALLGRIND_DUMP_STATS
#endif

#endif
