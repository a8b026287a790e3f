/* Loading and unloading: provider-base(7). */
#include "provider.h"

#include <stdio.h>
#include <strings.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/params.h>

#include "errors.h"
#include "place.h"

static bool add_algorithm(struct provider *provider, size_t scheme_index, bool is_hybrid)
{
    const scabbard_identifiers *named = scabbard_identifiers_at(scheme_index);
    if (provider->algorithm_count == SLOTS)
        return FAIL(provider, ARGUMENT, "there are only %d slots for algorithms", SLOTS);

    struct algorithm *algorithm = &provider->algorithms[provider->algorithm_count++];
    *algorithm = (struct algorithm){
        .provider = provider,
        .scheme = scabbard_scheme_find(named->scheme),
        .scheme_index = scheme_index,
        .is_hybrid = is_hybrid,
        .tls_group = is_hybrid ? named->hybrid_tls_group : named->tls_group,
    };
    const char *prefix = is_hybrid ? "x25519_" : "";
    snprintf(algorithm->name, MAX_NAME_BYTES, "%s%s", prefix, named->scheme);
    snprintf(algorithm->aliases, MAX_NAME_BYTES, "%s%s%s%s", prefix, named->scheme,
             is_hybrid ? "" : ":", is_hybrid ? "" : named->oid);
    return true;
}

static OSSL_ALGORITHM offer(const struct algorithm *algorithm, struct implementation how)
{
    return (OSSL_ALGORITHM){algorithm->aliases, how.properties, how.functions, NULL};
}

static bool list_algorithms(struct provider *provider)
{
    OSSL_ALGORITHM *encoder = provider->encoder_list;
    OSSL_ALGORITHM *decoder = provider->decoder_list;

    for (size_t i = 0; scabbard_identifiers_at(i); i++)
        if (!add_algorithm(provider, i, false) || !add_algorithm(provider, i, true))
            return false;
    for (size_t slot = 0; slot < provider->algorithm_count; slot++) {
        const struct algorithm *each = &provider->algorithms[slot];
        provider->keymgmt_list[slot] =
            offer(each, (struct implementation){OURS, keymgmt_functions(slot)});
        provider->kem_list[slot] = offer(each, (struct implementation){OURS, kem_functions});
        if (each->is_hybrid)
            continue; /* its keys last for one handshake, and have no files */
        for (size_t i = 0; i < ENCODERS; i++)
            *encoder++ = offer(each, encoders[i]);
        for (size_t i = 0; i < DECODERS; i++)
            *decoder++ = offer(each, decoder_at(slot, i));
    }
    return true;
}

static const OSSL_ALGORITHM *query_operation(const struct provider *provider, int operation,
                                             int *must_not_cache)
{
    *must_not_cache = 0;
    switch (operation) {
    case OSSL_OP_KEYMGMT:
        return provider->keymgmt_list;
    case OSSL_OP_KEM:
        return provider->kem_list;
    case OSSL_OP_ENCODER:
        return provider->encoder_list;
    case OSSL_OP_DECODER:
        return provider->decoder_list;
    default:
        return NULL;
    }
}

/* Another capability is no failure: OpenSSL would then refuse to make any TLS context. */
static int get_capabilities(struct provider *provider, const char *capability,
                            OSSL_CALLBACK *callback, void *argument)
{
    if (strcasecmp(capability, "TLS-GROUP") != 0)
        return 1;
    /* A server makes its TLS context before it forks and gives up its rights, so its workers
     * inherit the device. A failure is left for whoever uses one of these groups. */
    ERR_set_mark();
    place_open(provider);
    ERR_pop_to_mark();
    return groups_describe(provider, callback, argument);
}

static const OSSL_PARAM *gettable_params(void *provider)
{
    static const OSSL_PARAM params[] = {OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
                                        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
                                        OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_BUILDINFO, NULL, 0),
                                        OSSL_PARAM_uint(OSSL_PROV_PARAM_STATUS, NULL),
                                        OSSL_PARAM_END};
    (void)provider;
    return params;
}

static bool give_text(OSSL_PARAM params[], const char *name, const char *text)
{
    OSSL_PARAM *param = OSSL_PARAM_locate(params, name);
    return !param || OSSL_PARAM_set_utf8_ptr(param, text);
}

/* `openssl list -providers -verbose` shows the backend as the build information. */
static int get_params(const struct provider *provider, OSSL_PARAM params[])
{
    OSSL_PARAM *status = OSSL_PARAM_locate(params, OSSL_PROV_PARAM_STATUS);
    return give_text(params, OSSL_PROV_PARAM_NAME, "Scabbard") &&
           give_text(params, OSSL_PROV_PARAM_VERSION, scabbard_version()) &&
           give_text(params, OSSL_PROV_PARAM_BUILDINFO, provider->backend) &&
           (!status || OSSL_PARAM_set_uint(status, 1));
}

static const OSSL_ITEM *get_reason_strings(void *provider)
{
    (void)provider;
    return reason_strings;
}

static void teardown(struct provider *provider)
{
    place_close(provider);
    OSSL_LIB_CTX_free(provider->library);
    OPENSSL_free(provider->backend);
    OPENSSL_free(provider->offload);
    OPENSSL_free(provider);
}

static const OSSL_DISPATCH *find(const OSSL_DISPATCH *functions, int id)
{
    while (functions->function_id != 0 && functions->function_id != id)
        functions++;
    return functions;
}

static bool start(struct provider *provider, const OSSL_DISPATCH *core)
{
    OSSL_FUNC_core_get_params_fn *get_settings =
        OSSL_FUNC_core_get_params(find(core, OSSL_FUNC_CORE_GET_PARAMS));
    const char *backend = NULL;
    const char *offload = "auto";
    OSSL_PARAM settings[] = {OSSL_PARAM_utf8_ptr("backend", &backend, 0),
                             OSSL_PARAM_utf8_ptr("offload", &offload, 0), OSSL_PARAM_END};

    provider->new_error = OSSL_FUNC_core_new_error(find(core, OSSL_FUNC_CORE_NEW_ERROR));
    provider->set_error_debug =
        OSSL_FUNC_core_set_error_debug(find(core, OSSL_FUNC_CORE_SET_ERROR_DEBUG));
    provider->set_error = OSSL_FUNC_core_vset_error(find(core, OSSL_FUNC_CORE_VSET_ERROR));
    if (!get_settings(provider->core, settings))
        return false;
    provider->backend = OPENSSL_strdup(place_choose(backend));
    provider->offload = OPENSSL_strdup(offload);
    provider->library = OSSL_LIB_CTX_new_child(provider->core, core);
    return provider->backend && provider->offload && provider->library && list_algorithms(provider);
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx)
{
    static const OSSL_DISPATCH functions[] = {
        FUNCTION(PROVIDER_TEARDOWN, teardown),
        FUNCTION(PROVIDER_GETTABLE_PARAMS, gettable_params),
        FUNCTION(PROVIDER_GET_PARAMS, get_params),
        FUNCTION(PROVIDER_QUERY_OPERATION, query_operation),
        FUNCTION(PROVIDER_GET_CAPABILITIES, get_capabilities),
        FUNCTION(PROVIDER_GET_REASON_STRINGS, get_reason_strings),
        NO_MORE_FUNCTIONS,
    };
    struct provider *provider = OPENSSL_zalloc(sizeof *provider);
    if (!provider)
        return 0;
    provider->core = handle;
    if (!start(provider, in)) {
        teardown(provider);
        return 0;
    }
    *out = functions;
    *provctx = provider;
    return 1;
}
