/* failing_random OUTPUT
 *
 * The random source writes its bytes and then reports a failure. Each scheme's key generation and
 * encapsulation runs twice, with other bytes, and the output has what board_measure() writes. */
#include "board.h"
#include "calls.h"

#include <scabbard/firmware.h>

#include <string.h>

/* Not in locals: a callee would save those on the stack, and the two runs would differ. */
static volatile uint8_t drawn;
static const scheme_calls *volatile calls;

static uint8_t pk[BUFFER_BYTES], first[BUFFER_BYTES], second[BUFFER_BYTES];

int scabbard_firmware_random(uint8_t *out, size_t len)
{
    memset(out, ++drawn, len);
    return 1;
}

static int keygen(void)
{
    return calls->keygen(first, second) != SCABBARD_ERR_RANDOM;
}

static int encaps(void)
{
    return calls->encaps(first, second, pk) != SCABBARD_ERR_RANDOM;
}

__attribute__((noinline)) static void fail(int (*call)(void), size_t first_len, size_t second_len,
                                           FILE *out)
{
    static const uint8_t zeros[BUFFER_BYTES];
    memset(first, 0xFF, sizeof first);
    memset(second, 0xFF, sizeof second);
    board_measure(call, out);
    CHECK(memcmp(first, zeros, first_len) == 0 && first[first_len] == 0xFF);
    CHECK(memcmp(second, zeros, second_len) == 0 && second[second_len] == 0xFF);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    FILE *out = fopen(argv[1], "wb");
    CHECK(out);
    for (calls = all_calls; calls != all_calls + sizeof all_calls / sizeof *all_calls; calls++) {
        const scabbard_scheme *scheme = scabbard_scheme_find(calls->name);
        fail(keygen, scheme->public_key_bytes, scheme->secret_key_bytes, out);
        fail(keygen, scheme->public_key_bytes, scheme->secret_key_bytes, out);
        fail(encaps, scheme->ciphertext_bytes, SCABBARD_SHARED_SECRET_BYTES, out);
        fail(encaps, scheme->ciphertext_bytes, SCABBARD_SHARED_SECRET_BYTES, out);
    }
    return fclose(out);
}
