/* The products of <scabbard/multiply.h>. Each has a handle of its own, for a scheme that is nothing
 * but that one product. */
#include "accel/accelerator.h"
#include "coefficients.h"
#include "poly/multiplier.h"
#include "util/secure.h"

#include <scabbard/multiply.h>

_Static_assert(SCABBARD_MAX_DEGREE == SCB_MAX_DEGREE, "the header states the multiplier's limit");

static scabbard_status read_ring(scb_ring *ring, scabbard_ring given)
{
    static const scb_ring_kind kinds[] = {[SCABBARD_RING_PLAIN] = SCB_PLAIN,
                                          [SCABBARD_RING_CYCLIC] = SCB_CYCLIC,
                                          [SCABBARD_RING_NEGACYCLIC] = SCB_NEGACYCLIC,
                                          [SCABBARD_RING_TRINOMIAL] = SCB_TRINOMIAL};
    if (given.kind < SCABBARD_RING_PLAIN || given.kind > SCABBARD_RING_TRINOMIAL)
        return SCABBARD_ERR_RING_KIND;
    if (given.degree < 1 || given.degree > SCABBARD_MAX_DEGREE ||
        (given.kind == SCABBARD_RING_TRINOMIAL && given.degree % 2 != 0))
        return SCABBARD_ERR_RING_DEGREE;
    if (given.q_bits < 1 || given.q_bits > SCABBARD_MAX_Q_BITS)
        return SCABBARD_ERR_RING_MODULUS;
    *ring = (scb_ring){given.degree, kinds[given.kind], given.q_bits};
    return SCABBARD_OK;
}

size_t scabbard_product_count(scabbard_ring ring)
{
    scb_ring known;
    return read_ring(&known, ring) == SCABBARD_OK ? scb_ring_results(known) : 0;
}

/* A ring that is past the limits is taken to want the longest result that there is. */
static scabbard_status refuse(scabbard_status status, scabbard_ring ring, uint16_t *result,
                              size_t result_count)
{
    const size_t wanted = scabbard_product_count(ring);
    const size_t count = scb_min(result_count, wanted > 0 ? wanted : 2 * SCABBARD_MAX_DEGREE - 1);
    return scb_zero_on_error(status, result, scb_coefficient_bytes(count));
}

/* ---- On the CPU. The scratch holds a, which becomes the result, and then b ---- */

static scb_needs needs(const void *scheme)
{
    const scb_ring ring = ((const scb_scheme *)scheme)->products.ring;
    const size_t count = scb_ring_stride(ring) + ring.degree;
    return (scb_needs){
        .ring = ring, .scratch_bytes = count * sizeof(uint16_t), .multiplies_itself = true};
}

static scabbard_status step(const scb_item *item, scb_product *product)
{
    const scb_ring ring = ((const scb_scheme *)item->scheme)->products.ring;
    uint16_t *a = item->scratch;
    uint16_t *b = a + scb_ring_stride(ring);
    memcpy(a, item->in[0], ring.degree * sizeof *a);
    memcpy(b, item->in[1], ring.degree * sizeof *b);
    scb_multiply(ring, a, a, b, product->own_memory);
    scb_give_coefficients(item->out[0], a, scb_ring_results(ring), ring.bits);
    return SCABBARD_OK;
}

scabbard_status scabbard_multiply(scabbard_ring ring, uint16_t *result, size_t result_count,
                                  const uint16_t *a, size_t a_count, const uint16_t *b,
                                  size_t b_count)
{
    static const scb_operation operation = {.needs = needs, .step = step};
    scb_scheme scheme = {0};
    const scabbard_status status = read_ring(&scheme.products.ring, ring);
    if (status != SCABBARD_OK)
        return refuse(status, ring, result, result_count);

    const scabbard_status wrong_count = SCABBARD_ERR_COEFFICIENT_COUNT;
    const scabbard_kem handle = SCB_CPU_HANDLE(&scheme);
    const scb_call call = {
        .operation = &operation,
        .count = 1,
        .out = {scb_coefficients(result, result_count, scabbard_product_count(ring), wrong_count)},
        .in = {scb_coefficients(a, a_count, ring.degree, wrong_count),
               scb_coefficients(b, b_count, ring.degree, wrong_count)},
    };
    return scb_check_and_run(&handle, handle.backend, &call);
}

/* ---- On an accelerator ---- */

/* Why no service was chosen: the first need that rules out every one. */
static scabbard_status what_is_lacking(const scb_core *core, const scb_demand *demand,
                                       unsigned engine)
{
    bool has_engine = false;
    bool has_bits = false;
    for (size_t i = 0; i < core->service_count; i++) {
        const scb_service *service = &core->services[i];
        if (!scb_takes_ring(service, demand) ||
            (engine != SCB_ANY_ENGINE && service->engine != engine))
            continue;
        if (scb_serves(service, demand))
            return SCABBARD_ERR_JOB_LENGTH;
        has_engine = true;
        has_bits = has_bits || service->ring.bits >= demand->ring.bits;
    }
    if (!has_engine)
        return SCABBARD_ERR_ENGINE_ABSENT;
    return has_bits ? SCABBARD_ERR_ENGINE_BOUND : SCABBARD_ERR_ENGINE_BITS;
}

static scabbard_status find_route(scb_route *route, scabbard_accelerator *accelerator,
                                  const char *engine_name, const scb_demand *demand)
{
    if (!accelerator)
        return SCABBARD_ERR_NULL;
    const unsigned engine = engine_name ? scb_engine_find(engine_name) : SCB_ANY_ENGINE;
    if (engine_name && engine == SCB_ANY_ENGINE)
        return SCABBARD_ERR_ENGINE_NAME;
    const scb_core *core = scb_accelerator_core(accelerator);
    route->accelerator = accelerator;
    if (scb_core_choose(core, demand, engine, &route->service) == SCABBARD_OK)
        return SCABBARD_OK;
    return what_is_lacking(core, demand, engine);
}

scabbard_status scabbard_multiply_small(scabbard_accelerator *accelerator, const char *engine,
                                        scabbard_ring ring, uint16_t *result, size_t result_count,
                                        const uint16_t *a, size_t a_count, const int8_t *b,
                                        size_t b_count, unsigned bound)
{
    scb_scheme scheme = {.products = {.shape = {1, 1, 0}, .secret_bound = bound}};
    scabbard_kem handle = {.scheme = &scheme, .product_backend = &scb_blocks_backend};
    scabbard_status status = read_ring(&scheme.products.ring, ring);
    if (status == SCABBARD_OK)
        status = find_route(&handle.route, accelerator, engine, &scheme.products);
    if (status != SCABBARD_OK)
        return refuse(status, ring, result, result_count);

    status = scabbard_matvec(&handle, scheme.products.shape, result, result_count, a, a_count, b,
                             b_count);
    return status == SCABBARD_ERR_SHAPE ? SCABBARD_ERR_COEFFICIENT_COUNT : status;
}
