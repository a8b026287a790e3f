/* interrupts SCHEME...
 *
 * Makes each scheme's key exchange twice, the second time under a stream of interrupts, each of
 * which overwrites what lies below the stack pointer. Prints how many there were. */
#include "board.h"
#include "calls.h"

#include <scabbard/firmware.h>

#include <string.h>

#define VECTOR_TABLE (*(const void *volatile *)0xE000ED08)
#define SYSTICK_CONTROL (*(volatile uint32_t *)0xE000E010)
#define SYSTICK_RELOAD (*(volatile uint32_t *)0xE000E014)
#define SYSTICK_INTERRUPTING 7
#define SYSTICK_VECTOR 15

typedef struct results {
    uint8_t pk[BUFFER_BYTES], sk[BUFFER_BYTES], ct[BUFFER_BYTES];
    uint8_t sent[SCABBARD_SHARED_SECRET_BYTES], received[SCABBARD_SHARED_SECRET_BYTES];
} results;

static volatile unsigned ticks;

static void tick(void)
{
    ticks++;
}

int scabbard_firmware_random(uint8_t *out, size_t len)
{
    for (size_t i = 0; i < len; i++)
        out[i] = (uint8_t)(i * i >> 3);
    return 0;
}

static void exchange(const scheme_calls *calls, results *to)
{
    CHECK(calls->keygen(to->pk, to->sk) == 0);
    CHECK(calls->encaps(to->ct, to->sent, to->pk) == 0);
    CHECK(calls->decaps(to->received, to->ct, to->sk) == 0);
}

int main(int argc, char **argv)
{
    /* The board's own table, which ends before SysTick's entry, has the handlers of faults. */
    _Alignas(256) static void (*vectors[SYSTICK_VECTOR + 1])(void);
    memcpy(vectors, VECTOR_TABLE, sizeof vectors);
    vectors[SYSTICK_VECTOR] = tick;
    __asm__ volatile("dsb" : : "r"(vectors) : "memory");
    VECTOR_TABLE = vectors;
    SYSTICK_RELOAD = 12;

    for (int i = 1; i < argc; i++) {
        static results quiet, interrupted;
        const scheme_calls *calls = all_calls;
        CHECK(scabbard_scheme_find(argv[i]));
        while (strcmp(calls->name, argv[i]) != 0)
            calls++;

        exchange(calls, &quiet);
        ticks = 0;
        SYSTICK_CONTROL = SYSTICK_INTERRUPTING;
        exchange(calls, &interrupted);
        SYSTICK_CONTROL = 0;
        CHECK(memcmp(&quiet, &interrupted, sizeof quiet) == 0);
        printf("%u\n", ticks);
    }
    return 0;
}
