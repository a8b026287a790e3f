#include <inttypes.h>
#include <string.h>
#include <sys/utsname.h>

#include "bench/bench.h"
#include "common/schemes.h"
#include "io/json.h"

#ifdef __clang__
#define COMPILER "clang " __clang_version__
#else
#define COMPILER "gcc " __VERSION__
#endif
#ifdef __OPTIMIZE__
#define IS_OPTIMISED true
#else
#define IS_OPTIMISED false
#endif

static const char *const operation_names[OPERATION_COUNT] = {"keygen", "encaps", "decaps"};
static const char *const way_names[WAY_COUNT] = {"cpu", "multiply", "full"};
static const char *const share_names[SHARE_COUNT] = {"hashing", "multiplying", "transfer", "rest"};

/* Table 5 of the Scabbard paper (TCHES 2021): microseconds on a ZedBoard. */
static const struct {
    const char *scheme;
    const char *engine; /* "": their software, which multiplies by schoolbook */
    unsigned us[OPERATION_COUNT];
} paper[] = {
    {"espada", "", {51373, 55706, 58527}},    {"espada", "espada", {9618, 10460, 9820}},
    {"sable", "", {47032, 62611, 77095}},     {"sable", "sable", {2406, 3114, 2765}},
    {"sable", "florete", {2958, 3714, 3419}}, {"saber", "", {17659, 22438, 27001}},
    {"saber", "florete", {3273, 4147, 3844}},
};

/* 0 if the paper has no such figure, or if this is no board. */
static unsigned paper_us(const struct bench *bench, const struct result *result, size_t operation)
{
    for (size_t i = 0; bench->backend->is_device && i < COUNT_OF(paper); i++)
        if (strcmp(paper[i].scheme, result->scheme->name) == 0 &&
            strcmp(paper[i].engine, result->engine ? result->engine : "") == 0)
            return paper[i].us[operation];
    return 0;
}

static struct line describe_machine(void)
{
    static const char key[] = "model name";
    struct line machine = {0};
    struct utsname system;
    char text[256];

    FILE *cpuinfo = fopen("/proc/cpuinfo", "re");
    while (cpuinfo && !machine.text[0] && fgets(text, sizeof text, cpuinfo)) {
        const char *model = strstr(text, ": ");
        if (model && strncmp(text, key, strlen(key)) == 0)
            line_add(&machine, "%.*s, ", (int)strcspn(model + 2, "\n"), model + 2);
    }
    if (cpuinfo)
        fclose(cpuinfo);
    if (uname(&system) == 0)
        line_add(&machine, "%s %s %s", system.sysname, system.release, system.machine);
    return machine;
}

static void print_heading(const struct bench *bench)
{
    const struct backend *backend = bench->backend;
    fputs("Machine  ", stdout);
    print_escaped(stdout, describe_machine().text);
    printf("\nBuild    scabbard %s, %s%s, %s kernels\nBackend  ", scabbard_version(), COMPILER,
           IS_OPTIMISED ? "" : ", not optimised", scabbard_cpu_kernels());
    print_escaped(stdout, backend->name);
    printf(": %s", backend->description);
    if (bench->fabric_mhz > 0)
        printf(", at a measured %.1f MHz", bench->fabric_mhz);
    puts("\n\nTimes are measured here, in microseconds.");
    if (backend->plugin)
        puts("With offload they are the simulator's, and say nothing of a board; the cycles do.");
    if (backend->is_device)
        puts("The last column is quoted from the paper's Table 5, whose software is schoolbook.");
}

