/* The CPU backend with its memory on the heap, for a set that would overrun a thread's stack. */
#include "backend.h"

#include <stdlib.h>

/* With the frames around it, this fits in a thread of 64 KiB. */
#define MOST_STACK_BYTES 40960

bool scb_is_large_for_a_stack(const scb_operation *operation, const void *scheme)
{
    const scb_run run = {.needs = operation->needs(scheme)};
    return scb_cpu_backend.memory_bytes(&run) > MOST_STACK_BYTES;
}

static size_t stack_bytes(const scb_run *run)
{
    (void)run;
    return 0;
}

static size_t heap_bytes(const scb_run *run)
{
    return scb_aligned(scb_cpu_backend.memory_bytes(run));
}

static void start(scb_run *run)
{
    run->memory = aligned_alloc(SCB_MEMORY_ALIGNMENT, heap_bytes(run));
    if (run->memory)
        scb_cpu_backend.start(run);
}

static scabbard_status advance(scb_run *run)
{
    return run->memory ? scb_cpu_backend.advance(run) : SCABBARD_ERR_MEMORY;
}

static void finish(scb_run *run)
{
    if (!run->memory)
        return;
    scb_cpu_backend.finish(run);
    scabbard_wipe(run->memory, heap_bytes(run));
    free(run->memory);
}

const scb_backend scb_heap_backend = {stack_bytes, start, advance, finish, NULL};
