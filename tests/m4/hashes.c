/* hashes INPUT OUTPUT
 *
 * For each beginning of the input, from the empty one up: its SHA3-256, its SHA3-512, and
 * STREAM_BYTES of its SHAKE128. Fails unless every alignment, and every size of the pieces in which
 * the stream is read, gives the same. */
#include "board.h"
#include "hash/sha3.h"

#include <string.h>

#define MAX_LEN 512
#define STREAM_BYTES 400
#define ALIGNMENTS 4
#define GUARD 0xA5

typedef struct results {
    uint8_t sha3_256[32];
    uint8_t sha3_512[64];
    uint8_t stream[STREAM_BYTES];
    uint8_t guard;
} results;

static void hash(results *out, const uint8_t *message, size_t len, size_t piece)
{
    memset(out, GUARD, sizeof *out);
    scb_shake128 shake;
    scb_shake128_start(&shake, message, len);
    for (size_t at = 0; at < STREAM_BYTES; at += piece) {
        const size_t end = scb_min(at + piece, STREAM_BYTES);
        scb_shake128_read(&shake, out->stream + at, end - at);
        CHECK(((uint8_t *)out)[offsetof(results, stream) + end] == GUARD);
    }
    /* Backwards, so that a digest that is too long spoils its neighbour. */
    scb_sha3_512(out->sha3_512, message, len);
    scb_sha3_256(out->sha3_256, message, len);
}

int main(int argc, char **argv)
{
    static uint8_t message[MAX_LEN];
    static uint8_t moved[MAX_LEN + ALIGNMENTS];
    static uint8_t others[sizeof(results) + ALIGNMENTS];
    CHECK(argc == 3);
    FILE *in = fopen(argv[1], "rb");
    FILE *out = fopen(argv[2], "wb");
    CHECK(in && out);
    const size_t whole = fread(message, 1, sizeof message, in);

    for (size_t len = 0; len <= whole; len++) {
        results first;
        hash(&first, message, len, STREAM_BYTES);
        fwrite(&first, 1, offsetof(results, guard), out);
        for (size_t offset = 0; offset < ALIGNMENTS; offset++) {
            hash((results *)(others + offset), memcpy(moved + offset, message, len), len, len + 1);
            CHECK(memcmp(others + offset, &first, sizeof first) == 0);
        }
    }
    return fclose(out);
}
