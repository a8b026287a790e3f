/* bench: times each scheme on the CPU, and beside that in each way that the backend offers. */
#include "bench/bench.h"
#include "commands/commands.h"
#include "common/buffer.h"

/* The scheme that the user named, or else the listed ones in turn; then NULL. */
static const scabbard_scheme *scheme_at(const struct options *options, size_t index)
{
    if (!options->scheme)
        return scabbard_scheme_at(index);
    return index == 0 ? options->scheme : NULL;
}

/* What --offload auto comes to. A scheme that cannot be opened is left to fail as it is tried. */
static enum way fastest_way(const struct backend *backend, const scabbard_scheme *scheme)
{
    scabbard_kem *kem;
    if (backend_try_kem(backend, &kem, scheme, backend->engine) != SCABBARD_OK)
        return WAY_MULTIPLY;
    enum way way = scabbard_kem_offload(kem) == SCABBARD_OFFLOAD_FULL ? WAY_FULL : WAY_MULTIPLY;
    if (!scabbard_kem_engine(kem))
        way = WAY_CPU;
    scabbard_kem_close(kem);
    return way;
}

/* Whether to try a scheme in this way. One that the user named is tried, and may fail. */
static bool is_wanted(const struct options *options, const struct backend *backend,
                      const scabbard_scheme *scheme, enum way way)
{
    if (way == WAY_CPU)
        return true;
    if (!backend->accelerator || (!options->scheme && !backend_engine_at(backend, scheme, 0)))
        return false;
    if (options->given[OPTION_OFFLOAD] && backend->offload == SCABBARD_OFFLOAD_AUTO)
        return way == fastest_way(backend, scheme);
    if (options->given[OPTION_OFFLOAD])
        return (way == WAY_FULL) == (backend->offload == SCABBARD_OFFLOAD_FULL);
    return way == WAY_MULTIPLY || (scabbard_accelerator_core(backend->accelerator)->has_offload &&
                                   !backend_refuses_full_offload(backend, scheme));
}

static bool run_way(const struct bench *bench, struct result *result)
{
    struct backend place = backend_in_way(bench->backend, result->way);
    scabbard_kem *kem = backend_open_kem(&place, result->scheme);
    result->engine = scabbard_kem_engine(kem);
    const bool measured =
        kem && bench_measure(bench, kem, result) && bench_measure_throughput(bench, kem, result);
    scabbard_kem_close(kem);
    return measured;
}

int run_bench(const struct options *options, struct backend *backend)
{
    static struct stopwatch stopwatch; /* main closes the backend later */
    struct bench bench = {backend, options->given[OPTION_CASES] ? options->cases : 0, 0};
    size_t schemes = 1;
    size_t count = 0;
    bool measured = true;

    backend->stopwatch = &stopwatch;
    if (!backend_open(backend) || !bench_time_fabric_clock(&bench))
        return EXIT_FAILURE;
    while (scheme_at(options, schemes))
        schemes++;

    struct result *results = allocate(schemes * WAY_COUNT, sizeof *results);
    for (size_t i = 0; i < schemes; i++) {
        const scabbard_scheme *scheme = scheme_at(options, i);
        for (enum way way = WAY_CPU; way < WAY_COUNT && measured; way++) {
            if (!is_wanted(options, backend, scheme, way))
                continue;
            results[count] = (struct result){.scheme = scheme, .way = way};
            measured = run_way(&bench, &results[count++]);
        }
    }
    if (measured)
        (options->given[OPTION_JSON] ? bench_print_json : bench_print_table)(&bench, results,
                                                                             count);
    free(results);
    return exit_status(measured);
}
