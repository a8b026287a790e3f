#include "stack.h"

#include "kernels.h"

/* Each depth is more than any work takes, since no frame holds an array whose size depends on the
 * scheme. The stack tests check that for each compiler. */
#if defined(SCB_CORTEX_M4) && defined(__OPTIMIZE__) && !defined(__clang__)

#define SPILL_BYTES 2048
/* GCC 12 goes up to 750 bytes deep, at -Og, and an interrupt there saves registers up to 108 lower.
 */
#define SHALLOW_SPILL_BYTES 896

/* Pushing zeros starts just where the work's frames did, and takes no frame of its own. It also
 * clears the registers that a call need not restore. The depth is a multiple of 32. */
__attribute__((noinline)) static scabbard_status call_and_wipe(scb_work *volatile work,
                                                               void *context, size_t depth)
{
    const scabbard_status status = work(context);
    __asm__ volatile("movs r0, #0\n"
                     "movs r1, #0\n"
                     "movs r2, #0\n"
                     "movs r3, #0\n"
                     "mov r12, %0\n"
                     "1: push {r0-r3}\n"
                     "push {r0-r3}\n"
                     "subs r12, #32\n"
                     "bne 1b\n"
                     "add sp, %0"
                     :
                     : "r"(depth)
                     : "r0", "r1", "r2", "r3", "r12", "cc", "memory");
    return status;
}

scabbard_status scb_call_and_wipe_stack(scb_work *work, void *context)
{
    return call_and_wipe(work, context, SPILL_BYTES);
}

scabbard_status scb_call_and_wipe_shallow_stack(scb_work *work, void *context)
{
    return call_and_wipe(work, context, SHALLOW_SPILL_BYTES);
}

#else

#define SPILL_BYTES 6144

/* More than the top of a frame holds besides its arrays: saved registers, a canary and padding. */
#define FRAME_TOP_BYTES 128

__attribute__((noinline)) static void wipe_stack(void)
{
    uint16_t area[SPILL_BYTES / sizeof(uint16_t)];
    scb_cpu()->wipe(area, sizeof area);
}

/* wipe_stack() cannot reach the top of its own frame, so the work starts below that. The pointer
 * is volatile so that the work is not inlined above the gap. */
__attribute__((noinline)) static scabbard_status call_below_gap(scb_work *volatile work,
                                                                void *context)
{
    uint8_t gap[FRAME_TOP_BYTES];
    const scabbard_status status = work(context);
    __asm__ volatile("" : "=m"(gap));
    return status;
}

/* Zeroes the integer registers that a call need not restore. A later function may push one of them
 * only to align its stack, and would so leave a secret above the part that is wiped. */
static void clear_registers(void)
{
#if defined(__x86_64__)
    __asm__ volatile(".irp r, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d\n"
                     "xor %%\\r, %%\\r\n"
                     ".endr"
                     :
                     :
                     : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "cc");
#elif defined(__arm__)
    __asm__ volatile("movs r0, #0\n"
                     ".irp r, r1, r2, r3, r12\n"
                     "mov \\r, r0\n"
                     ".endr"
                     :
                     :
                     : "r0", "r1", "r2", "r3", "r12", "cc");
#endif
}

scabbard_status scb_call_and_wipe_stack(scb_work *work, void *context)
{
    const scabbard_status status = call_below_gap(work, context);
    clear_registers();
    wipe_stack();
    return status;
}

/* Frames differ too much among these CPUs and compilers for a closer bound. */
scabbard_status scb_call_and_wipe_shallow_stack(scb_work *work, void *context)
{
    return scb_call_and_wipe_stack(work, context);
}

#endif
