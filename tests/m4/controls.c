/* controls OUTPUT
 *
 * Calls whose cost or leak is known, each with the secrets 0 and 1. The output has what
 * board_measure() writes. */
#include "board.h"

static volatile unsigned secret;
static volatile uint8_t table[2];

/* 2,006 instructions, and 400 bytes of stack. */
__attribute__((naked)) static int known_cost(void)
{
    __asm__ volatile("sub sp, #400\n"
                     "mov r0, #1000\n"
                     "str r0, [sp]\n"
                     "1: subs r0, #1\n"
                     "bne 1b\n"
                     "add sp, #400\n"
                     "nop\n"
                     "bx lr");
}

static int leak_by_branch(void)
{
    __asm__ volatile("cbz %0, 1f\n"
                     "nop\n"
                     "1:"
                     :
                     : "l"(secret));
    return 0;
}

static int leak_by_address(void)
{
    return table[secret];
}

static int leak_on_stack(void)
{
    volatile unsigned copy = secret;
    return (int)(copy - secret);
}

int main(int argc, char **argv)
{
    static int (*const calls[])(void) = {known_cost, leak_by_branch, leak_by_address,
                                         leak_on_stack};
    CHECK(argc == 2);
    FILE *out = fopen(argv[1], "wb");
    CHECK(out);
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        for (secret = 0; secret < 2; secret++)
            board_measure(calls[i], out);
    return fclose(out);
}
