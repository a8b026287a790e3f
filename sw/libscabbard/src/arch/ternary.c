#include "ternary.h"

const scb_ternary_kernels *scb_ternary_kernels_like(const scb_kernels *kernels)
{
    static const scb_ternary_kernels portable = {
        SCB_FOR_EACH_TERNARY_KERNEL(SCB_KERNEL_ENTRY, scb_portable)};
#ifdef SCB_VECTOR_KERNELS
    static const scb_ternary_kernels vector = {
        SCB_FOR_EACH_TERNARY_KERNEL(SCB_KERNEL_ENTRY, scb_vector)};
    if (kernels == &scb_vector_kernels)
        return &vector;
#else
    (void)kernels;
#endif
    return &portable;
}
