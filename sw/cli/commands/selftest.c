/* selftest: runs the checks in order, and reports each as it ends. */
#include <string.h>

#include "commands/commands.h"
#include "common/schemes.h"
#include "io/json.h"
#include "selftest/checks.h"

enum { INDENT = 23, WIDTH = 100 };

struct report {
    struct json *json; /* NULL for text */
    unsigned verdicts[NOT_CHECKED + 1];
    struct line last_advice;
};

struct check {
    const char *name;
    enum verdict verdict;
    struct problem found;
    const scabbard_scheme *scheme; /* for known answers */
    const char *engine;
    double mhz; /* for the clock; 0 unless measured */
};

static void print_advice(const char *advice)
{
    while (*advice) {
        size_t len = strlen(advice);
        if (len > WIDTH - INDENT)
            for (len = WIDTH - INDENT; len > 1 && advice[len] != ' ';)
                len--;
        printf("%*s%.*s\n", INDENT, "", (int)len, advice);
        advice += len + (advice[len] == ' ');
    }
}

static void print_check(struct report *report, const struct check *check)
{
    static const char *const words[] = {"ok", "FAILED", "not checked"};

    printf("%-10s%-*s", check->name, INDENT - 10, words[check->verdict]);
    print_escaped(stdout, check->found.what.text);
    putchar('\n');
    if (check->found.advice.text[0] &&
        strcmp(check->found.advice.text, report->last_advice.text) != 0) {
        print_advice(check->found.advice.text);
        report->last_advice = check->found.advice;
    }
    stdout_flush();
}

static void json_check(struct json *json, const struct check *check)
{
    static const char *const words[] = {"passed", "failed", "not checked"};

    json_open(json, NULL, '{');
    json_string(json, "name", check->name);
    json_string(json, "result", words[check->verdict]);
    json_string(json, "detail", check->found.what.text);
    json_string(json, "advice", check->found.advice.text[0] ? check->found.advice.text : NULL);
    if (check->scheme) {
        json_string(json, "scheme", check->scheme->name);
        json_string(json, "engine", check->engine);
    }
    if (check->mhz > 0)
        json_real(json, "measured_mhz", check->mhz);
    json_close(json, '}');
}

/* Returns whether the check did not fail. */
static bool record(struct report *report, const struct check *check)
{
    report->verdicts[check->verdict]++;
    if (report->json)
        json_check(report->json, check);
    else
        print_check(report, check);
    return check->verdict != FAILED;
}

static enum verdict check_identity(struct backend *backend, struct problem *found)
{
    if (!backend_try_open(backend, found))
        return FAILED;
    if (!backend->accelerator) {
        line_add(&found->what, "there is no core, link or clock to check");
        line_add(&found->advice, "To test a board, give --backend %s.", DEFAULT_DEVICE);
        return NOT_CHECKED;
    }
    const scabbard_core *core = scabbard_accelerator_core(backend->accelerator);
    line_add(&found->what, "a Scabbard core: %s, job format %u", core->implementation,
             core->version);
    return PASSED;
}

static void check_scheme(struct report *report, const struct backend *backend,
                         const scabbard_scheme *scheme, bool on_each_engine)
{
    const char *engine = backend_engine_at(backend, scheme, 0);
    size_t next = 1;

    if (backend->accelerator && !engine) {
        struct check check = {"answers", NOT_CHECKED, .scheme = scheme};
        line_add(&check.found.what, "%s: the core has no engine for it", scheme->name);
        if (!backend->engine)
            record(report, &check);
        return;
    }
    do {
        struct check check = {"answers", .scheme = scheme, .engine = engine};
        check.verdict = check_answers(backend, &check.found, scheme, engine);
        record(report, &check);
    } while (on_each_engine && (engine = backend_engine_at(backend, scheme, next++)));
}

/* The listed schemes try every engine, so one is enough for each of the others. */
static void check_schemes(struct report *report, const struct backend *backend)
{
    const struct backend multiplier = backend_in_way(backend, WAY_MULTIPLY);

    for (size_t i = 0; scabbard_scheme_at(i); i++)
        check_scheme(report, backend, scabbard_scheme_at(i), true);
    for (size_t i = 0; backend->offload != SCABBARD_OFFLOAD_FULL && other_scheme_at(i); i++)
        check_scheme(report, &multiplier, other_scheme_at(i), false);
}

/* Without a core that answers and a sound link, the later checks would only mislead. */
static void run_checks(struct report *report, struct backend *backend, bool every_offload)
{
    struct check check = {.name = "identity"};
    check.verdict = check_identity(backend, &check.found);
    if (!record(report, &check))
        return;

    if (backend->accelerator) {
        check = (struct check){.name = "link"};
        check.verdict = check_link(backend, &check.found);
        if (!record(report, &check))
            return;
        check = (struct check){.name = "clock"};
        check.verdict = check_clock(backend, &check.found, &check.mhz);
        record(report, &check);
    }
    if (every_offload)
        backend->offload = SCABBARD_OFFLOAD_MULTIPLY;
    check_schemes(report, backend);
    if (every_offload && backend->accelerator &&
        scabbard_accelerator_core(backend->accelerator)->has_offload) {
        backend->offload = SCABBARD_OFFLOAD_FULL;
        check_schemes(report, backend);
    }
}

int run_selftest(const struct options *options, struct backend *backend)
{
    struct json json = {0};
    struct report report = {.json = options->given[OPTION_JSON] ? &json : NULL};

    if (report.json) {
        json_open(&json, NULL, '{');
        json_string(&json, "backend", backend->name);
        json_open(&json, "checks", '[');
    } else {
        fputs("Testing ", stdout);
        print_escaped(stdout, backend->name);
        printf(": %s\n\n", backend->description);
    }

    run_checks(&report, backend, !options->given[OPTION_OFFLOAD]);

    const bool passed = report.verdicts[FAILED] == 0;
    if (report.json) {
        json_close(&json, ']');
        json_bool(&json, "passed", passed);
        json_close(&json, '}');
    } else {
        printf("\n%s: %u ok, %u failed, %u not checked%s\n", passed ? "PASSED" : "FAILED",
               report.verdicts[PASSED], report.verdicts[FAILED], report.verdicts[NOT_CHECKED],
               backend->plugin || backend->is_device ? "" : "; no accelerator was tested");
    }
    return exit_status(passed);
}
