#include "backend/backend.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include <scabbard/device.h>
#include <scabbard/job_format.h>

#include "common/schemes.h"

bool backend_choose_place(struct backend *backend, const char *name)
{
    const bool named = name != NULL;
    if (!named)
        name = access(DEFAULT_DEVICE, F_OK) == 0 ? DEFAULT_DEVICE : "cpu";

    if (strcasecmp(name, "cpu") == 0) {
        backend->name = "cpu";
        backend->description =
            named ? "no accelerator" : "no accelerator, as " DEFAULT_DEVICE " does not exist";
    } else if ((backend->plugin = plugin_find(name))) {
        backend->name = backend->plugin->name;
        backend->description = backend->plugin->description;
    } else if (strchr(name, '/')) {
        backend->name = name;
        backend->description = "the accelerator, through the Linux driver";
        backend->is_device = true;
    } else {
        return complain("unknown backend '%s'; choose cpu, sim, sim-fast, hls or a path such as %s",
                        name, DEFAULT_DEVICE);
    }
    return true;
}

static bool check_recording(const struct backend *backend, const struct options *options,
                            enum option option)
{
    return !options->given[option] || (backend->plugin && backend->plugin->can_record) ||
           complain("%s needs --backend sim or sim-fast", option_specs[option].name);
}

int backend_choose(struct backend *backend, const struct options *options)
{
    const char *offload = options->given[OPTION_OFFLOAD];

    if (!backend_choose_place(backend, options->given[OPTION_BACKEND]))
        return EXIT_USAGE;
    backend->engine = options->engine;
    if (backend->engine && !backend->plugin && !backend->is_device) {
        complain("--engine %s needs an accelerator, but the backend is cpu; try --backend sim",
                 backend->engine);
        return EXIT_USAGE;
    }
    if (!check_recording(backend, options, OPTION_WAVEFORM) ||
        !check_recording(backend, options, OPTION_TIMELINE))
        return EXIT_USAGE;
    if (offload && strcasecmp(offload, "full") == 0) {
        backend->offload = SCABBARD_OFFLOAD_FULL;
        if (!backend->plugin && !backend->is_device) {
            complain("--offload full needs an accelerator, but the backend is cpu; try --backend "
                     "sim");
            return EXIT_USAGE;
        }
    } else if (offload ? strcasecmp(offload, "auto") == 0 : !options->given[OPTION_BACKEND]) {
        backend->offload = SCABBARD_OFFLOAD_AUTO;
    } else if (offload && strcasecmp(offload, "multiply") != 0) {
        complain("--offload takes multiply or full, or auto for the fastest; not '%s'", offload);
        return EXIT_USAGE;
    }
    return EXIT_SUCCESS;
}

static bool has_engine(const struct backend *backend, const char *engine)
{
    const scabbard_service *service;
    for (size_t i = 0; (service = scabbard_accelerator_service_at(backend->accelerator, i)); i++)
        if (strcmp(service->engine, engine) == 0)
            return true;
    return false;
}

static bool check_engine_present(const struct backend *backend, struct problem *problem)
{
    const scabbard_service *service;
    struct line present = {0};

    if (has_engine(backend, backend->engine))
        return true;
    for (size_t i = 0; (service = scabbard_accelerator_service_at(backend->accelerator, i)); i++)
        if (!strstr(present.text, service->engine))
            line_list(&present, ", ", service->engine);
    line_add(&problem->what, "the core has no %s engine; it has %s", backend->engine,
             present.text[0] ? present.text : "none");
    line_add(&problem->advice, "Build the core with %s among its ENGINES.", backend->engine);
    return false;
}

