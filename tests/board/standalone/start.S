/* Leaves the CPU as a BSP's boot code does, then starts newlib, which reaches the host through
 * semihosting: NEON is on, and the MMU maps DDR as memory and the rest as devices. */
#define SECTION_BYTES 0x100000
#define DDR_END 0x20000000
#define MEMORY_SECTION 0xC0E
#define DEVICE_SECTION 0xC06

    .arm
    .global boot
    .type boot, %function
boot:
    mov r0, #0xF00000
    mcr p15, 0, r0, c1, c0, 2 @ CPACR: full access to the FPU
    isb
    mov r0, #0x40000000
    vmsr fpexc, r0

    ldr r0, =sections
    mcr p15, 0, r0, c2, c0, 0 @ TTBR0
    mov r1, #0
1:  cmp r1, #DDR_END
    movwlo r2, #MEMORY_SECTION
    movwhs r2, #DEVICE_SECTION
    orr r2, r2, r1
    str r2, [r0], #4
    adds r1, r1, #SECTION_BYTES
    bne 1b
    mov r0, #1
    mcr p15, 0, r0, c3, c0, 0 @ DACR: domain 0 follows the table
    dsb
    mrc p15, 0, r0, c1, c0, 0
    orr r0, r0, #1
    mcr p15, 0, r0, c1, c0, 0 @ SCTLR: the MMU on
    isb
    ldr pc, =_start

    .data @ not .bss, which newlib clears
    .balign 16384
sections:
    .space 16384
