#include "queue.h"

#include "arch/kernels.h"
#include "arch/stack.h"
#include "pipeline.h"
#include "platform/platform.h"
#include "util/bytes.h"

#include <errno.h>
#include <stdlib.h>

/* Enough short jobs to keep the core busy while an event loop is elsewhere. */
#define JOBS_IN_FLIGHT 4

typedef struct entry {
    scb_task task;
    scb_run run;
    void *tag;
    struct entry *next;
} entry;

struct scb_queue {
    const scb_backend *backend;
    scb_route route;
    uint32_t process;
    scb_lock lock;
    scb_bell bell;

    scb_pipeline pipeline; /* all zero on the CPU */
    uint8_t *memory;       /* the drawn coins, and then the pipeline's, which starts with scratch */
    size_t memory_len;
    size_t transient_len; /* the coins and the scratch, which no call leaves behind */

    /* A list in the order of starting, so those that have been worked on come first. */
    entry *oldest;
    entry **end;
    entry *unused;
    entry entries[];
};

/* ---- Opening and closing ---- */

static scabbard_status open_pipeline(scb_queue *queue, const scb_task *kinds, size_t kind_count)
{
    scb_pipeline_size size = {JOBS_IN_FLIGHT, 0, 0};
    size_t coins_len = 0;
    for (const scb_task *task = kinds; task < kinds + kind_count; task++) {
        const scb_run run = scb_new_run(queue->backend, queue->route, task);
        const scb_group_memory memory = scb_group_memory_for(&run);
        size.kept_bytes = scb_max(size.kept_bytes, memory.kept_bytes);
        size.scratch_bytes = scb_max(size.scratch_bytes, memory.scratch_bytes);
        coins_len = scb_max(coins_len, scb_aligned(task->coins.stride));
    }
    queue->transient_len = coins_len + size.scratch_bytes;
    queue->memory_len = coins_len + scb_pipeline_memory_bytes(size);
    queue->memory = scb_private_memory_open(queue->memory_len);
    if (!queue->memory)
        return SCABBARD_ERR_MEMORY;
    scb_pipeline_open(&queue->pipeline, queue->route.accelerator, size, queue->memory + coins_len);
    scb_pipeline_open_channel(&queue->pipeline);
    return SCABBARD_OK;
}

static void release(scb_queue *queue)
{
    scb_pipeline_close(&queue->pipeline);
    if (queue->memory) {
        scabbard_wipe(queue->memory, queue->memory_len);
        scb_private_memory_close(queue->memory, queue->memory_len);
    }
    free(queue);
}

scabbard_status scb_queue_open(scb_queue **queue, const scb_backend *backend, scb_route route,
                               size_t capacity, const scb_task *kinds, size_t kind_count)
{
    scb_queue *opened = malloc(sizeof *opened + capacity * sizeof(entry));
    if (!opened)
        return SCABBARD_ERR_MEMORY;
    *opened = (scb_queue){
        .backend = backend, .route = route, .process = scb_process_id(), .end = &opened->oldest};
    for (size_t i = 0; i < capacity; i++) {
        opened->entries[i].next = opened->unused;
        opened->unused = &opened->entries[i];
    }

    scabbard_status status =
        route.accelerator ? open_pipeline(opened, kinds, kind_count) : SCABBARD_OK;
    const int *watched =
        scb_queue_is_concurrent(opened) ? &opened->pipeline.channel.descriptor : NULL;
    if (status == SCABBARD_OK)
        status = scb_bell_open(&opened->bell, watched);
    if (status == SCABBARD_OK)
        *queue = opened;
    else
        release(opened);
    return status;
}

void scb_queue_close(scb_queue *queue)
{
    /* A child may share the outputs with its parent, and so leaves them alone. */
    if (queue->process == scb_process_id())
        for (const entry *left = queue->oldest; left; left = left->next)
            scb_zero_outputs(&left->task);
    scb_bell_close(&queue->bell);
    release(queue);
}

int scb_queue_descriptor(const scb_queue *queue)
{
    return queue->bell.descriptor;
}

bool scb_queue_is_concurrent(const scb_queue *queue)
{
    return scb_pipeline_has_channel(&queue->pipeline);
}

/* ---- The list ---- */

static bool has_ended(const scb_run *run)
{
    return run->status != SCABBARD_OK || run->finished == run->task->count;
}

/* The link to the first entry that has ended, or NULL. */
static entry **find_ended(scb_queue *queue)
{
    for (entry **link = &queue->oldest; *link; link = &(*link)->next) {
        if (has_ended(&(*link)->run))
            return link;
        if ((*link)->run.started == 0)
            break;
    }
    return NULL;
}

/* The first run that has items to start, or NULL. */
static scb_run *find_waiting(const scb_queue *queue)
{
    for (entry *each = queue->oldest; each; each = each->next)
        if (!has_ended(&each->run) && each->run.started < each->task.count)
            return &each->run;
    return NULL;
}