static bool open_accelerator(struct backend *backend, struct problem *problem)
{
    scabbard_transport transport = {0};
    scabbard_status status;

    if (backend->accelerator)
        return true;
    if (backend->plugin) {
        scabbard_sim_options options = SCABBARD_SIM_OPTIONS_INIT;
        options.waveform = backend->waveform;
        options.timeline = backend->timeline;
        if (!plugin_open(backend->plugin, &transport, &options, problem))
            return false;
    } else if (backend->is_device) {
        if ((status = scabbard_device_open(&transport, backend->name)) != SCABBARD_OK)
            return problem_opening_device(problem, status);
    } else {
        return true;
    }
    scabbard_channel_opener open_channel = scabbard_device_channels(&transport);
    if (backend->stopwatch)
        stopwatch_attach(backend->stopwatch, &transport, &open_channel);
    status =
        scabbard_accelerator_open_with_channels(&backend->accelerator, &transport, open_channel);
    if (status == SCABBARD_OK && backend->offload == SCABBARD_OFFLOAD_FULL &&
        !scabbard_accelerator_core(backend->accelerator)->has_offload)
        status = SCABBARD_ERR_OFFLOAD_ABSENT;
    return status == SCABBARD_OK || problem_from_status(problem, status, NULL);
}

bool backend_try_open(struct backend *backend, struct problem *problem)
{
    return open_accelerator(backend, problem) &&
           (!backend->engine || check_engine_present(backend, problem));
}

static bool complain_of(const struct backend *backend, const struct problem *problem)
{
    return complain("%s: %s%s%s", backend->name, problem->what.text,
                    problem->advice.text[0] ? ". " : "", problem->advice.text);
}

bool backend_open(struct backend *backend)
{
    struct problem problem = {0};
    return backend_try_open(backend, &problem) || complain_of(backend, &problem);
}

void backend_close(struct backend *backend)
{
    if (backend->accelerator)
        scabbard_accelerator_close(backend->accelerator);
    backend->accelerator = NULL;
}

struct backend backend_in_way(const struct backend *backend, enum way way)
{
    if (way == WAY_CPU)
        return (struct backend){.name = "cpu"};
    struct backend view = *backend;
    view.offload = way == WAY_FULL ? SCABBARD_OFFLOAD_FULL : SCABBARD_OFFLOAD_MULTIPLY;
    return view;
}

static scabbard_kem_options options_for(const struct backend *backend, const char *engine)
{
    scabbard_kem_options options = SCABBARD_KEM_OPTIONS_INIT;
    options.accelerator = backend->accelerator;
    options.engine = engine;
    options.offload = backend->offload;
    return options;
}

scabbard_status backend_try_kem(const struct backend *backend, scabbard_kem **kem,
                                const scabbard_scheme *scheme, const char *engine)
{
    const scabbard_kem_options options = options_for(backend, engine);
    return scabbard_kem_open(kem, scheme->name, &options);
}

/* The engine that would multiply for a scheme, or NULL. `engine` may be NULL for the fastest. */
static const char *engine_chosen(const struct backend *backend, const scabbard_scheme *scheme,
                                 const char *engine)
{
    const struct backend multiplier = backend_in_way(backend, WAY_MULTIPLY);
    scabbard_kem *kem;
    if (backend_try_kem(&multiplier, &kem, scheme, engine) != SCABBARD_OK)
        return NULL;
    const char *chosen = scabbard_kem_engine(kem);
    scabbard_kem_close(kem);
    return chosen;
}

struct engine_list {
    const char *names[COUNT_OF((const char *[])SCB_ENGINE_NAMES)];
    size_t count;
};

static void add_engine(struct engine_list *list, const char *engine)
{
    for (size_t i = 0; engine && i < list->count; i++)
        if (strcmp(list->names[i], engine) == 0)
            return;
    if (engine && list->count < COUNT_OF(list->names))
        list->names[list->count++] = engine;
}

const char *backend_engine_at(const struct backend *backend, const scabbard_scheme *scheme,
                              size_t index)
{
    struct engine_list list = {0};
    const scabbard_service *service;
    const char *ranked;

    add_engine(&list, engine_chosen(backend, scheme, backend->engine));
    if (!backend->engine) {
        for (size_t i = 0; (ranked = scabbard_scheme_engine_at(scheme, i)); i++)
            add_engine(&list, engine_chosen(backend, scheme, ranked));
        for (size_t i = 0; (service = scabbard_accelerator_service_at(backend->accelerator, i));
             i++)
            add_engine(&list, engine_chosen(backend, scheme, service->engine));
    }
    return index < list.count ? list.names[index] : NULL;
}

