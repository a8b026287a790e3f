#include "arch/kernels.h"

void scb_portable_round(uint16_t *values, size_t count, uint16_t offset, unsigned down)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (uint16_t)((uint16_t)(values[i] + offset) >> down);
}

void scb_portable_round_difference(uint16_t *restrict values, const uint16_t *restrict subtrahend,
                                   size_t count, unsigned up, uint16_t offset, unsigned down)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (uint16_t)((uint16_t)(values[i] + offset - (subtrahend[i] << up)) >> down);
}

void scb_portable_majority(uint16_t *values, size_t count)
{
    const uint16_t *second = values + count;
    const uint16_t *third = second + count;
    for (size_t i = 0; i < count; i += 2) {
        const uint32_t b = scb_load32(second + i);
        const uint32_t c = scb_load32(third + i);
        scb_store32(values + i, (scb_load32(values + i) & (b | c)) | (b & c));
    }
}