void bench_print_table(const struct bench *bench, const struct result *results, size_t count)
{
    const bool has_core = bench->backend->accelerator != NULL;
    const int named_width = scheme_name_width(scabbard_any_scheme_at);
    const int first_width = (int)strlen(results->scheme->name); /* it may be a set of one's own */
    const int width = first_width > named_width ? first_width : named_width;
    print_heading(bench);
    printf("\n%-*s  %-9s  %-8s %7s %9s %9s %9s %9s %9s %9s %11s %9s %8s%s%s\n", width, "scheme",
           "operation", "way", "samples", "median", "p99", "batch/s", "queue/s", "one-key/s",
           share_names[HASHING], share_names[MULTIPLYING], share_names[TRANSFER], share_names[REST],
           has_core ? "   cycles" : "", bench->backend->is_device ? "    paper" : "");
    for (const struct result *result = results; result < results + count; result++) {
        for (size_t i = 0; i < OPERATION_COUNT; i++) {
            const struct timing *timing = &result->timings[i];
            const double *share = timing->share_us;
            printf("%-*s  %-9s  %-8s %7u %9.1f %9.1f %9.0f %9.0f", width, result->scheme->name,
                   operation_names[i], way_names[result->way], timing->samples, timing->median_us,
                   timing->p99_us, timing->batch_per_second, timing->in_flight_per_second);
            if (i == BENCH_KEYGEN)
                printf(" %9s", "-");
            else
                printf(" %9.0f", timing->one_key_per_second);
            printf(" %9.1f %11.1f %9.1f %8.1f", share[HASHING], share[MULTIPLYING], share[TRANSFER],
                   share[REST]);
            if (has_core)
                printf(" %8" PRIu64, timing->fabric_cycles);
            if (paper_us(bench, result, i))
                printf(" %8u", paper_us(bench, result, i));
            putchar('\n');
        }
    }
}

static void write_timing(struct json *json, const struct bench *bench, const struct result *result,
                         size_t operation)
{
    const struct timing *timing = &result->timings[operation];
    json_open(json, NULL, '{');
    json_string(json, "scheme", result->scheme->name);
    json_string(json, "operation", operation_names[operation]);
    json_string(json, "way", way_names[result->way]);
    json_string(json, "engine", result->engine);
    json_integer(json, "samples", timing->samples);
    json_real(json, "median_us", timing->median_us);
    json_real(json, "p99_us", timing->p99_us);
    json_integer(json, "batch_size", timing->batch_size);
    json_real(json, "batch_per_second", timing->batch_per_second);
    json_real(json, "in_flight_per_second", timing->in_flight_per_second);
    if (operation != BENCH_KEYGEN)
        json_real(json, "one_key_per_second", timing->one_key_per_second);
    json_integer(json, "permutations", timing->permutations);
    json_integer(json, "fabric_cycles", timing->fabric_cycles);
    json_open(json, "split_us", '{');
    for (size_t i = 0; i < SHARE_COUNT; i++)
        json_real(json, share_names[i], timing->share_us[i]);
    json_close(json, '}');
    if (paper_us(bench, result, operation))
        json_integer(json, "paper_us", paper_us(bench, result, operation));
    json_close(json, '}');
}

void bench_print_json(const struct bench *bench, const struct result *results, size_t count)
{
    struct json json = {0};
    json_open(&json, NULL, '{');
    json_string(&json, "machine", describe_machine().text);
    json_open(&json, "build", '{');
    json_string(&json, "version", scabbard_version());
    json_string(&json, "compiler", COMPILER);
    json_bool(&json, "optimised", IS_OPTIMISED);
    json_string(&json, "kernels", scabbard_cpu_kernels());
    json_close(&json, '}');
    json_string(&json, "backend", bench->backend->name);
    json_bool(&json, "simulated", bench->backend->plugin != NULL);
    if (bench->fabric_mhz > 0)
        json_real(&json, "measured_mhz", bench->fabric_mhz);
    json_open(&json, "results", '[');
    for (const struct result *result = results; result < results + count; result++)
        for (size_t i = 0; i < OPERATION_COUNT; i++)
            write_timing(&json, bench, result, i);
    json_close(&json, ']');
    json_close(&json, '}');
}
