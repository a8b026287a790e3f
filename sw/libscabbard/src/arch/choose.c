/* The one place that chooses among the sets of kernels. */
#include "kernels.h"

#include "platform/platform.h"

#include <string.h>

void scb_portable_copy(void *restrict to, const void *restrict from, size_t len)
{
    memcpy(to, from, len);
}

void scb_portable_wipe(void *memory, size_t len)
{
    scabbard_wipe(memory, len);
}

const scb_kernels scb_portable_kernels = {"portable",
                                          SCB_FOR_EACH_KERNEL(SCB_KERNEL_ENTRY, scb_portable)};

const scb_kernels *scb_cpu(void)
{
#ifdef SCB_VECTOR_KERNELS
    if (scb_cpu_has_vectors())
        return &scb_vector_kernels;
#endif
#ifdef SCB_CORTEX_M4
    return &scb_m4_kernels;
#else
    return &scb_portable_kernels;
#endif
}