bool backend_refuses_full_offload(const struct backend *backend, const scabbard_scheme *scheme)
{
    const struct backend full = backend_in_way(backend, WAY_FULL);
    scabbard_kem *kem;
    const scabbard_status status = backend_try_kem(&full, &kem, scheme, NULL);
    scabbard_kem_close(kem);
    return status == SCABBARD_ERR_OFFLOAD_UNSUITED;
}

static void explain_engines(const struct backend *backend, const scabbard_scheme *scheme,
                            scabbard_status status, struct problem *problem)
{
    struct line suited = {0};
    struct line here = {0};
    struct line reduced = {0}; /* in the core, but built without what the scheme needs */
    const char *engine;

    for (size_t i = 0; (engine = scabbard_scheme_engine_at(scheme, i)); i++) {
        line_list(&suited, " or ", engine);
        if (engine_chosen(backend, scheme, engine))
            line_list(&here, " or ", engine);
        else if (has_engine(backend, engine))
            line_list(&reduced, " or ", engine);
    }
    if (!backend->engine)
        line_add(&problem->what, "the core has no engine for %s", scheme->name);
    else if (status == SCABBARD_ERR_ENGINE_ABSENT && !has_engine(backend, backend->engine))
        line_add(&problem->what, "the core has no %s engine for %s", backend->engine, scheme->name);
    else
        line_add(&problem->what, "the %s engine cannot run %s", backend->engine, scheme->name);

    if (here.text[0])
        line_add(&problem->advice, "Use --engine %s.", here.text);
    else if (reduced.text[0])
        line_add(&problem->advice,
                 "This core's %s engine was built without the ring of degree %u. Build it with "
                 "the default CORE_PARAMETERS, or use --backend cpu.",
                 reduced.text, scheme->degree);
    else if (!suited.text[0])
        line_add(&problem->advice, "No engine serves this scheme. Use --backend cpu.");
    else
        line_add(&problem->advice, "Build the core with the %s engine, or use --backend cpu.",
                 suited.text);
}

/* For a set of one's own, the limit of the core that it is past says more than the status. */
static void explain_limit(const struct backend *backend, const scabbard_scheme *scheme,
                          struct problem *problem)
{
    const scabbard_kem_options options = options_for(backend, backend->engine);
    char limit[SCABBARD_REFUSAL_BYTES];
    if (scheme_is_own(scheme) && *scabbard_kem_refusal(limit, scheme->name, &options)) {
        problem->what = (struct line){0};
        line_add(&problem->what, "%s is past a limit: %s", scheme->name, limit);
    }
}

scabbard_kem *backend_open_kem(struct backend *backend, const scabbard_scheme *scheme)
{
    struct problem problem = {0};
    scabbard_kem *kem = NULL;

    if (open_accelerator(backend, &problem)) {
        const scabbard_status status = backend_try_kem(backend, &kem, scheme, backend->engine);
        if (status == SCABBARD_ERR_OFFLOAD_UNSUITED)
            line_add(&problem.what, "%s has no full offload: ", scheme->name);
        if (status == SCABBARD_ERR_ENGINE_ABSENT || status == SCABBARD_ERR_ENGINE_UNSUITED)
            explain_engines(backend, scheme, status, &problem);
        else if (status != SCABBARD_OK)
            problem_from_status(&problem, status, backend->accelerator);
        explain_limit(backend, scheme, &problem);
    }
    if (!kem)
        complain_of(backend, &problem);
    return kem;
}

bool backend_succeeded(const struct backend *backend, scabbard_status status)
{
    if (status == SCABBARD_OK)
        return true;
    struct problem problem = {0};
    problem_from_status(&problem, status, backend->accelerator);
    return complain_of(backend, &problem);
}

uint64_t backend_cycles(const struct backend *backend)
{
    scabbard_usage usage;
    if (!backend->accelerator ||
        scabbard_accelerator_usage(backend->accelerator, &usage) != SCABBARD_OK)
        return 0;
    return usage.cycles;
}
