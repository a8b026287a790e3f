#include "sort.h"

#include "kernels.h"

void scb_sort(int32_t *words, size_t count)
{
#ifdef SCB_VECTOR_KERNELS
    if (scb_cpu() == &scb_vector_kernels) {
        scb_vector_sort(words, count);
        return;
    }
#endif
    scb_portable_sort(words, count);
}
