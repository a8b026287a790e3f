#include "handle.h"

#include "accel/accelerator.h"
#include "accel/refusal.h"

#include <stdlib.h>

/* A size past this was never set. */
#define MAX_OPTIONS_BYTES 4096

/* A newer program may pass a longer struct, so long as it asks for nothing new. */
static bool options_are_known(const scabbard_kem_options *options)
{
    if (options->size < sizeof *options || options->size > MAX_OPTIONS_BYTES)
        return false;
    for (size_t i = sizeof *options; i < options->size; i++)
        if (((const uint8_t *)options)[i] != 0)
            return false;
    return true;
}

static scabbard_status bind_to_core(scabbard_kem *kem, scabbard_accelerator *accelerator,
                                    unsigned engine, bool full)
{
    const scb_core *core = scb_accelerator_core(accelerator);
    if (full && !(kem->scheme->has_programs && kem->scheme->family->keygen.program))
        return SCABBARD_ERR_OFFLOAD_UNSUITED;
    if (full && !core->described.has_offload)
        return SCABBARD_ERR_OFFLOAD_ABSENT;
    const scb_demand *products = &kem->scheme->products;
    const scb_service *service;
    const scabbard_status status = scb_core_choose(core, products, engine, &service);
    if (status != SCABBARD_OK)
        return status;
    kem->product_backend = scb_is_cut(products) ? &scb_blocks_backend : &scb_multiply_backend;
    kem->backend = full ? &scb_full_backend : kem->product_backend;
    kem->route = (scb_route){accelerator, service};
    return SCABBARD_OK;
}

/* The handle stays on the CPU if the core cannot help, unless an engine was named. Blocks are no
 * help: by the estimates of docs/products.md, cutting and sending them takes longer than
 * multiplying. */
static scabbard_status bind_fastest(scabbard_kem *kem, scabbard_accelerator *accelerator,
                                    unsigned engine)
{
    if (engine == SCB_ANY_ENGINE && scb_is_cut(&kem->scheme->products))
        return SCABBARD_OK;
    if (bind_to_core(kem, accelerator, engine, true) == SCABBARD_OK)
        return SCABBARD_OK;
    const scabbard_status status = bind_to_core(kem, accelerator, engine, false);
    return engine == SCB_ANY_ENGINE ? SCABBARD_OK : status;
}

static scabbard_status apply_options(scabbard_kem *kem, const scabbard_kem_options *options)
{
    if (!options_are_known(options) || options->offload > SCABBARD_OFFLOAD_AUTO)
        return SCABBARD_ERR_OPTION;
    const unsigned engine = options->engine ? scb_engine_find(options->engine) : SCB_ANY_ENGINE;
    if (options->engine && engine == SCB_ANY_ENGINE)
        return SCABBARD_ERR_ENGINE_NAME;
    const bool full = options->offload == SCABBARD_OFFLOAD_FULL;
    if (!options->accelerator)
        return options->engine || full ? SCABBARD_ERR_OPTION : SCABBARD_OK;
    if (options->offload == SCABBARD_OFFLOAD_AUTO)
        return bind_fastest(kem, options->accelerator, engine);
    return bind_to_core(kem, options->accelerator, engine, full);
}

/* No named scheme allocates in a call, nor does any set where there may be no heap. */
static void spare_the_stack(scb_held_kem *held)
{
#ifdef SCB_HAS_HEAP
    scabbard_kem *kem = &held->kem;
    const bool is_own = kem->scheme == &held->room.lwr.scheme;
    if (!is_own || !scb_is_large_for_a_stack(&kem->scheme->family->decaps, kem->scheme))
        return;
    kem->product_backend = &scb_heap_backend;
    if (kem->backend == &scb_cpu_backend)
        kem->backend = &scb_heap_backend;
#else
    (void)held;
#endif
}

static scabbard_status set_up(scb_held_kem *held, const char *scheme,
                              const scabbard_kem_options *options)
{
    if (!held || !scheme)
        return SCABBARD_ERR_NULL;
    held->kem = (scabbard_kem)SCB_CPU_HANDLE(scb_scheme_parse(&held->room, scheme).scheme);
    if (!held->kem.scheme)
        return SCABBARD_ERR_SCHEME;
    held->kem.backend = scb_cpu_backend_for(&held->kem.scheme->family->keygen);
    spare_the_stack(held);
    return options ? apply_options(&held->kem, options) : SCABBARD_OK;
}

scabbard_status scabbard_kem_init(scabbard_kem **kem, scabbard_kem_storage *storage,
                                  const char *scheme, const scabbard_kem_options *options)
{
    _Static_assert(sizeof(scb_held_kem) <= sizeof *storage, "a handle fits in its storage");
    if (!kem)
        return SCABBARD_ERR_NULL;
    scb_held_kem *held = (scb_held_kem *)storage;
    const scabbard_status status = set_up(held, scheme, options);
    *kem = status == SCABBARD_OK ? &held->kem : NULL;
    return status;
}

scabbard_status scabbard_kem_open(scabbard_kem **kem, const char *scheme,
                                  const scabbard_kem_options *options)
{
    if (!kem)
        return SCABBARD_ERR_NULL;
    *kem = NULL;
    scb_held_kem opened;
    const scabbard_status status = set_up(&opened, scheme, options);
    if (status != SCABBARD_OK)
        return status;

    scb_held_kem *held = malloc(sizeof *held);
    if (!held)
        return SCABBARD_ERR_MEMORY;
    scb_hold(held, &opened.kem);
    *kem = &held->kem;
    return SCABBARD_OK;
}

const char *scabbard_kem_refusal(char *text, const char *scheme,
                                 const scabbard_kem_options *options)
{
    if (!text)
        return NULL;
    scb_text why = scb_text_in(text, SCABBARD_REFUSAL_BYTES);
    scb_held_kem held;
    const scabbard_status status = set_up(&held, scheme, options);
    if (status == SCABBARD_ERR_SCHEME) {
        const char *rule = scb_scheme_parse(&held.room, scheme).broken_rule;
        scb_text_add(&why, rule ? rule : "");
    } else if (status == SCABBARD_ERR_OFFLOAD_UNSUITED) {
        scb_tell_sampler_limit(&why, &held.kem.scheme->products);
    } else if (status == SCABBARD_ERR_ENGINE_ABSENT || status == SCABBARD_ERR_ENGINE_UNSUITED) {
        scb_tell_engine_limits(&why, scb_accelerator_core(options->accelerator),
                               &held.kem.scheme->products,
                               options->engine ? scb_engine_find(options->engine) : SCB_ANY_ENGINE);
    }
    return text;
}

void scabbard_kem_close(scabbard_kem *kem)
{
    free(kem);
}

const scabbard_scheme *scabbard_kem_scheme(const scabbard_kem *kem)
{
    return kem ? &kem->scheme->described : NULL;
}

const char *scabbard_kem_engine(const scabbard_kem *kem)
{
    return kem && kem->route.service ? scb_engine_name(kem->route.service->engine) : NULL;
}

scabbard_offload scabbard_kem_offload(const scabbard_kem *kem)
{
    return kem && kem->backend == &scb_full_backend ? SCABBARD_OFFLOAD_FULL
                                                    : SCABBARD_OFFLOAD_MULTIPLY;
}
