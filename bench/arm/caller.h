/* What the programs that count the library's public calls have in common. */
#ifndef BENCH_CALLER_H
#define BENCH_CALLER_H

#include <scabbard/transport.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>

#define CHECK(condition) ((condition) ? (void)0 : (fputs(#condition " failed\n", stderr), exit(1)))
#define CHECK_OK(call) CHECK((call) == SCABBARD_OK)

static size_t bytes_moved;
static volatile unsigned leaked;

/* Like the device's transport, it only hands the buffers to the kernel. */
static scabbard_status relay(void *context, scabbard_job *job)
{
    (void)context;
    uint32_t results_len = (uint32_t)job->results_len;
    const struct iovec request[] = {{&results_len, sizeof results_len},
                                    {(void *)job->commands, job->commands_len}};
    const struct iovec response[] = {{&job->status, sizeof job->status},
                                     {&job->cycles, sizeof job->cycles},
                                     {job->results, job->results_len}};
    bytes_moved += job->commands_len + job->results_len;
    return writev(0, request, 2) > 0 && readv(0, response, 3) > 0 ? SCABBARD_OK
                                                                  : SCABBARD_ERR_TRANSPORT;
}

/* The core at the other end of standard input, which relay.py serves. */
static scabbard_accelerator *open_relayed_core(void)
{
    scabbard_accelerator *core = NULL;
    uint64_t counter;
    CHECK_OK(scabbard_accelerator_open(&core, &(scabbard_transport){.run = relay}));
    /* A process's first job also reads the clock, to start its nonces. */
    CHECK_OK(scabbard_accelerator_counter(core, &counter));
    return core;
}

/* The control for a comparison of traces: the same instructions, but a secret address. */
static scabbard_status look_up(const uint8_t *secret)
{
    static volatile uint8_t table[256];
    leaked = table[secret[0]] + table[secret[1]];
    return SCABBARD_OK;
}

/* The same bytes in every run. */
static void draw(uint8_t *bytes, size_t len)
{
    static uint32_t state;
    for (size_t i = 0; i < len; i++) {
        state = state * 1664525 + 1013904223;
        bytes[i] = (uint8_t)(state >> 24);
    }
}

#endif
