#include "vector.h"

#include <string.h>

#define STORES 16

void scb_vector_copy(uint16_t *restrict to, const uint16_t *restrict from, size_t count)
{
#ifdef __ARM_NEON
    /* The cost of memcpy() varies more than twofold with where the heap put its operands. */
    for (const uint16_t *end = from + count; from != end;)
        __asm__ volatile(".rept 2\n"
                         "vldmia %1!, {d0-d7}\n"
                         "vstmia %0!, {d0-d7}\n"
                         ".endr"
                         : "+r"(to), "+r"(from)
                         :
                         : "q0", "q1", "q2", "q3", "memory");
#else
    memcpy(to, from, count * sizeof *to);
#endif
}

void scb_vector_wipe(void *memory, size_t len)
{
    uint16_t *next = memory;
    vec zero = {0};
    __asm__("" : VECTOR_REGISTER(zero)); /* or the loop becomes a call of memset, which is slower */
    for (; len >= STORES * VECTOR_BYTES; len -= STORES * VECTOR_BYTES) {
        UNROLLED
        for (size_t i = 0; i < STORES; i++, next = (uint16_t *)vec_step(next, LANES))
            vec_store(next, zero);
    }
    for (; len >= VECTOR_BYTES; len -= VECTOR_BYTES, next += LANES)
        vec_store(next, zero);
    if (len > 0)
        scabbard_wipe(next, len);
    vec_clear_registers();
}

const scb_kernels scb_vector_kernels = {VECTOR_NAME,
                                        SCB_FOR_EACH_KERNEL(SCB_KERNEL_ENTRY, scb_vector)};
