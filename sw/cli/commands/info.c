/* info: what the backend is, and what runs on it. */
#include "commands/commands.h"
#include "common/schemes.h"
#include "io/json.h"

static void print_core(const scabbard_accelerator *accelerator)
{
    const scabbard_core *core = scabbard_accelerator_core(accelerator);
    const scabbard_service *service;
    const char *feature;
    struct line features = {0};

    for (size_t i = 0; (feature = scabbard_accelerator_feature_at(accelerator, i)); i++)
        line_list(&features, ", ", feature);
    printf("core      %s, job format %u, designed for %u MHz, %s cycle counter\n",
           core->implementation, core->version, core->design_mhz,
           core->has_counter ? "with a" : "with no");
    printf("offload   %s\n", core->has_offload ? "multiply or full" : "multiply only");
    printf("features  %s\n", features.text[0] ? features.text : "none");
    printf("jobs      at most %zu bytes each way", core->max_job_bytes);
    if (core->clear_cycles)
        printf(", then %u cycles of clearing", core->clear_cycles);
    puts("\n\nengine      degree   rows   columns   exact bits   secret bound");
    for (size_t i = 0; (service = scabbard_accelerator_service_at(accelerator, i)); i++) {
        printf("%-10s %7u %6u %9u %12u %14u\n", service->engine, service->degree, service->max_rows,
               service->max_columns, service->exact_bits, service->secret_bound);
    }
}

static void print_schemes(const struct backend *backend, const char *heading,
                          scheme_list *scheme_at)
{
    const int width = scheme_name_width(scabbard_any_scheme_at);
    const scabbard_scheme *scheme;

    printf("\n%-*s  public key   secret key   ciphertext   runs on\n", width, heading);
    for (size_t i = 0; (scheme = scheme_at(i)); i++) {
        struct line engines = {0};
        const char *engine;
        for (size_t j = 0; (engine = backend_engine_at(backend, scheme, j)); j++)
            line_list(&engines, ", ", engine);
        if (!engines.text[0])
            line_add(&engines, "%s", backend->accelerator ? "-" : "cpu");
        else if (backend_refuses_full_offload(backend, scheme))
            line_add(&engines, "; multiply only");
        printf("%-*s %11zu %12zu %12zu   %s\n", width, scheme->name, scheme->public_key_bytes,
               scheme->secret_key_bytes, scheme->ciphertext_bytes, engines.text);
    }
}

static void print_text(const struct backend *backend)
{
    printf("scabbard  %s, with %s kernels\nbackend   ", scabbard_version(), scabbard_cpu_kernels());
    print_escaped(stdout, backend->name);
    printf(": %s\n", backend->description);
    if (backend->accelerator)
        print_core(backend->accelerator);
    print_schemes(backend, "scheme", scabbard_scheme_at);
    print_schemes(backend, "other scheme", other_scheme_at);
}

static void json_core(struct json *json, const scabbard_accelerator *accelerator)
{
    const scabbard_core *core = scabbard_accelerator_core(accelerator);
    const scabbard_service *service;
    const char *feature;

    json_open(json, "core", '{');
    json_string(json, "implementation", core->implementation);
    json_integer(json, "version", core->version);
    json_integer(json, "design_mhz", core->design_mhz);
    json_bool(json, "has_counter", core->has_counter);
    json_bool(json, "has_offload", core->has_offload);
    json_integer(json, "clear_cycles", core->clear_cycles);
    json_integer(json, "max_job_bytes", core->max_job_bytes);
    json_open(json, "features", '[');
    for (size_t i = 0; (feature = scabbard_accelerator_feature_at(accelerator, i)); i++)
        json_string(json, NULL, feature);
    json_close(json, ']');
    json_open(json, "services", '[');
    for (size_t i = 0; (service = scabbard_accelerator_service_at(accelerator, i)); i++) {
        json_open(json, NULL, '{');
        json_string(json, "engine", service->engine);
        json_integer(json, "degree", service->degree);
        json_integer(json, "max_rows", service->max_rows);
        json_integer(json, "max_columns", service->max_columns);
        json_integer(json, "exact_bits", service->exact_bits);
        json_integer(json, "secret_bound", service->secret_bound);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void json_scheme(struct json *json, const struct backend *backend,
                        const scabbard_scheme *scheme)
{
    const char *engine;

    json_open(json, scheme->name, '{');
    json_integer(json, "public_key_bytes", scheme->public_key_bytes);
    json_integer(json, "secret_key_bytes", scheme->secret_key_bytes);
    json_integer(json, "ciphertext_bytes", scheme->ciphertext_bytes);
    json_integer(json, "shared_secret_bytes", scheme->shared_secret_bytes);
    json_integer(json, "keygen_coins_bytes", scheme->keygen_coins_bytes);
    json_integer(json, "encaps_coins_bytes", scheme->encaps_coins_bytes);
    json_open(json, "engines", '[');
    for (size_t i = 0; (engine = backend_engine_at(backend, scheme, i)); i++)
        json_string(json, NULL, engine);
    json_close(json, ']');
    json_close(json, '}');
}

static void json_schemes(struct json *json, const struct backend *backend, const char *key,
                         scheme_list *scheme_at)
{
    json_open(json, key, '{');
    for (size_t i = 0; scheme_at(i); i++)
        json_scheme(json, backend, scheme_at(i));
    json_close(json, '}');
}

static void print_json(const struct backend *backend)
{
    struct json json = {0};

    json_open(&json, NULL, '{');
    json_string(&json, "version", scabbard_version());
    json_string(&json, "kernels", scabbard_cpu_kernels());
    json_string(&json, "backend", backend->name);
    if (backend->accelerator)
        json_core(&json, backend->accelerator);
    else
        json_string(&json, "core", NULL);
    json_schemes(&json, backend, "schemes", scabbard_scheme_at);
    json_schemes(&json, backend, "other_schemes", other_scheme_at);
    json_close(&json, '}');
}

int run_info(const struct options *options, struct backend *backend)
{
    if (!backend_open(backend))
        return EXIT_FAILURE;
    (options->given[OPTION_JSON] ? print_json : print_text)(backend);
    return EXIT_SUCCESS;
}