static void take_out(scb_queue *queue, entry **link)
{
    entry *taken = *link;
    *link = taken->next;
    if (!*link)
        queue->end = link;
    taken->next = queue->unused;
    queue->unused = taken;
}

/* ---- Work. Each of these is called through work_on() ---- */

static scabbard_status fill_channel(void *context)
{
    scb_queue *queue = context;
    scb_run *run;
    while (scb_pipeline_has_room(&queue->pipeline) && (run = find_waiting(queue)))
        scb_pipeline_start(&queue->pipeline, run);
    return SCABBARD_OK;
}

static scabbard_status collect_a_job(void *context)
{
    scb_queue *queue = context;
    const scabbard_status status = scb_pipeline_collect(&queue->pipeline, false);
    return status == SCABBARD_OK ? fill_channel(queue) : status;
}

static scabbard_status run_a_group(void *context)
{
    scb_queue *queue = context;
    scb_pipeline_start(&queue->pipeline, &queue->oldest->run);
    return SCABBARD_OK;
}

static scabbard_status work_on(scb_queue *queue, scb_work *work)
{
    const scabbard_status status = scb_call_and_wipe_stack(work, queue);
    scb_cpu()->wipe(queue->memory, queue->transient_len);
    return status;
}

static void run_an_item_on_the_cpu(scb_run *run)
{
    const scb_task item = scb_item_as_task(run->task, run->started);
    run->status = scb_run_task(run->backend, run->route, &item);
    run->cause = errno;
    run->finished = ++run->started;
}

/* For when no entry has ended. */
static scabbard_status move_on(scb_queue *queue)
{
    if (queue->pipeline.in_flight > 0)
        return work_on(queue, collect_a_job);
    if (!queue->oldest)
        return SCABBARD_OK;
    if (queue->route.accelerator)
        return work_on(queue, run_a_group);
    run_an_item_on_the_cpu(&queue->oldest->run);
    return SCABBARD_OK;
}

/* ---- The calls ---- */

static scabbard_status enter(scb_queue *queue)
{
    if (queue->process != scb_process_id())
        return SCABBARD_ERR_FORKED;
    return scb_lock_acquire(&queue->lock, queue->process, SCB_BUSY_SECONDS) ? SCABBARD_OK
                                                                            : SCABBARD_ERR_BUSY;
}

/* The bell watches the channel by itself, and is rung for all other work. */
static void leave(scb_queue *queue)
{
    scb_bell_set(&queue->bell, scb_queue_is_concurrent(queue) ? find_ended(queue) != NULL
                                                              : queue->oldest != NULL);
    scb_lock_release(&queue->lock);
}

scabbard_status scb_queue_start(scb_queue *queue, const scb_task *task, void *tag)
{
    const scabbard_status status = enter(queue);
    if (status != SCABBARD_OK)
        return status;
    entry *added = queue->unused;
    if (added) {
        queue->unused = added->next;
        *added = (entry){.task = *task, .tag = tag};
        added->run = scb_new_run(queue->backend, queue->route, &added->task);
        added->run.drawn_coins = queue->memory;
        *queue->end = added;
        queue->end = &added->next;
        if (scb_queue_is_concurrent(queue) && scb_pipeline_has_room(&queue->pipeline))
            work_on(queue, fill_channel);
    }
    leave(queue);
    return added ? SCABBARD_OK : SCABBARD_ERR_QUEUE_FULL;
}

scabbard_status scb_queue_collect(scb_queue *queue, void **tag)
{
    scabbard_status status = enter(queue);
    if (status != SCABBARD_OK)
        return status;
    if (!find_ended(queue))
        status = move_on(queue);
    entry **link = find_ended(queue);
    if (!link) {
        leave(queue);
        return status == SCABBARD_OK ? SCABBARD_ERR_PENDING : status;
    }

    const entry *ended = *link;
    const int cause = ended->run.cause;
    status = ended->run.status;
    *tag = ended->tag;
    if (status != SCABBARD_OK)
        scb_zero_outputs(&ended->task);
    take_out(queue, link);
    leave(queue);
    if (status == SCABBARD_ERR_SYSTEM)
        errno = cause;
    return status;
}

scabbard_status scb_queue_cancel(scb_queue *queue, const void *tag)
{
    const scabbard_status status = enter(queue);
    if (status != SCABBARD_OK)
        return status;
    for (entry **link = &queue->oldest; *link;) {
        if ((*link)->tag == tag) {
            scb_pipeline_abandon(&queue->pipeline, &(*link)->run);
            scb_zero_outputs(&(*link)->task);
            take_out(queue, link);
        } else {
            link = &(*link)->next;
        }
    }
    leave(queue);
    return SCABBARD_OK;
}
