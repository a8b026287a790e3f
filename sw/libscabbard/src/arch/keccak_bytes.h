/* Keccak's state as the 200 bytes of FIPS 202, whatever form scb_cpu()'s kernels keep it in. */
#ifndef SCB_ARCH_KECCAK_BYTES_H
#define SCB_ARCH_KECCAK_BYTES_H

#include "kernels.h"

#ifdef SCB_CORTEX_M4
void scb_keccak_add_byte(uint64_t *lanes, size_t at, uint8_t byte);
void scb_keccak_read(uint8_t *restrict out, const uint64_t *restrict lanes, size_t at, size_t len);
#else
static inline void scb_keccak_add_byte(uint64_t *lanes, size_t at, uint8_t byte)
{
    ((uint8_t *)lanes)[at] ^= byte;
}

static inline void scb_keccak_read(uint8_t *out, const uint64_t *lanes, size_t at, size_t len)
{
    memcpy(out, (const uint8_t *)lanes + at, len);
}
#endif

#endif
