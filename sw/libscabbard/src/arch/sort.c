#include "sort.h"

#include "kernels.h"

void scb_sort(int32_t *words, size_t count)
{
    scb_portable_sort(words, count);
}
