/* A program with no C library and no operating system, for a Cortex-M4. It makes a key exchange
 * with the scheme that the compiler is given as `name` and `NAME`, from a "random" source that
 * counts, and writes the keys, the ciphertext and both secrets. Only that last part and the exit
 * use the emulator's system calls. */
#include <scabbard/firmware.h>
#include <scabbard/nist.h>

#include <string.h>

#ifndef NAME
#define name sable
#define NAME SABLE
#endif

#define PASTE(a, b, c, d) a##b##c##d
#define JOIN(a, b, c, d) PASTE(a, b, c, d)
#define SIZE(of) JOIN(SCABBARD_, NAME, _CRYPTO_, of)
#define CALL(to) JOIN(scabbard_, name, _crypto_kem_, to)

enum { SYSTEM_EXIT = 1, SYSTEM_WRITE = 4 };

static struct {
    uint8_t pk[SIZE(PUBLICKEYBYTES)];
    uint8_t sk[SIZE(SECRETKEYBYTES)];
    uint8_t ct[SIZE(CIPHERTEXTBYTES)];
    uint8_t sent[SIZE(BYTES)];
    uint8_t received[SIZE(BYTES)];
} results;

static int source_status;

int scabbard_firmware_random(uint8_t *out, size_t len)
{
    static uint8_t next;
    for (size_t i = 0; i < len; i++)
        out[i] = next++;
    return source_status;
}

void *memcpy(void *restrict to, const void *restrict from, size_t len)
{
    for (size_t i = 0; i < len; i++)
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    return to;
}

void *memset(void *to, int byte, size_t len)
{
    for (size_t i = 0; i < len; i++)
        ((volatile uint8_t *)to)[i] = (uint8_t)byte;
    return to;
}

/* ARM's calling convention and Linux's agree on the first three registers. */
void system_call(int first, const void *second, size_t third, int number);
__asm__(".text\n.thumb_func\nsystem_call: push {r7, lr}\nmov r7, r3\nsvc 0\npop {r7, pc}");

void _start(void)
{
    int failed = CALL(keypair)(results.pk, results.sk) ||
                 CALL(enc)(results.ct, results.sent, results.pk) ||
                 CALL(dec)(results.received, results.ct, results.sk);
    system_call(1, &results, sizeof results, SYSTEM_WRITE);

    source_status = 1;
    failed |= CALL(keypair)(results.pk, results.sk) != SCABBARD_ERR_RANDOM;
    system_call(failed, NULL, 0, SYSTEM_EXIT);
}
