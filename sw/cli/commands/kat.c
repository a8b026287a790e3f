/* kat: prints or checks a file of known answers. */
#include "commands/commands.h"
#include "common/schemes.h"
#include "io/hex.h"
#include "kat/rsp.h"

static void print_field(const char *name, const uint8_t *bytes, size_t len)
{
    printf("%s = ", name);
    hex_print(bytes, len);
    putchar('\n');
}

static bool check_agreement(const struct exchange *exchange, const scabbard_scheme *scheme,
                            const struct backend *backend, unsigned long count)
{
    const bool is_own = scheme_is_own(scheme);
    return exchange_agrees(exchange) ||
           complain("%s: count %lu: decapsulation gives another ss than encapsulation%s%s",
                    backend->name, count, is_own ? ". " : "", is_own ? weak_set_advice : "");
}

static bool print_cases(struct exchange *exchange, const scabbard_kem *kem,
                        const struct backend *backend, unsigned cases)
{
    struct drbg seeds;
    uint8_t seed[KAT_SEED_BYTES];

    kat_seeds_start(&seeds);
    printf("# %s\n\n", scabbard_kem_scheme(kem)->title);
    for (unsigned count = 0; count < cases && stdout_flush(); count++) {
        kat_seeds_next(&seeds, seed);
        if (!backend_succeeded(backend, kat_case_run(exchange, kem, seed)) ||
            !check_agreement(exchange, scabbard_kem_scheme(kem), backend, count))
            return false;
        printf("count = %u\n", count);
        print_field("seed", seed, sizeof seed);
        for (enum item item = 0; item < ITEM_COUNT; item++)
            print_field(item_key(item), exchange->items[item].bytes, exchange->items[item].len);
        putchar('\n');
    }
    return true;
}

static bool compare(const struct rsp *rsp, const struct exchange *computed,
                    const struct backend *backend)
{
    const struct rsp_case *known = &rsp->current;
    for (enum item item = 0; item < ITEM_COUNT; item++) {
        const uint8_t *wanted = known->exchange.items[item].bytes;
        const struct buffer *got = &computed->items[item];
        for (size_t i = 0; i < got->len; i++)
            if (got->bytes[i] != wanted[i])
                return complain("%s: count %lu: %s differs at byte %zu: the file has %02X, and %s "
                                "gives %02X",
                                rsp->path, known->count, item_key(item), i, wanted[i],
                                backend->name, got->bytes[i]);
    }
    return check_agreement(computed, rsp->scheme, backend, known->count);
}

static bool check_cases(struct exchange *computed, struct rsp *rsp, const scabbard_kem *kem,
                        const struct backend *backend)
{
    size_t cases = 0;

    for (; rsp_next(rsp); cases++)
        if (!backend_succeeded(backend, kat_case_run(computed, kem, rsp->current.seed)) ||
            !compare(rsp, computed, backend))
            return false;
    printf("%s: %zu %s on ", rsp->scheme->name, cases, cases == 1 ? "case matches" : "cases match");
    print_escaped(stdout, backend->name);
    putchar('\n');
    return true;
}

int run_kat(const struct options *options, struct backend *backend)
{
    const char *path = options->given[OPTION_CHECK];
    struct rsp rsp = {0};
    bool passed = false;

    if (path ? options->given[OPTION_CASES] != NULL : !options->scheme) {
        complain("kat needs either --scheme S [--count N] or --check FILE [--scheme S]");
        return EXIT_USAGE;
    }
    scabbard_kem *kem = NULL;
    if (!path || rsp_open(&rsp, path, options->scheme))
        kem = backend_open_kem(backend, path ? rsp.scheme : options->scheme);
    if (kem) {
        struct exchange exchange = exchange_new(scabbard_kem_scheme(kem));
        passed = path ? check_cases(&exchange, &rsp, kem, backend)
                      : print_cases(&exchange, kem, backend, options->cases);
        exchange_free(&exchange);
    }
    rsp_close(&rsp);
    scabbard_kem_close(kem);
    return exit_status(passed);
}
