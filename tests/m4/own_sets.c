/* own_sets NAME...
 *
 * Without the heap, makes an exchange with each set from coins of zeros, and prints a line with
 * the secret of each side. For a set that is refused, the line has the reason. */
#include "board.h"

#include <scabbard/scabbard.h>

enum { MOST_BYTES = 1 << 16 };

static void print_hex(const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++)
        printf("%02x", bytes[i]);
}

static void exchange(const scabbard_kem *kem)
{
    static const uint8_t coins[SCABBARD_KEYGEN_COINS_BYTES];
    static uint8_t pk[MOST_BYTES], sk[MOST_BYTES], ct[MOST_BYTES];
    const size_t pk_len = scabbard_kem_scheme(kem)->public_key_bytes;
    const size_t sk_len = scabbard_kem_scheme(kem)->secret_key_bytes;
    const size_t ct_len = scabbard_kem_scheme(kem)->ciphertext_bytes;
    uint8_t ss[SCABBARD_SHARED_SECRET_BYTES];

    CHECK(!scabbard_keygen_seeded(kem, pk, pk_len, sk, sk_len, coins, sizeof coins));
    CHECK(!scabbard_encaps_seeded(kem, ct, ct_len, ss, sizeof ss, pk, pk_len, coins,
                                  SCABBARD_ENCAPS_COINS_BYTES));
    print_hex(ss, sizeof ss);
    CHECK(!scabbard_decaps(kem, ss, sizeof ss, ct, ct_len, sk, sk_len));
    print_hex(ss, sizeof ss);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        scabbard_kem_storage storage;
        scabbard_kem *kem;
        char why[SCABBARD_REFUSAL_BYTES];
        if (scabbard_kem_init(&kem, &storage, argv[i], NULL) == SCABBARD_OK)
            exchange(kem);
        else
            fputs(scabbard_kem_refusal(why, argv[i], NULL), stdout);
        putchar('\n');
    }
    return 0;
}
