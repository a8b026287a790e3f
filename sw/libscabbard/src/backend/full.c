/* The backend that has the core run an operation's program, in one job. One item always fits: a
 * core with has_offload takes jobs as long as its scratch memory. */
#include "batch.h"
#include "util/bytes.h"
#include "util/secure.h"

#define HASH_BYTES 32

/* A hash of zeros can only be damage, which a core without checksum would not show otherwise. */
static bool ends_with_zeros(const uint8_t *results, size_t len)
{
    uint64_t seen = 0;
    for (size_t i = 0; i < HASH_BYTES; i += sizeof seen)
        seen |= scb_load64(results + len - HASH_BYTES + i);
    return !scb_reveal_any((uint32_t)seen | (uint32_t)(seen >> 32));
}

static scabbard_status step(const scb_operation *operation, const scb_item *item, uint8_t *results,
                            size_t results_len, scb_program *program)
{
    if (item->step == 0) {
        program->unused = program->common_end = 0;
        return operation->program->write(item, program);
    }
    if (ends_with_zeros(results, results_len))
        return SCABBARD_ERR_LINK_DAMAGE;
    operation->program->read(item, results);
    return SCABBARD_OK;
}

static scb_encoding encoding_of(const scb_run *run)
{
    return (scb_encoding){step, {0, 0}, 0, run->needs.program_scratch_bytes};
}

const scb_backend scb_full_backend = SCB_BATCHING_BACKEND(encoding_of);
