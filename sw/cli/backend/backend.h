/* The place where a command runs: the CPU, a simulated core or a device. */
#ifndef CLI_BACKEND_H
#define CLI_BACKEND_H

#include "backend/plugin.h"
#include "backend/stopwatch.h"
#include "common/options.h"

enum way { WAY_CPU, WAY_MULTIPLY, WAY_FULL, WAY_COUNT };

struct backend {
    const char *name;
    const char *description;
    bool is_device;
    const struct plugin *plugin; /* NULL unless simulated */
    const char *engine;          /* the one asked for, or NULL */
    scabbard_offload offload;
    const char *waveform;              /* or NULL */
    const char *timeline;              /* or NULL */
    struct stopwatch *stopwatch;       /* if set before opening, it times the transport */
    scabbard_accelerator *accelerator; /* NULL on the CPU, and until opened */
};

/* Reads --backend, --engine, --offload, --waveform and --timeline. Returns an exit status. */
int backend_choose(struct backend *backend, const struct options *options);

/* Only the place, by the name that --backend takes; NULL for the default. Complains. */
bool backend_choose_place(struct backend *backend, const char *name);

bool backend_try_open(struct backend *backend, struct problem *problem);
/* The same, but complains. */
bool backend_open(struct backend *backend);
void backend_close(struct backend *backend);

/* A view of an open backend that runs in the given way. It needs no closing. */
struct backend backend_in_way(const struct backend *backend, enum way way);

/* `engine` may be NULL for the fastest. */
scabbard_status backend_try_kem(const struct backend *backend, scabbard_kem **kem,
                                const scabbard_scheme *scheme, const char *engine);
/* Opens the backend if need be, and the scheme on it, or complains and returns NULL. */
scabbard_kem *backend_open_kem(struct backend *backend, const scabbard_scheme *scheme);

/* The engines here that serve a scheme, fastest first, then NULL. With --engine, only that one. */
const char *backend_engine_at(const struct backend *backend, const scabbard_scheme *scheme,
                              size_t index);

/* Whether the core has full offload, but not for this scheme. */
bool backend_refuses_full_offload(const struct backend *backend, const scabbard_scheme *scheme);

/* The core's cycles so far; 0 on the CPU. */
uint64_t backend_cycles(const struct backend *backend);

/* True for SCABBARD_OK; otherwise complains. */
bool backend_succeeded(const struct backend *backend, scabbard_status status);

#endif
