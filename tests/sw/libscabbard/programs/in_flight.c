#include "in_flight.h"

#include "soft_channel.h"

#include <scabbard/queue.h>

/* The core takes jobs this short, so that a few items make a long batch. */
#define JOB_WORDS SCB_SCRATCH_WORDS
#define LONG_BATCH 24
#define NTRU_JOB_WORDS (2 * SCB_SCRATCH_WORDS)
#define LONG_NTRU_BATCH 8

/* ---- The ways ---- */

static scabbard_queue *queue;

static const scabbard_scheme *queued_scheme(void)
{
    return chosen_scheme() ? chosen_scheme() : scabbard_scheme_find("lightsable");
}

static void shorten_jobs(uint64_t command, uint8_t *results, size_t len)
{
    (void)len;
    if (command != SCB_OPCODE_IDENTIFY)
        return;
    uint64_t limits;
    memcpy(&limits, results + SCB_WORD_BYTES, sizeof limits);
    const unsigned words = is_ntru(queued_scheme()) ? NTRU_JOB_WORDS : JOB_WORDS;
    limits ^= SCB_PUT(LIMITS_MAX_WORDS, SCB_MAX_WORDS ^ words);
    memcpy(results + SCB_WORD_BYTES, &limits, sizeof limits);
}

static void visit_with_queue(scabbard_accelerator *accelerator, scabbard_offload offload,
                             bool concurrent, void (*visit)(scabbard_kem *kem))
{
    const scabbard_kem_options options = {sizeof options, accelerator, NULL, offload};
    scabbard_kem *kem;
    CHECK_OK(scabbard_kem_open(&kem, queued_scheme()->name, &options));
    CHECK_OK(scabbard_queue_open(&queue, kem, 2));
    CHECK(scabbard_queue_is_concurrent(queue) == concurrent);
    visit(kem);
    scabbard_queue_close(queue);
    scabbard_kem_close(kem);
}

void for_each_way_to_queue(soft_core *core, void (*visit)(scabbard_kem *kem))
{
    visit_with_queue(NULL, SCABBARD_OFFLOAD_MULTIPLY, false, visit);
    core->alter = shorten_jobs;
    for (int concurrent = 0; concurrent < 2; concurrent++) {
        const scabbard_transport transport = soft_core_transport(core);
        scabbard_accelerator *accelerator;
        CHECK_OK(scabbard_accelerator_open_with_channels(
            &accelerator, &transport, concurrent ? soft_channels_of(&transport) : NULL));
        visit_with_queue(accelerator, SCABBARD_OFFLOAD_MULTIPLY, concurrent, visit);
        if (!is_ntru(queued_scheme()))
            visit_with_queue(accelerator, SCABBARD_OFFLOAD_FULL, concurrent, visit);
        scabbard_accelerator_close(accelerator);
    }
    core->alter = NULL;
}

/* ---- The calls ---- */

static scabbard_status finish(scabbard_status started)
{
    CHECK_OK(started);
    void *tag = NULL;
    scabbard_status status = SCABBARD_ERR_PENDING;
    while (status == SCABBARD_ERR_PENDING)
        status = scabbard_queue_collect(queue, &tag);
    CHECK(tag);
    return status;
}

scabbard_status queued_keygen(exchange *x)
{
    return finish(scabbard_keygen_start(queue, x, 1, x->pk, x->scheme->public_key_bytes, x->sk,
                                        x->scheme->secret_key_bytes, x->keygen_coins,
                                        x->scheme->keygen_coins_bytes));
}

scabbard_status queued_encaps(exchange *x)
{
    return finish(scabbard_encaps_start(queue, x, 1, x->ct, x->scheme->ciphertext_bytes, x->sent,
                                        sizeof x->sent, x->pk, x->scheme->public_key_bytes,
                                        x->encaps_coins, x->scheme->encaps_coins_bytes));
}

static scabbard_status start_decaps(exchange *x, uint8_t *ss)
{
    return scabbard_decaps_start(queue, x, 1, ss, sizeof x->received, x->ct,
                                 x->scheme->ciphertext_bytes, x->sk, x->scheme->secret_key_bytes);
}

scabbard_status queued_decaps(exchange *x)
{
    return finish(start_decaps(x, x->received));
}

scabbard_status queued_decaps_prepared(exchange *x)
{
    return finish(scabbard_decaps_prepared_start(queue, x, x->secret_key, 1, x->received,
                                                 sizeof x->received, x->ct,
                                                 x->scheme->ciphertext_bytes));
}

static void start_two_and_cancel(exchange *x)
{
    void *tag;
    CHECK_OK(start_decaps(x, x->sent));
    CHECK_OK(start_decaps(x, x->received));
    const scabbard_status status = scabbard_queue_collect(queue, &tag);
    CHECK(status == (tag ? SCABBARD_OK : SCABBARD_ERR_PENDING));
    CHECK_OK(scabbard_queue_cancel(queue, x));
    for (int job = 0; job < SOFT_CHANNEL_DEPTH; job++)
        CHECK(scabbard_queue_collect(queue, &tag) == SCABBARD_ERR_PENDING);
}

/* Once would swap two of the queue's entries, and leave the next run other addresses. */
scabbard_status cancelled_decaps(exchange *x)
{
    start_two_and_cancel(x);
    start_two_and_cancel(x);
    return SCABBARD_OK;
}

static uint8_t ciphertexts[LONG_BATCH * sizeof((exchange *)0)->ct];
static uint8_t secrets[LONG_BATCH][SCABBARD_SHARED_SECRET_BYTES];

static size_t long_count(const exchange *x)
{
    return is_ntru(x->scheme) ? LONG_NTRU_BATCH : LONG_BATCH;
}

scabbard_status long_encaps_prepared(exchange *x)
{
    static uint8_t coins[LONG_BATCH * sizeof x->encaps_coins];
    const size_t count = long_count(x);
    const size_t coins_len = x->scheme->encaps_coins_bytes;
    repeat(coins, x->encaps_coins, coins_len, count);
    const scabbard_status status = scabbard_encaps_prepared_batch_seeded(
        x->public_key, count, ciphertexts, count * x->scheme->ciphertext_bytes, (uint8_t *)secrets,
        count * sizeof *secrets, coins, count * coins_len);
    memcpy(x->sent, secrets[count - 1], sizeof x->sent);
    return status;
}

scabbard_status long_decaps_prepared(exchange *x)
{
    const size_t count = long_count(x);
    const size_t ct_len = x->scheme->ciphertext_bytes;
    repeat(ciphertexts, x->ct, ct_len, count);
    const scabbard_status status =
        scabbard_decaps_prepared_batch(x->secret_key, count, (uint8_t *)secrets,
                                       count * sizeof *secrets, ciphertexts, count * ct_len);
    memcpy(x->received, secrets[count - 1], sizeof x->received);
    return status;
}
