#include "board.h"

#include <scabbard/firmware.h>

#include <unistd.h>

#define CPACR 0xE000ED88
#define FPU_FULL_ACCESS (0xFU << 20)

#define PAINT 0xC5A3E1B7
#define PAINTED_WORDS (32 * 1024)

extern char board_stack_top[];
void _start(void);

static void reset(void)
{
    *(volatile uint32_t *)CPACR = FPU_FULL_ACCESS;
    _start();
}

static void fault(void)
{
    static const char message[] = "the CPU took a fault\n";
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(1);
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void), (*non_maskable)(void), (*hard_fault)(void);
} vectors = {board_stack_top, reset, fault, fault};

__attribute__((naked, used)) void board_mark(void)
{
    __asm__ volatile("bx lr");
}

/* The board has no source of random bytes. */
__attribute__((weak)) int scabbard_firmware_random(uint8_t *out, size_t len)
{
    (void)out, (void)len;
    return -1;
}

/* Starts from zeroed registers, since the callee saves them on the stack that is then compared. */
__attribute__((always_inline)) static inline int marked_call(int (*call)(void))
{
    register uintptr_t r0 __asm__("r0") = (uintptr_t)call;
    __asm__ volatile(".irp r, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12\n"
                     "mov \\r, #0\n"
                     ".endr\n"
                     "bl board_mark\n"
                     "blx r0\n"
                     "bl board_mark"
                     : "+r"(r0)
                     :
                     : "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12",
                       "lr", "cc", "memory");
    return (int)r0;
}

/* From the painting to the copying, nothing but `call` may use the stack. */
void board_measure(int (*call)(void), FILE *out)
{
    static uint32_t left[PAINTED_WORDS];
    volatile uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    volatile uint32_t *const painted = top - PAINTED_WORDS;
    for (size_t i = 0; i < PAINTED_WORDS; i++)
        painted[i] = PAINT;

    const int status = marked_call(call);

    size_t untouched = 0;
    while (untouched < PAINTED_WORDS && painted[untouched] == PAINT)
        untouched++;
    for (size_t i = untouched; i < PAINTED_WORDS; i++)
        left[i] = painted[i];

    CHECK(status == 0);
    CHECK(untouched > 0);
    const uint32_t len = (PAINTED_WORDS - untouched) * sizeof *left;
    fwrite(&len, sizeof len, 1, out);
    fwrite(left + untouched, 1, len, out);
}
