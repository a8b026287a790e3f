#include "multiplier.h"

#include "arch/kernels.h"
#include "cortex-m4/ntt.h"

static const scabbard_shape single = {.rows = 1, .columns = 1};

const scb_multiplier *scb_fastest_multiplier(void)
{
#ifdef SCB_VECTOR_KERNELS
    if (scb_cpu() == &scb_vector_kernels)
        return &scb_vector_multiplier;
#endif
#if SCB_NTT_SERVES_THE_BUILD
    return &scb_ntt_multiplier;
#elif defined(SCB_CORTEX_M4)
    return &scb_m4_multiplier;
#else
    return &scb_portable_multiplier;
#endif
}

const scb_plan *scb_plan_for(const scb_multiplier *multiplier, scb_ring ring)
{
    for (size_t i = 0; i < multiplier->named_count; i++)
        if (scb_ring_covers(multiplier->named_plans[i].ring, ring))
            return &multiplier->named_plans[i].plan;
    const scb_plan *plan = multiplier->general_plans;
    while (!scb_plan_fits(plan, ring))
        plan++;
    return plan;
}

void scb_matvec_choose(scb_matvec *matvec, scb_ring ring, unsigned columns, unsigned secret_bound)
{
    matvec->ring = ring;
#ifdef SCB_CORTEX_M4
    matvec->multiplier = &scb_ntt_multiplier;
    matvec->plan = scb_ntt_plan_for(ring, columns, secret_bound);
    if (matvec->plan || SCB_NTT_SERVES_THE_BUILD)
        return;
#else
    (void)columns, (void)secret_bound;
#endif
    matvec->multiplier = scb_fastest_multiplier();
    matvec->plan = scb_plan_for(matvec->multiplier, ring);
}

size_t scb_product_bytes(scb_ring ring)
{
    return scb_plan_bytes(scb_plan_for(scb_fastest_multiplier(), ring), single);
}

void scb_multiply(scb_ring ring, uint16_t *result, const uint16_t *a, const uint16_t *b,
                  void *memory)
{
    scb_matvec matvec;
    scb_matvec_choose(&matvec, ring, 1, 0);
    scb_matvec_start(&matvec, single, memory);
    scb_matvec_set_secret(&matvec, 0, b);
    scb_matvec_add(&matvec, 0, 0, a);
    scb_matvec_finish(&matvec, 0, result);
}
