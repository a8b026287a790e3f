#include "backend.h"

#include "arch/kernels.h"
#include "arch/stack.h"
#include "platform/platform.h"

static uint8_t *part_of(scb_buffer buffer, size_t index)
{
    return buffer.first ? (uint8_t *)buffer.first + index * buffer.stride : NULL;
}

scabbard_status scb_find_item(const scb_run *run, size_t index, scb_item *item)
{
    const scb_task *task = run->task;
    item->scheme = task->scheme;
    item->shared = task->shared;
    for (size_t i = 0; i < SCB_OUTPUTS; i++)
        item->out[i] = part_of(task->out[i], index);
    for (size_t i = 0; i < SCB_INPUTS; i++)
        item->in[i] = part_of(task->in[i], index);
    item->coins = part_of(task->coins, index);
    if (item->coins || item->step > 0 || task->coins.stride == 0)
        return SCABBARD_OK;
    item->coins = run->drawn_coins;
    return scb_random(run->drawn_coins, task->coins.stride);
}

scb_task scb_item_as_task(const scb_task *task, size_t index)
{
    scb_task item = *task;
    item.count = 1;
    for (size_t i = 0; i < SCB_OUTPUTS; i++)
        item.out[i].first = part_of(task->out[i], index);
    for (size_t i = 0; i < SCB_INPUTS; i++)
        item.in[i].first = part_of(task->in[i], index);
    item.coins.first = part_of(task->coins, index);
    return item;
}

void scb_zero_outputs(const scb_task *task)
{
    for (size_t i = 0; i < SCB_OUTPUTS; i++)
        scabbard_wipe(part_of(task->out[i], 0), task->count * task->out[i].stride);
}

scb_run scb_new_run(const scb_backend *backend, scb_route route, const scb_task *task)
{
    return (scb_run){.backend = backend,
                     .task = task,
                     .route = route,
                     .needs = task->operation->needs(task->scheme)};
}

static scabbard_status run_to_end(void *context)
{
    scb_run *run = context;
    scabbard_status status = SCABBARD_OK;
    run->backend->start(run);
    while (status == SCABBARD_OK && run->finished < run->task->count)
        status = run->backend->advance(run);
    run->backend->finish(run);
    return status;
}

static bool is_shallow(const scb_backend *backend)
{
#ifdef SCB_SMALL
    return backend == &scb_small_backend;
#else
    (void)backend;
    return false;
#endif
}

scabbard_status scb_run_task(const scb_backend *backend, scb_route route, const scb_task *task)
{
    scb_run run = scb_new_run(backend, route, task);
    const size_t backend_len = scb_aligned(backend->memory_bytes(&run));
    const size_t len = backend_len + (task->coins.first ? 0 : task->coins.stride);
    uint8_t *memory = __builtin_alloca_with_align(len, 8 * SCB_MEMORY_ALIGNMENT);
    run.memory = memory;
    run.drawn_coins = memory + backend_len;

    const scabbard_status status = is_shallow(backend)
                                       ? scb_call_and_wipe_shallow_stack(run_to_end, &run)
                                       : scb_call_and_wipe_stack(run_to_end, &run);
    scb_cpu()->wipe(memory, len);
    return status;
}
