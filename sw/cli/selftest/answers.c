/* Runs count 0 of a scheme's known answers, then the same with a spoilt ciphertext. A scheme
 * with no stored answer is compared with the CPU. */
#include <errno.h>
#include <string.h>

#include "io/hex.h"
#include "kat/case.h"
#include "selftest/checks.h"

/* The first half of each shared secret. `rejected` comes from flipping the ciphertext's first bit.
 * It is a hash over the ciphertext, so it vouches for that and for the public key behind it. */
static const struct answer {
    const char *scheme;
    const char *accepted;
    const char *rejected;
} answers[] = {
    {"florete", "D0A949C3820DD52F1DBAF8BF3F1A29E8", "F078AE3FA22987E3F07CCBF61C106FFC"},
    {"espada", "42BDCB8A727BA6531F26D38042E80C84", "F2B3D5DAF707D9AEE61B58453C65D1C2"},
    {"lightsable", "EB93866018941D1421CB6844CB206FB7", "9325E76FE29101A4AAEF39806B93A9F0"},
    {"sable", "FD079AB081697E7A2776C88ABA95C2D0", "7DB8AE1DEB3605305D3F31BD9F00BAAE"},
    {"firesable", "C6FA78A2564B38E3F087BFBF88B4049E", "CFF3BF1CE8D94A8B5D80770A183D5089"},
    {"lightsaber", "BC9B4B82360B9079E6D26FDD12A58994", "502921E2F4923CCEA16F52B9F7CFADDD"},
    {"saber", "156533536C8435F82CC36FC1EF9528DE", "3158EAA761FD6C5E856158B461D03E1D"},
    {"firesaber", "B478BDF6D51F9F578E7D5134EEFD4F58", "40DEA298BE748D655E65C08FD6E8FF5B"},
    {"ntruhps2048509", "176FDBB009DD3F848B365AB7F18D9C0C", "4ACFF636F3F65AC30EC58736549D7B2E"},
    {"ntruhps2048677", "49AC4D5D1634C6AFFA5A08C2B228EC80", "FFB2775976F86FE52B98D3DCE157D475"},
    {"ntruhps4096821", "293992000DC288E8152F9451F06DD835", "F75AAACF87C2B079C64D16604EAF7DAD"},
    {"ntruhrss701", "10AF7BA1D625B16172C5B80E2EE53AE9", "161E22910586297C5F56BE559FA51AEB"},
};

/* What an answer holds of each shared secret. */
struct halves {
    uint8_t accepted[SCABBARD_SHARED_SECRET_BYTES / 2];
    uint8_t rejected[SCABBARD_SHARED_SECRET_BYTES / 2];
    bool agrees; /* decapsulation found the accepted secret */
};

static bool find_stored(struct halves *known, const scabbard_scheme *scheme)
{
    for (const struct answer *answer = answers; answer < answers + COUNT_OF(answers); answer++) {
        if (strcmp(answer->scheme, scheme->name) == 0) {
            hex_decode(known->accepted, sizeof known->accepted, answer->accepted,
                       strlen(answer->accepted));
            hex_decode(known->rejected, sizeof known->rejected, answer->rejected,
                       strlen(answer->rejected));
            return true;
        }
    }
    return false;
}

static scabbard_status run_case(struct halves *got, const struct backend *backend,
                                const scabbard_scheme *scheme, const char *engine)
{
    struct exchange exchange = exchange_new(scheme);
    struct drbg seeds;
    uint8_t seed[KAT_SEED_BYTES];
    scabbard_kem *kem;

    kat_seeds_start(&seeds);
    kat_seeds_next(&seeds, seed);
    scabbard_status status = backend_try_kem(backend, &kem, scheme, engine);
    if (status == SCABBARD_OK)
        status = kat_case_run(&exchange, kem, seed);
    if (status == SCABBARD_OK) {
        memcpy(got->accepted, exchange.items[ITEM_SS].bytes, sizeof got->accepted);
        got->agrees = exchange_agrees(&exchange);
        exchange.items[ITEM_CT].bytes[0] ^= 1;
        status = exchange_decaps(&exchange, kem);
        memcpy(got->rejected, exchange.received.bytes, sizeof got->rejected);
    }
    const int error = errno; /* the cause of SCABBARD_ERR_SYSTEM */
    scabbard_kem_close(kem);
    exchange_free(&exchange);
    errno = error;
    return status;
}

/* NULL if nothing is wrong. */
static const char *first_wrong(const struct halves *got, const struct halves *known)
{
    if (memcmp(got->accepted, known->accepted, sizeof got->accepted) != 0)
        return "wrong key or ciphertext";
    if (!got->agrees)
        return "wrong decapsulation";
    if (memcmp(got->rejected, known->rejected, sizeof got->rejected) != 0)
        return "wrong secret for a rejected ciphertext";
    return NULL;
}

enum verdict check_answers(const struct backend *backend, struct problem *found,
                           const scabbard_scheme *scheme, const char *engine)
{
    const struct backend cpu = backend_in_way(backend, WAY_CPU);
    struct halves known = {0};
    struct halves got = {0};

    line_add(&found->what, "%s on the %s%s", scheme->name, engine ? engine : "CPU",
             engine ? " engine" : "");
    if (backend->offload == SCABBARD_OFFLOAD_FULL)
        line_add(&found->what, ", full offload");
    else if (backend->offload == SCABBARD_OFFLOAD_AUTO && engine)
        line_add(&found->what, ", fastest offload");

    const bool is_stored = find_stored(&known, scheme);
    if (!is_stored)
        line_add(&found->what, " (no stored answer; %s)",
                 engine ? "compared with the CPU" : "only an exchange was tried");
    scabbard_status status = is_stored ? SCABBARD_OK : run_case(&known, &cpu, scheme, NULL);
    if (status == SCABBARD_OK)
        status = run_case(&got, backend, scheme, engine);
    if (status != SCABBARD_OK) {
        line_add(&found->what, ": ");
        problem_from_status(found, status, backend->accelerator);
        return FAILED;
    }

    const char *wrong = first_wrong(&got, &known);
    if (!wrong)
        return is_stored || engine ? PASSED : NOT_CHECKED;
    line_add(&found->what, ": %s", wrong);
    line_add(&found->advice, "%s",
             engine ? wrong_result_advice
                    : "Do not use this build for keys. Rebuild it with the default flags.");
    return FAILED;
}
