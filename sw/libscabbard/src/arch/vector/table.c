#include "vector.h"

#include <string.h>

#define STORES 16

void scb_vector_copy(void *restrict to, const void *restrict from, size_t len)
{
#ifdef __ARM_NEON
    /* The cost of memcpy() varies more than twofold with where the heap put its operands. */
    for (; len >= SCB_COPY_STEP; len -= SCB_COPY_STEP)
        __asm__ volatile(".rept %c2\n"
                         "vld1.8 {d0-d3}, [%1]!\n"
                         "vst1.8 {d0-d3}, [%0]!\n"
                         ".endr"
                         : "+r"(to), "+r"(from)
                         : "i"(SCB_COPY_STEP / 32)
                         : "q0", "q1", "memory");
#endif
    if (len > 0)
        memcpy(to, from, len);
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
