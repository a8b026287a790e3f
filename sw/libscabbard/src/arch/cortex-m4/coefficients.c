/* Two coefficients to a register, with the DSP instructions. */
#include "arch/inline.h"
#include "arch/kernels.h"

#include <arm_acle.h>

#define STEP 8 /* coefficients in one turn of a loop */

SCB_INLINE uint32_t both(uint32_t value)
{
    return (value & 0xFFFF) * 0x10001;
}

uint32_t scb_m4_out_of_range(const int16_t *secret, size_t count, unsigned bound)
{
    uint32_t excess = 0;
    for (const int16_t *end = secret + count; secret != end; secret += STEP) {
        UNROLLED
        for (size_t i = 0; i < STEP; i += 2)
            excess |= __uqsub16(__uadd16(scb_load32(secret + i), both(bound)), both(2 * bound));
    }
    return excess;
}

void scb_m4_round(uint16_t *values, size_t count, uint16_t offset, unsigned down)
{
    const uint32_t kept = both(0xFFFFU >> down);
    for (const uint16_t *end = values + count; values != end; values += STEP) {
        UNROLLED
        for (size_t i = 0; i < STEP; i += 2)
            scb_store32(values + i, __uadd16(scb_load32(values + i), both(offset)) >> down & kept);
    }
}

void scb_m4_round_difference(uint16_t *restrict values, const uint16_t *restrict subtrahend,
                             size_t count, unsigned up, uint16_t offset, unsigned down)
{
    const uint32_t raised = both(0xFFFFU << up);
    const uint32_t kept = both(0xFFFFU >> down);
    for (const uint16_t *end = values + count; values != end; values += STEP, subtrahend += STEP) {
        UNROLLED
        for (size_t i = 0; i < STEP; i += 2) {
            const uint32_t sum = __uadd16(scb_load32(values + i), both(offset));
            const uint32_t difference = __usub16(sum, scb_load32(subtrahend + i) << up & raised);
            scb_store32(values + i, difference >> down & kept);
        }
    }
}
