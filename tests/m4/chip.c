/* Stands in for the chip and the peer that the example of docs/cortex-m4.md calls on. */
#include "board.h"

#include <scabbard/nist.h>

#include <stdbool.h>
#include <string.h>

int agree_on_key(uint8_t *key);

static uint8_t peers_key[SCABBARD_SABLE_CRYPTO_BYTES];

bool trng_read_byte(uint8_t *byte)
{
    *byte = (uint8_t)rand(); /* NOLINT(cert-msc30-c,cert-msc50-cpp): a test keeps no secret */
    return true;
}

void ask_peer(uint8_t *ct, const uint8_t *pk)
{
    CHECK(scabbard_sable_crypto_kem_enc(ct, peers_key, pk) == 0);
}

int main(void)
{
    uint8_t key[sizeof peers_key];
    CHECK(agree_on_key(key) == 0);
    CHECK(memcmp(key, peers_key, sizeof key) == 0);
    puts("agreed");
    return 0;
}
