#include "core.h"

#include "cut.h"
#include "util/bytes.h"

enum { IDENTITY_WORD, LIMITS_WORD, COUNTER_WORD, FIRST_SERVICE_WORD };

#define USED_BITS(word) ((1ULL << SCB_##word##_USED_BITS) - 1)

static const char *implementation_name(uint64_t code)
{
    if (code == SCB_IMPLEMENTATION_RTL)
        return "rtl";
    return code == SCB_IMPLEMENTATION_HLS ? "hls" : "unknown";
}

/* A word of identify, without the counter and the reserved bits, which may change. */
static uint64_t lasting_word(const uint8_t *results, size_t index)
{
    const uint64_t word = scb_load64(results + index * SCB_WORD_BYTES);
    if (index == IDENTITY_WORD)
        return word & USED_BITS(IDENTITY);
    if (index == LIMITS_WORD)
        return word & USED_BITS(LIMITS);
    return index == COUNTER_WORD ? 0 : word & USED_BITS(SERVICE);
}

/* A word of describe, without the reserved bits. Words after the services are reserved too. */
static uint64_t describe_word(const scb_report *report, size_t index)
{
    const uint64_t first = scb_load64(report->describe) & USED_BITS(DESCRIPTION);
    if (index == 0)
        return first;
    if (index > SCB_GET(DESCRIPTION_SERVICES, first))
        return 0;
    return scb_load64(report->describe + index * SCB_WORD_BYTES) & USED_BITS(SERVICE);
}

static scabbard_service public_form(const scb_service *service)
{
    return (scabbard_service){
        .engine = scb_engine_name(service->engine),
        .degree = service->ring.degree,
        .max_rows = service->max_rows,
        .max_columns = service->max_columns,
        .exact_bits = service->ring.bits,
        .secret_bound = service->secret_bound,
    };
}

static void decode_services(scb_core *core)
{
    const uint64_t *slots = core->identity + FIRST_SERVICE_WORD;
    scb_service service;
    for (size_t i = 0; i < SCB_SERVICE_SLOTS; i++)
        if (scb_service_decode(&service, slots[i]))
            core->described.services[core->described.service_count++] = public_form(&service);

    const bool has_describe = core->description[0] != 0;
    const uint64_t *words = has_describe ? core->description + 1 : slots;
    const size_t count = has_describe ? SCB_MAX_SERVICES : SCB_SERVICE_SLOTS;
    core->service_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (scb_service_decode(&service, words[i])) {
            service.can_finish = scb_core_has(core, SCB_FEATURE_FINISH);
            core->services[core->service_count] = service;
            core->listed[core->service_count++] = public_form(&service);
        }
    }
}

scabbard_status scb_core_decode(scb_core *core, const scb_report *report)
{
    for (size_t i = 0; i < SCB_IDENTIFY_WORDS; i++)
        core->identity[i] = lasting_word(report->identify, i);
    for (size_t i = 0; i < SCB_DESCRIBE_WORDS; i++)
        core->description[i] = describe_word(report, i);
    const uint64_t identity = core->identity[IDENTITY_WORD];
    const uint64_t limits = core->identity[LIMITS_WORD];
    const size_t max_words = (size_t)SCB_GET(LIMITS_MAX_WORDS, limits);
    if (SCB_GET(IDENTITY_MAGIC, identity) != SCB_CORE_MAGIC ||
        SCB_GET(IDENTITY_VERSION, identity) < SCB_VERSION || max_words <= SCB_IDENTIFY_WORDS)
        return SCABBARD_ERR_WRONG_CORE;

    core->described = (scabbard_core){
        .implementation = implementation_name(SCB_GET(IDENTITY_IMPLEMENTATION, identity)),
        .version = (unsigned)SCB_GET(IDENTITY_VERSION, identity),
        .design_mhz = (unsigned)SCB_GET(IDENTITY_DESIGN_MHZ, identity),
        .has_counter = (unsigned)SCB_GET(IDENTITY_HAS_COUNTER, identity),
        .has_offload = SCB_GET(IDENTITY_HAS_OFFLOAD, identity) &&
                       SCB_GET(LIMITS_SCRATCH_WORDS, limits) >= SCB_SCRATCH_WORDS &&
                       max_words >= SCB_SCRATCH_WORDS,
        .clear_cycles = (unsigned)SCB_GET(LIMITS_CLEAR_CYCLES, limits),
        .max_job_bytes =
            max_words < SCB_MAX_WORDS ? (max_words - 1) * SCB_WORD_BYTES : SCABBARD_JOB_MAX_BYTES,
    };
    core->features = SCB_GET(DESCRIPTION_FEATURES, core->description[0]);
    decode_services(core);
    return SCABBARD_OK;
}

