#include "place.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include <openssl/crypto.h>
#include <scabbard/device.h>
#include <scabbard/sim.h>

#include "errors.h"

static const char default_device[] = "/dev/scabbard0";

static const struct simulator {
    const char *name;
    const char *symbol;
} simulators[] = {
    {"sim", "scabbard_sim_open"},
    {"sim-fast", "scabbard_sim_fast_open"},
    {"hls", "scabbard_hls_open"},
};

struct place {
    scabbard_accelerator *accelerator; /* NULL on the CPU */
    /* By scheme_index: a handle, or else why the core cannot serve that scheme. */
    scabbard_kem *kems[SLOTS];
    scabbard_status refusals[SLOTS];
};

const char *place_choose(const char *configured)
{
    const char *from_environment = secure_getenv("SCABBARD_BACKEND");
    if (from_environment && *from_environment)
        return from_environment;
    if (configured)
        return configured;
    return access(default_device, F_OK) == 0 ? default_device : "cpu";
}

static const char *explain(scabbard_status status)
{
    return status == SCABBARD_ERR_SYSTEM ? strerror(errno) : scabbard_strerror(status);
}

bool place_succeeded(const struct provider *provider, scabbard_status status)
{
    return status == SCABBARD_OK ||
           FAIL(provider, OPERATION, "%s: %s", provider->backend, explain(status));
}

static bool opened(const struct provider *provider, scabbard_status status)
{
    return status == SCABBARD_OK ||
           FAIL(provider, BACKEND, "%s: %s", provider->backend, explain(status));
}

/* Looks only in the folder above this module's, so that it never pairs with another release's. */
static bool open_simulator(const struct provider *provider, const struct simulator *simulator,
                           scabbard_transport *transport)
{
    scabbard_status (*open_transport)(scabbard_transport *, const scabbard_sim_options *);
    const scabbard_sim_options options = SCABBARD_SIM_OPTIONS_INIT;
    char path[PATH_MAX];
    Dl_info self;

    const char *slash = dladdr(simulators, &self) ? strrchr(self.dli_fname, '/') : NULL;
    if (!slash ||
        snprintf(path, sizeof path, "%.*s/../libscabbard-%s.so", (int)(slash - self.dli_fname),
                 self.dli_fname, simulator->name) >= (int)sizeof path)
        return FAIL(provider, BACKEND, "%s: cannot find this module's folder", simulator->name);

    /* It stays loaded, since it has handlers for fork(). */
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *address = library ? dlsym(library, simulator->symbol) : NULL;
    if (!address)
        return FAIL(provider, BACKEND, "%s", dlerror());
    memcpy(&open_transport, &address, sizeof address); /* ISO C has no cast for this */
    return opened(provider, open_transport(transport, &options));
}

static bool open_transport(const struct provider *provider, scabbard_transport *transport)
{
    const char *name = provider->backend;
    if (strchr(name, '/'))
        return opened(provider, scabbard_device_open(transport, name));
    for (size_t i = 0; i < COUNT_OF(simulators); i++)
        if (strcasecmp(name, simulators[i].name) == 0)
            return open_simulator(provider, &simulators[i], transport);
    return FAIL(provider, BACKEND,
                "unknown backend '%s'; choose cpu, sim, sim-fast, hls or a path such as %s", name,
                default_device);
}

static bool choose_offload(const struct provider *provider, scabbard_kem_options *options)
{
    static const char *const names[] = {[SCABBARD_OFFLOAD_MULTIPLY] = "multiply",
                                        [SCABBARD_OFFLOAD_FULL] = "full",
                                        [SCABBARD_OFFLOAD_AUTO] = "auto"};
    for (options->offload = 0; options->offload < COUNT_OF(names); options->offload++)
        if (strcasecmp(provider->offload, names[options->offload]) == 0)
            return true;
    return FAIL(provider, BACKEND, "unknown offload '%s'; choose multiply, full or auto",
                provider->offload);
}

static bool open_accelerator(const struct provider *provider, struct place *place, size_t offload)
{
    scabbard_transport transport = {0};
    if (strcasecmp(provider->backend, "cpu") == 0)
        return offload != SCABBARD_OFFLOAD_FULL ||
               FAIL(provider, BACKEND,
                    "offload = full needs an accelerator, but the backend is cpu");
    return open_transport(provider, &transport) &&
           opened(provider, scabbard_accelerator_open(&place->accelerator, &transport));
}

/* A scheme that the core cannot serve fails only where it is used. */
static bool fill(const struct provider *provider, struct place *place)
{
    scabbard_kem_options options = SCABBARD_KEM_OPTIONS_INIT;

    if (!choose_offload(provider, &options) || !open_accelerator(provider, place, options.offload))
        return false;
    options.accelerator = place->accelerator;
    for (size_t i = 0; scabbard_identifiers_at(i); i++) {
        place->refusals[i] =
            scabbard_kem_open(&place->kems[i], scabbard_identifiers_at(i)->scheme, &options);
        if (place->refusals[i] == SCABBARD_ERR_MEMORY)
            return opened(provider, SCABBARD_ERR_MEMORY);
    }
    return true;
}

static void discard(struct place *place)
{
    if (!place)
        return;
    for (size_t i = 0; i < COUNT_OF(place->kems); i++)
        scabbard_kem_close(place->kems[i]);
    if (place->accelerator)
        scabbard_accelerator_close(place->accelerator);
    OPENSSL_free(place);
}

/* Threads that come together each open a place, and one is kept. A lock could be left held in the
 * child of a fork(). */
bool place_open(struct provider *provider)
{
    if (atomic_load(&provider->place))
        return true;
    struct place *none = NULL;
    struct place *place = allocate(provider, sizeof *place);
    const bool filled = place && fill(provider, place);
    if (!filled || !atomic_compare_exchange_strong(&provider->place, &none, place))
        discard(place);
    return filled;
}

void place_close(struct provider *provider)
{
    discard(atomic_exchange(&provider->place, NULL));
}

const scabbard_kem *place_kem(const struct algorithm *algorithm)
{
    struct provider *provider = algorithm->provider;
    if (!place_open(provider))
        return NULL;
    const struct place *place = atomic_load(&provider->place);
    const scabbard_status refusal = place->refusals[algorithm->scheme_index];
    if (refusal != SCABBARD_OK)
        (void)FAIL(provider, BACKEND, "%s cannot run %s with offload = %s: %s", provider->backend,
                   algorithm->scheme->name, provider->offload, scabbard_strerror(refusal));
    return place->kems[algorithm->scheme_index];
}
