/* Sable with a core beside the CPU. Makes an exchange whose products the core does, and then
 * expects full offload to be refused. */
#include "../sw/libscabbard/programs/soft_core.h"
#include "board.h"

#include <scabbard/nist.h>

#include <string.h>

int main(void)
{
    static soft_core core;
    static const uint8_t coins[SCABBARD_SABLE_CRYPTO_KEYPAIRCOINBYTES];
    static uint8_t pk[SCABBARD_SABLE_CRYPTO_PUBLICKEYBYTES];
    static uint8_t sk[SCABBARD_SABLE_CRYPTO_SECRETKEYBYTES];
    static uint8_t ct[SCABBARD_SABLE_CRYPTO_CIPHERTEXTBYTES];
    uint8_t sent[SCABBARD_SABLE_CRYPTO_BYTES], received[sizeof sent];
    soft_core_open(&core);
    scabbard_kem_options options = {.size = sizeof options, .accelerator = core.accelerator};
    scabbard_kem *kem;

    CHECK(scabbard_kem_open(&kem, "sable", &options) == SCABBARD_OK && scabbard_kem_engine(kem));
    CHECK(!scabbard_keygen_seeded(kem, pk, sizeof pk, sk, sizeof sk, coins, sizeof coins));
    CHECK(!scabbard_sable_crypto_kem_enc_derand(ct, sent, pk, coins));
    CHECK(!scabbard_decaps(kem, received, sizeof received, ct, sizeof ct, sk, sizeof sk));
    CHECK(memcmp(sent, received, sizeof sent) == 0);
    scabbard_kem_close(kem);

    options.offload = SCABBARD_OFFLOAD_FULL;
    CHECK(scabbard_kem_open(&kem, "sable", &options) == SCABBARD_ERR_OFFLOAD_UNSUITED);
    return 0;
}