bool scb_core_made_report(const scb_core *core, const scb_report *report)
{
    for (size_t i = 0; i < SCB_DESCRIBE_WORDS; i++)
        if (describe_word(report, i) != core->description[i])
            return false;
    return scb_core_is_same(core, report->identify);
}

bool scb_core_is_same(const scb_core *core, const uint8_t *results)
{
    uint64_t difference = 0;
    for (size_t i = 0; i < SCB_IDENTIFY_WORDS; i++)
        difference |= lasting_word(results, i) ^ core->identity[i];
    return difference == 0;
}

uint64_t scb_core_counter(const uint8_t *results)
{
    return SCB_GET(COUNTER_CYCLES, scb_load64(results + COUNTER_WORD * SCB_WORD_BYTES));
}

scb_job_size scb_core_seal_size(const scb_core *core)
{
    if (scb_core_has(core, SCB_FEATURE_CHECKSUM))
        return (scb_job_size){SCB_WORD_BYTES, SCB_CHECKSUM_BYTES};
    return (scb_job_size){(size_t)2 * SCB_WORD_BYTES, SCB_WORD_BYTES};
}

static bool job_holds(const scb_core *core, scb_job_size each, size_t count, scb_job_size seal)
{
    const size_t limit = core->described.max_job_bytes;
    return SCB_WORD_BYTES + count * each.commands + seal.commands <= limit &&
           SCB_IDENTIFY_BYTES + count * each.results + seal.results <= limit;
}

/* It counts, since ARMv7 has no division instruction and the library calls no routine for one. */
size_t scb_core_room_for(const scb_core *core, scb_job_size each, size_t wanted)
{
    const scb_job_size seal = scb_core_seal_size(core);
    size_t count = 0;
    while (count < wanted && job_holds(core, each, count + 1, seal))
        count++;
    /* An echo gives way to an item that could not run otherwise. A checksum never does. */
    if (count == 0 && wanted > 0 && !scb_core_has(core, SCB_FEATURE_CHECKSUM))
        return job_holds(core, each, 1, (scb_job_size){0, 0});
    return count;
}

scabbard_status scb_core_choose(const scb_core *core, const scb_demand *demand, unsigned engine,
                                const scb_service **service)
{
    bool unsuited = engine != SCB_ANY_ENGINE && !scb_engine_suits(engine, demand);
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < core->service_count; i++) {
        const scb_service *candidate = &core->services[i];
        if (!scb_takes_ring(candidate, demand) ||
            (engine != SCB_ANY_ENGINE && candidate->engine != engine))
            continue;
        const bool serves = scb_serves(candidate, demand);
        const scb_cost cost = serves ? scb_cost_on(candidate, demand) : (scb_cost){{0, 0}, 0};
        if (!serves || scb_core_room_for(core, cost.size, 1) == 0) {
            /* The right engine, built too small. */
            unsuited = unsuited || scb_engine_suits(candidate->engine, demand);
        } else if (cost.cycles < fewest) {
            fewest = cost.cycles;
            *service = candidate;
        }
    }
    if (fewest < SIZE_MAX)
        return SCABBARD_OK;
    return unsuited ? SCABBARD_ERR_ENGINE_UNSUITED : SCABBARD_ERR_ENGINE_ABSENT;
}
