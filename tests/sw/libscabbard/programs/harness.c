#include "harness.h"

void fail(const char *file, int line, const char *what)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    exit(EXIT_FAILURE);
}

scabbard_kem *open_kem(const char *scheme, scabbard_accelerator *accelerator)
{
    scabbard_kem_options options = SCABBARD_KEM_OPTIONS_INIT;
    options.accelerator = accelerator;
    scabbard_kem *kem;
    CHECK_OK(scabbard_kem_open(&kem, scheme, &options));
    return kem;
}

static uint16_t next(unsigned *state)
{
    *state = *state * 1664525U + 1013904223U;
    return (uint16_t)(*state >> 16);
}

void exchange_prepare(exchange *x, scabbard_kem *kem, unsigned seed)
{
    x->kem = kem;
    x->scheme = scabbard_kem_scheme(kem);
    const int bound = (int)x->scheme->secret_bound;
    for (size_t i = 0; i < sizeof x->keygen_coins; i++)
        x->keygen_coins[i] = (uint8_t)next(&seed);
    for (size_t i = 0; i < sizeof x->encaps_coins; i++)
        x->encaps_coins[i] = (uint8_t)next(&seed);
    for (size_t i = 0; i < sizeof x->secret; i++)
        x->secret[i] = (int8_t)(next(&seed) % (2 * bound + 1) - bound);
    for (size_t i = 0; i < sizeof x->matrix / sizeof *x->matrix; i++)
        x->matrix[i] = next(&seed);
}

scabbard_status exchange_keygen(exchange *x)
{
    return scabbard_keygen_seeded(x->kem, x->pk, x->scheme->public_key_bytes, x->sk,
                                  x->scheme->secret_key_bytes, x->keygen_coins,
                                  x->scheme->keygen_coins_bytes);
}

scabbard_status exchange_encaps(exchange *x)
{
    return scabbard_encaps_seeded(x->kem, x->ct, x->scheme->ciphertext_bytes, x->sent,
                                  sizeof x->sent, x->pk, x->scheme->public_key_bytes,
                                  x->encaps_coins, x->scheme->encaps_coins_bytes);
}

scabbard_status exchange_decaps(exchange *x)
{
    return scabbard_decaps(x->kem, x->received, sizeof x->received, x->ct,
                           x->scheme->ciphertext_bytes, x->sk, x->scheme->secret_key_bytes);
}

scabbard_status exchange_check_key(exchange *x)
{
    return scabbard_check_secret_key(x->kem, x->sk, x->scheme->secret_key_bytes);
}

scabbard_status exchange_public_key_of(exchange *x)
{
    return scabbard_public_key_of(x->kem, x->pk, x->scheme->public_key_bytes, x->sk,
                                  x->scheme->secret_key_bytes);
}

scabbard_status exchange_through_pem(exchange *x)
{
    static uint8_t file[2 * sizeof x->sk];
    const scabbard_key_file described = {x->scheme, SCABBARD_KEY_SECRET, SCABBARD_FORMAT_PEM};
    const size_t file_len = scabbard_key_file_bytes(&described);
    const size_t sk_len = x->scheme->secret_key_bytes;
    CHECK_OK(scabbard_key_file_write(&described, file, file_len, x->sk, sk_len));
    return scabbard_key_file_read(x->scheme, SCABBARD_KEY_SECRET, x->sk, sk_len, file, file_len);
}

scabbard_shape largest_shape(const scabbard_scheme *scheme)
{
    return (scabbard_shape){is_ntru(scheme) ? 1 : scheme->rank + 1, scheme->rank, 0};
}

scabbard_status exchange_matvec(exchange *x)
{
    const scabbard_shape shape = largest_shape(x->scheme);
    const size_t n = x->scheme->degree;
    return scabbard_matvec(x->kem, shape, x->product, n * shape.rows, x->matrix,
                           n * shape.rows * shape.columns, x->secret, n * shape.columns);
}

void exchange_on_cpu(exchange *x)
{
    scabbard_kem *kem = x->kem;
    x->kem = open_kem(x->scheme->name, NULL);
    CHECK_OK(exchange_keygen(x));
    CHECK_OK(exchange_encaps(x));
    scabbard_kem_close(x->kem);
    x->kem = kem;
}

