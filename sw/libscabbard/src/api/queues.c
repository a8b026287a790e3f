/* The public calls on a queue. */
#include "backend/queue.h"
#include "prepared.h"
#include "util/names.h"

#include <scabbard/queue.h>

#include <stdlib.h>

struct scabbard_queue {
    scb_held_kem held;
    scb_queue *tasks;
};

static scb_task largest_task(const scb_scheme *scheme, const scb_operation *operation,
                             size_t coins_len)
{
    return (scb_task){.operation = operation,
                      .scheme = scheme,
                      .count = SCABBARD_MAX_BATCH,
                      .coins.stride = coins_len};
}

scabbard_status scabbard_queue_open(scabbard_queue **queue, const scabbard_kem *kem,
                                    size_t capacity)
{
    if (queue)
        *queue = NULL;
    if (!queue || !kem)
        return SCABBARD_ERR_NULL;
    if (capacity < 1 || capacity > SCABBARD_MAX_QUEUE)
        return SCABBARD_ERR_COUNT;
    scabbard_queue *opened = malloc(sizeof *opened);
    if (!opened)
        return SCABBARD_ERR_MEMORY;

    scb_hold(&opened->held, kem);
    const scb_scheme *scheme = opened->held.kem.scheme;
    const scb_task kinds[] = {
        largest_task(scheme, &scheme->family->keygen, scheme->described.keygen_coins_bytes),
        largest_task(scheme, &scheme->family->encaps, scheme->described.encaps_coins_bytes),
        largest_task(scheme, &scheme->family->decaps, 0),
    };
    const scabbard_status status = scb_queue_open(&opened->tasks, kem->backend, kem->route,
                                                  capacity, kinds, sizeof kinds / sizeof *kinds);
    if (status == SCABBARD_OK)
        *queue = opened;
    else
        free(opened);
    return status;
}

void scabbard_queue_close(scabbard_queue *queue)
{
    if (queue)
        scb_queue_close(queue->tasks);
    free(queue);
}

int scabbard_queue_descriptor(const scabbard_queue *queue)
{
    return queue ? scb_queue_descriptor(queue->tasks) : -1;
}

int scabbard_queue_is_concurrent(const scabbard_queue *queue)
{
    return queue && scb_queue_is_concurrent(queue->tasks);
}

scabbard_status scabbard_queue_collect(scabbard_queue *queue, void **tag)
{
    if (tag)
        *tag = NULL;
    return queue && tag ? scb_queue_collect(queue->tasks, tag) : SCABBARD_ERR_NULL;
}

scabbard_status scabbard_queue_cancel(scabbard_queue *queue, const void *tag)
{
    return queue && tag ? scb_queue_cancel(queue->tasks, tag) : SCABBARD_ERR_NULL;
}

/* ---- Starting ---- */

/* NULL if a pointer is missing, for which the checks then give SCABBARD_ERR_NULL. */
static const scabbard_kem *handle_of(const scabbard_queue *queue, const void *tag)
{
    return queue && tag ? &queue->held.kem : NULL;
}

static scb_coins coins_of(const uint8_t *coins, size_t len)
{
    return coins || len > 0 ? SCB_GIVEN_COINS(coins, len) : SCB_DRAWN_COINS;
}

/* Each handle has its own copy of a set of one's own. */
__attribute__((noinline)) static bool are_the_same(const scb_scheme *one, const scb_scheme *other)
{
    return one == other || scb_name_matches(one->described.name, other->described.name);
}

static scabbard_status start(scabbard_queue *queue, void *tag, const scb_task *task)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no task is made without a queue */
    const scabbard_status status = are_the_same(task->scheme, queue->held.kem.scheme)
                                       ? scb_queue_start(queue->tasks, task, tag)
                                       : SCABBARD_ERR_KEY_SCHEME;
    if (status != SCABBARD_OK)
        scb_zero_outputs(task);
    return status;
}

scabbard_status scabbard_keygen_start(scabbard_queue *queue, void *tag, size_t count, uint8_t *pk,
                                      size_t pk_len, uint8_t *sk, size_t sk_len,
                                      const uint8_t *coins, size_t coins_len)
{
    scb_task task;
    const scabbard_status status = scb_keygen_task(&task, handle_of(queue, tag), count, pk, pk_len,
                                                   sk, sk_len, coins_of(coins, coins_len));
    return status == SCABBARD_OK ? start(queue, tag, &task) : status;
}

scabbard_status scabbard_encaps_start(scabbard_queue *queue, void *tag, size_t count, uint8_t *ct,
                                      size_t ct_len, uint8_t *ss, size_t ss_len, const uint8_t *pk,
                                      size_t pk_len, const uint8_t *coins, size_t coins_len)
{
    scb_task task;
    const scabbard_status status =
        scb_encaps_task(&task, handle_of(queue, tag), count, ct, ct_len, ss, ss_len,
                        &(scb_keys){pk, pk_len, NULL}, coins_of(coins, coins_len));
    return status == SCABBARD_OK ? start(queue, tag, &task) : status;
}

scabbard_status scabbard_decaps_start(scabbard_queue *queue, void *tag, size_t count, uint8_t *ss,
                                      size_t ss_len, const uint8_t *ct, size_t ct_len,
                                      const uint8_t *sk, size_t sk_len)
{
    scb_task task;
    const scabbard_status status = scb_decaps_task(&task, handle_of(queue, tag), count, ss, ss_len,
                                                   ct, ct_len, &(scb_keys){sk, sk_len, NULL});
    return status == SCABBARD_OK ? start(queue, tag, &task) : status;
}

scabbard_status scabbard_encaps_prepared_start(scabbard_queue *queue, void *tag,
                                               const scabbard_public_key *key, size_t count,
                                               uint8_t *ct, size_t ct_len, uint8_t *ss,
                                               size_t ss_len, const uint8_t *coins,
                                               size_t coins_len)
{
    const scb_prepared_key *prepared = queue && tag ? (const scb_prepared_key *)key : NULL;
    scb_task task;
    const scabbard_status status =
        scb_encaps_task(&task, scb_handle_of(prepared), count, ct, ct_len, ss, ss_len,
                        scb_keys_of(prepared), coins_of(coins, coins_len));
    return status == SCABBARD_OK ? start(queue, tag, &task) : status;
}

scabbard_status scabbard_decaps_prepared_start(scabbard_queue *queue, void *tag,
                                               const scabbard_secret_key *key, size_t count,
                                               uint8_t *ss, size_t ss_len, const uint8_t *ct,
                                               size_t ct_len)
{
    const scb_prepared_key *prepared = queue && tag ? (const scb_prepared_key *)key : NULL;
    scb_task task;
    const scabbard_status status = scb_decaps_task(&task, scb_handle_of(prepared), count, ss,
                                                   ss_len, ct, ct_len, scb_keys_of(prepared));
    return status == SCABBARD_OK ? start(queue, tag, &task) : status;
}
