#include "arch/kernels.h"

#define BURST_BYTES 128

void scb_m4_wipe(void *memory, size_t len)
{
    uint8_t *next = memory;
    for (; (uintptr_t)next % sizeof(uint32_t) != 0 && len > 0; len--)
        *(volatile uint8_t *)next++ = 0;
    for (const uint8_t *end = next + (len - len % BURST_BYTES); next != end;) {
        /* stm takes its registers in ascending order, so they are named. */
        register uint32_t a __asm__("r2") = 0;
        register uint32_t b __asm__("r3") = 0;
        register uint32_t c __asm__("r4") = 0;
        register uint32_t d __asm__("r12") = 0;
        __asm__ volatile(".rept %c5\n"
                         "stm %0!, {%1, %2, %3, %4}\n"
                         ".endr"
                         : "+&r"(next)
                         : "r"(a), "r"(b), "r"(c), "r"(d), "i"(BURST_BYTES / 16)
                         : "memory");
    }
    scabbard_wipe(next, len % BURST_BYTES);
}

/* The portable kernels that are named here work on whole words, and gain nothing from the DSP. */
const scb_kernels scb_m4_kernels = {
    .name = "cortex-m4",
    .keccak_permute = scb_m4_keccak_permute,
    .keccak_add = scb_m4_keccak_add,
    .pack = scb_portable_pack,
    .unpack = scb_portable_unpack,
    .unpack_signed = scb_portable_unpack_signed,
    .sample = scb_portable_sample,
    .out_of_range = scb_m4_out_of_range,
    .round = scb_m4_round,
    .round_difference = scb_m4_round_difference,
    .majority = scb_portable_majority,
    .sum_words = scb_portable_sum_words,
    .copy = scb_portable_copy,
    .wipe = scb_m4_wipe,
};
