/* operations SCHEME INPUT OUTPUT OFFSET
 *
 * Makes a key exchange through the NIST-style calls for each case of the input, and then
 * decapsulates a forged ciphertext. A case is the coins of key generation, those of encapsulation,
 * and the bits to flip in the ciphertext. For each of the four calls, the output has what
 * board_measure() writes, and then the call's results. Every buffer starts OFFSET bytes past a
 * word's boundary. */
#include "board.h"
#include "calls.h"

#include <scabbard/firmware.h>

#include <string.h>

static const scheme_calls *calls = all_calls;

static uint8_t *pk, *sk, *ct, *ss;
_Alignas(4) static uint8_t coins[BUFFER_BYTES];

/* A call draws all its coins at once. */
int scabbard_firmware_random(uint8_t *out, size_t len)
{
    memcpy(out, coins, len);
    return 0;
}

static int keygen(void)
{
    return calls->keygen(pk, sk);
}

static int encaps(void)
{
    return calls->encaps(ct, ss, pk);
}

static int decaps(void)
{
    return calls->decaps(ss, ct, sk);
}

static void write_and_forget_secret(FILE *out)
{
    fwrite(ss, 1, SCABBARD_SHARED_SECRET_BYTES, out);
    memset(ss, 0, SCABBARD_SHARED_SECRET_BYTES);
}

int main(int argc, char **argv)
{
    CHECK(argc == 5);
    const scabbard_scheme *scheme = scabbard_scheme_find(argv[1]);
    FILE *in = fopen(argv[2], "rb");
    FILE *out = fopen(argv[3], "wb");
    CHECK(scheme && in && out);
    while (strcmp(calls->name, scheme->name) != 0)
        calls++;

    _Alignas(4) static uint8_t buffers[4][BUFFER_BYTES];
    const size_t offset = strtoul(argv[4], NULL, 10);
    pk = buffers[0] + offset;
    sk = buffers[1] + offset;
    ct = buffers[2] + offset;
    ss = buffers[3] + offset;

    while (fread(coins, scheme->keygen_coins_bytes, 1, in) == 1) {
        board_measure(keygen, out);
        fwrite(pk, 1, scheme->public_key_bytes, out);
        fwrite(sk, 1, scheme->secret_key_bytes, out);

        CHECK(fread(coins, scheme->encaps_coins_bytes, 1, in) == 1);
        board_measure(encaps, out);
        fwrite(ct, 1, scheme->ciphertext_bytes, out);
        write_and_forget_secret(out);

        board_measure(decaps, out);
        write_and_forget_secret(out);

        for (size_t i = 0; i < scheme->ciphertext_bytes; i++)
            ct[i] ^= (uint8_t)fgetc(in);
        board_measure(decaps, out);
        write_and_forget_secret(out);
    }
    return fclose(out);
}
