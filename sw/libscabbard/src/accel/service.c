#include "service.h"

#include "cut.h"
#include "services.h"
#include "util/names.h"

const char *scb_engine_name(unsigned engine)
{
    static const char *const names[] = SCB_ENGINE_NAMES;
    return engine != SCB_ANY_ENGINE && engine < sizeof names / sizeof *names ? names[engine] : NULL;
}

unsigned scb_engine_find(const char *name)
{
    for (unsigned engine = 1; scb_engine_name(engine); engine++)
        if (scb_name_matches(name, scb_engine_name(engine)))
            return engine;
    return SCB_ANY_ENGINE;
}

#define RING_BY_CODE(code, n, of_kind) [code] = {.degree = (n), .kind = (of_kind)},

bool scb_service_decode(scb_service *service, uint64_t word)
{
    static const scb_ring rings[1 << SCB_SERVICE_RING_BITS] = {
        SCB_FOR_EACH_RING_CODE(RING_BY_CODE)};
    *service = (scb_service){
        .engine = (unsigned)SCB_GET(SERVICE_ENGINE, word),
        .ring_code = (unsigned)SCB_GET(SERVICE_RING, word),
        .ring = rings[SCB_GET(SERVICE_RING, word)],
        .max_rows = (unsigned)SCB_GET(SERVICE_MAX_ROWS, word),
        .max_columns = (unsigned)SCB_GET(SERVICE_MAX_COLUMNS, word),
        .secret_bound = (unsigned)SCB_GET(SERVICE_SECRET_BOUND, word),
    };
    service->ring.bits = (unsigned)SCB_GET(SERVICE_EXACT_BITS, word);
    return scb_engine_name(service->engine) && service->ring.degree > 0;
}

bool scb_takes_ring(const scb_service *service, const scb_demand *demand)
{
    return scb_is_cut(demand) ? scb_takes_blocks(service)
                              : scb_ring_is_like(service->ring, demand->ring);
}

bool scb_serves(const scb_service *service, const scb_demand *demand)
{
    return scb_takes_ring(service, demand) && service->ring.bits >= demand->ring.bits &&
           service->max_rows >= demand->shape.rows &&
           service->max_columns >= demand->shape.columns &&
           service->secret_bound >= demand->secret_bound;
}

bool scb_engine_suits(unsigned engine, const scb_demand *demand)
{
    static const uint64_t words[] = SCB_ALL_SERVICE_WORDS;
    scb_service service;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (scb_service_decode(&service, words[i]) && service.engine == engine &&
            scb_serves(&service, demand))
            return true;
    return false;
}

/* Bit e of `passed` rules out engine e. */
static unsigned fastest_default_engine(const scb_demand *demand, unsigned passed)
{
    static const uint64_t words[] = SCB_DEFAULT_SERVICE_WORDS;
    unsigned fastest = SCB_ANY_ENGINE;
    size_t fewest = SIZE_MAX;
    scb_service service;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (!scb_service_decode(&service, words[i]) || passed >> service.engine & 1 ||
            !scb_serves(&service, demand))
            continue;
        const size_t cycles = scb_cost_on(&service, demand).cycles;
        if (cycles < fewest) {
            fewest = cycles;
            fastest = service.engine;
        }
    }
    return fastest;
}

unsigned scb_suited_engine_at(const scb_demand *demand, size_t index)
{
    for (unsigned passed = 0;; index--) {
        const unsigned engine = fastest_default_engine(demand, passed);
        if (index == 0 || engine == SCB_ANY_ENGINE)
            return engine;
        passed |= 1U << engine;
    }
}