scabbard_status exchange_open_keys(exchange *x)
{
    const scabbard_status status =
        scabbard_public_key_open(&x->public_key, x->kem, x->pk, x->scheme->public_key_bytes);
    return status == SCABBARD_OK ? scabbard_secret_key_open(&x->secret_key, x->kem, x->sk,
                                                            x->scheme->secret_key_bytes)
                                 : status;
}

scabbard_status exchange_encaps_prepared(exchange *x)
{
    return scabbard_encaps_prepared_seeded(x->public_key, x->ct, x->scheme->ciphertext_bytes,
                                           x->sent, sizeof x->sent, x->encaps_coins,
                                           x->scheme->encaps_coins_bytes);
}

scabbard_status exchange_decaps_prepared(exchange *x)
{
    return scabbard_decaps_prepared(x->secret_key, x->received, sizeof x->received, x->ct,
                                    x->scheme->ciphertext_bytes);
}

void exchange_close_keys(exchange *x)
{
    scabbard_secret_key_close(x->secret_key);
    scabbard_public_key_close(x->public_key);
    x->secret_key = NULL;
    x->public_key = NULL;
}

void exchange_at_random(exchange *x)
{
    const scabbard_scheme *scheme = x->scheme;
    CHECK_OK(
        scabbard_keygen(x->kem, x->pk, scheme->public_key_bytes, x->sk, scheme->secret_key_bytes));
    CHECK_OK(scabbard_encaps(x->kem, x->ct, scheme->ciphertext_bytes, x->sent, sizeof x->sent,
                             x->pk, scheme->public_key_bytes));
    CHECK_OK(exchange_decaps(x));
    CHECK(memcmp(x->sent, x->received, sizeof x->sent) == 0);
}

void repeat(uint8_t *to, const uint8_t *item, size_t len, size_t count)
{
    static void *(*volatile const never_inlined)(void *, const void *, size_t) = memcpy;
    for (size_t i = 0; i < count; i++)
        never_inlined(to + i * len, item, len);
}

__attribute__((noinline)) void soil_the_stack(void)
{
    uint16_t junk[40960]; /* deeper than any call goes */
    for (size_t i = 0; i < sizeof junk / sizeof *junk; i++)
        junk[i] = (uint16_t)(2 * i + 1); /* odd, so that no modulus hides it */
    __asm__ volatile("" : : "r"(junk) : "memory");
}

bool all_zero(const void *memory, size_t len)
{
    for (size_t i = 0; i < len; i++)
        if (((const uint8_t *)memory)[i] != 0)
            return false;
    return true;
}

bool is_ntru(const scabbard_scheme *scheme)
{
    return strcmp(scheme->family, "ntru") == 0;
}

bool is_own_set(const scabbard_scheme *scheme)
{
    return !scabbard_scheme_find(scheme->name);
}

const scabbard_scheme *chosen_scheme(void)
{
    static scabbard_kem *kem; /* never closed, since it holds an own set's description */
    const char *name = getenv("SCHEME");
    if (name && !kem)
        kem = open_kem(name, NULL);
    return kem ? scabbard_kem_scheme(kem) : NULL;
}

static const scabbard_scheme *visited_at(size_t index)
{
    if (!chosen_scheme())
        return scabbard_scheme_at(index);
    return index == 0 ? chosen_scheme() : NULL;
}

void for_each_kem(scabbard_accelerator *accelerator, void (*visit)(scabbard_kem *kem))
{
    for (size_t i = 0; visited_at(i); i++) {
        for (int offload = 0; offload < 2; offload++) {
            scabbard_kem *kem = open_kem(visited_at(i)->name, offload ? accelerator : NULL);
            visit(kem);
            scabbard_kem_close(kem);
        }
    }
}

void for_each_offloaded_kem(scabbard_accelerator *accelerator, void (*visit)(scabbard_kem *kem))
{
    scabbard_kem_options options = SCABBARD_KEM_OPTIONS_INIT;
    options.accelerator = accelerator;
    options.offload = SCABBARD_OFFLOAD_FULL;
    for (size_t i = 0; visited_at(i) && !is_ntru(visited_at(i)); i++) {
        scabbard_kem *kem;
        CHECK_OK(scabbard_kem_open(&kem, visited_at(i)->name, &options));
        visit(kem);
        scabbard_kem_close(kem);
    }
}

const char *backend_name(const scabbard_kem *kem)
{
    return scabbard_kem_engine(kem) ? "jobs" : "cpu";
}
