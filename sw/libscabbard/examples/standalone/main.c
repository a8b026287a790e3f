/* A self-test for a Zynq without Linux: key exchanges through the core, against known answers.
 * Its coins are public, so its keys protect nothing. docs/standalone.md says how to build it. */
#include "zynq.h"

#include <stdbool.h>

#include "xil_printf.h"

#define ATTEMPTS 3

/* Enough for each scheme below. */
#define MAX_KEY_BYTES 2304
#define MAX_COINS_BYTES 2560

typedef struct known_answer {
    const char *scheme;
    scabbard_offload offload;
    uint32_t fingerprint; /* of the public key, secret key, ciphertext and both secrets */
} known_answer;

static const known_answer answers[] = {
    {"sable", SCABBARD_OFFLOAD_FULL, 0x6A3893C1},
    {"sable", SCABBARD_OFFLOAD_MULTIPLY, 0x6A3893C1},
    {"florete", SCABBARD_OFFLOAD_FULL, 0x544D9E96},
    {"florete", SCABBARD_OFFLOAD_MULTIPLY, 0x544D9E96},
    {"espada", SCABBARD_OFFLOAD_FULL, 0xF6EBCF6C},
    {"espada", SCABBARD_OFFLOAD_MULTIPLY, 0xF6EBCF6C},
    {"saber", SCABBARD_OFFLOAD_FULL, 0xA39575AC},
    {"saber", SCABBARD_OFFLOAD_MULTIPLY, 0xA39575AC},
    {"ntruhps2048509", SCABBARD_OFFLOAD_MULTIPLY, 0xFE53D08D},
};

/* Adds bytes to a 32-bit FNV-1a hash, which starts at NO_BYTES. */
#define NO_BYTES 0x811C9DC5
static uint32_t add_bytes(uint32_t hash, const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++)
        hash = (hash ^ bytes[i]) * 0x01000193;
    return hash;
}

static scabbard_status exchange(const scabbard_kem *kem, uint32_t *fingerprint)
{
    static uint8_t coins[MAX_COINS_BYTES], pk[MAX_KEY_BYTES], sk[MAX_KEY_BYTES], ct[MAX_KEY_BYTES];
    uint8_t alice[SCABBARD_SHARED_SECRET_BYTES];
    uint8_t bob[SCABBARD_SHARED_SECRET_BYTES];
    const scabbard_scheme *scheme = scabbard_kem_scheme(kem);
    const size_t pk_len = scheme->public_key_bytes;
    const size_t sk_len = scheme->secret_key_bytes;
    const size_t ct_len = scheme->ciphertext_bytes;
    if (pk_len > sizeof pk || sk_len > sizeof sk || ct_len > sizeof ct ||
        scheme->keygen_coins_bytes > sizeof coins || scheme->encaps_coins_bytes > sizeof coins)
        return SCABBARD_ERR_MEMORY;
    for (size_t i = 0; i < sizeof coins; i++)
        coins[i] = (uint8_t)i;

    scabbard_status status =
        scabbard_keygen_seeded(kem, pk, pk_len, sk, sk_len, coins, scheme->keygen_coins_bytes);
    if (status == SCABBARD_OK)
        status = scabbard_encaps_seeded(kem, ct, ct_len, bob, sizeof bob, pk, pk_len, coins,
                                        scheme->encaps_coins_bytes);
    if (status == SCABBARD_OK)
        status = scabbard_decaps(kem, alice, sizeof alice, ct, ct_len, sk, sk_len);
    if (status != SCABBARD_OK)
        return status;

    uint32_t hash = add_bytes(NO_BYTES, pk, pk_len);
    hash = add_bytes(hash, sk, sk_len);
    hash = add_bytes(hash, ct, ct_len);
    hash = add_bytes(hash, bob, sizeof bob);
    *fingerprint = add_bytes(hash, alice, sizeof alice);
    return SCABBARD_OK;
}

/* After these, the accelerator and its handles are ready for another call. */
static bool is_worth_retrying(scabbard_status status)
{
    return status == SCABBARD_ERR_TIMEOUT || status == SCABBARD_ERR_TRANSPORT ||
           status == SCABBARD_ERR_BAD_RESPONSE || status == SCABBARD_ERR_LINK_DAMAGE;
}

static void report(const known_answer *answer, const char *outcome)
{
    xil_printf("%s, %s: %s\r\n", answer->scheme,
               answer->offload == SCABBARD_OFFLOAD_FULL ? "full" : "multiply", outcome);
}

static bool gives(scabbard_accelerator *accelerator, const known_answer *answer)
{
    scabbard_kem_options options = SCABBARD_KEM_OPTIONS_INIT;
    options.accelerator = accelerator;
    options.offload = answer->offload;
    scabbard_kem *kem;
    scabbard_status status = scabbard_kem_open(&kem, answer->scheme, &options);
    if (status != SCABBARD_OK) {
        report(answer, scabbard_strerror(status));
        return false;
    }

    bool is_right = false;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        uint32_t fingerprint = 0;
        status = exchange(kem, &fingerprint);
        is_right = status == SCABBARD_OK && fingerprint == answer->fingerprint;
        report(answer, status != SCABBARD_OK ? zynq_explain(status) : is_right ? "right" : "WRONG");
        if (!is_worth_retrying(status))
            break;
    }
    scabbard_kem_close(kem);
    return is_right;
}

int main(void)
{
    xil_printf("libscabbard %s, %s kernels\r\n", scabbard_version(), scabbard_cpu_kernels());
    scabbard_accelerator *accelerator;
    const scabbard_status status = zynq_open_accelerator(&accelerator);
    if (status != SCABBARD_OK) {
        xil_printf("no accelerator: %s\r\n", zynq_explain(status));
        return 1;
    }

    bool all_right = true;
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)
        all_right &= gives(accelerator, &answers[i]);
    scabbard_accelerator_close(accelerator);
    xil_printf("%s\r\n", all_right ? "passed" : "FAILED");
    return !all_right;
}
