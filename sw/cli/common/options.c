#include "common/options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <scabbard/job_format.h>

#include "common/schemes.h"

const struct option_spec option_specs[OPTION_COUNT] = {
    [OPTION_SCHEME] = {"--scheme", "S",
                       "one of the schemes below, in any letter case; a PEM key names its own"},
    [OPTION_PK] = {"--pk", "FILE", "the public key"},
    [OPTION_SK] = {"--sk", "FILE", "the secret key"},
    [OPTION_CT] = {"--ct", "FILE", "the ciphertext"},
    [OPTION_SS] = {"--ss", "FILE", "the shared secret"},
    [OPTION_COINS] = {"--coins", "HEX", "use these bytes in place of random ones; for tests"},
    [OPTION_FORMAT] = {"--format", "F",
                       "how to write keys: raw (default), or pem, which names the scheme"},
    [OPTION_FILE] = {"FILE", NULL, "a key, a ciphertext or a shared secret"},
    [OPTION_CASES] = {"--count", "N",
                      "cases for kat (default: " TEXT_OF(
                          KAT_DEFAULT_COUNT) "), or samples for bench"},
    [OPTION_CHECK] = {"--check", "FILE", "check this .rsp file instead of printing one"},
    [OPTION_JSON] = {"--json", NULL, "print JSON"},
    [OPTION_BACKEND] = {"--backend", "B",
                        "cpu, sim, sim-fast, hls or a device (default: " DEFAULT_DEVICE
                        ", else cpu)"},
    [OPTION_ENGINE] = {"--engine", "NAME",
                       "the core's engine (default: the fastest that serves the scheme)"},
    [OPTION_OFFLOAD] = {"--offload", "WHAT",
                        "multiply, full or auto (default: auto; multiply with --backend)"},
    [OPTION_WAVEFORM] = {"--waveform", "FILE", "with sim or sim-fast, write a VCD file"},
    [OPTION_TIMELINE] = {"--timeline", "FILE",
                         "with sim or sim-fast, write when each unit was busy, for Perfetto"},
    [OPTION_COMPARE] = {"--compare", "B",
                        "a second backend, whose cycles demo shows beside the first's"},
    [OPTION_FORCE] = {"--force", NULL, "replace files that exist"},
    [OPTION_HELP] = {"--help", NULL, "print the help"},
    [OPTION_VERSION] = {"--version", NULL, "print the version"},
};

struct line option_usage(enum option option)
{
    struct line usage = {0};
    line_list(&usage, " ", option_specs[option].name);
    if (option_specs[option].value)
        line_list(&usage, " ", option_specs[option].value);
    return usage;
}

static enum option find_option(const char *word, size_t len)
{
    if (strcmp(word, "-h") == 0)
        return OPTION_HELP;
    enum option option = 0;
    while (option < OPTION_COUNT && (strlen(option_specs[option].name) != len ||
                                     strncmp(option_specs[option].name, word, len) != 0))
        option++;
    return option;
}

bool options_parse(struct options *options, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        char *word = argv[i];
        if (word[0] != '-' || strcmp(word, "-") == 0) {
            if (options->given[OPTION_FILE])
                return complain("unexpected argument '%s'", word);
            if (options->command)
                options->given[OPTION_FILE] = word;
            else
                options->command = word;
            continue;
        }

        const size_t len = strcspn(word, "=");
        const enum option option = find_option(word, len);
        if (option == OPTION_COUNT)
            return complain("unknown option '%.*s'", (int)len, word);
        const struct option_spec *spec = &option_specs[option];
        if (options->given[option])
            return complain("%s is given twice", spec->name);

        char *value = word[len] ? word + len + 1 : NULL;
        if (!spec->value && value)
            return complain("%s takes no value", spec->name);
        if (spec->value && !value && i + 1 < argc && strncmp(argv[i + 1], "--", 2) != 0)
            value = argv[++i];
        /* Empty coins get the message about their length. */
        if (spec->value && (!value || (!*value && option != OPTION_COINS)))
            return complain("%s needs a value: %s", spec->name, option_usage(option).text);
        options->given[option] = spec->value ? value : word;
    }
    return true;
}

static bool check_scheme(struct options *options, const char *name)
{
    struct line names = {0};
    char rule[SCABBARD_REFUSAL_BYTES];
    options->scheme = scheme_named(&options->own_set, name);
    if (!options->scheme && *scabbard_kem_refusal(rule, name, NULL))
        return complain("scheme '%s' breaks a rule: %s", name, rule);
    for (size_t i = 0; scabbard_any_scheme_at(i); i++)
        line_list(&names, ", ", scabbard_any_scheme_at(i)->name);
    return options->scheme || complain("unknown scheme '%s'; choose from %s", name, names.text);
}

static bool check_engine(struct options *options, const char *name)
{
    static const char *const engines[] = SCB_ENGINE_NAMES;
    struct line names = {0};
    for (size_t code = 1; code < COUNT_OF(engines); code++) {
        line_list(&names, ", ", engines[code]);
        if (strcasecmp(name, engines[code]) == 0)
            options->engine = engines[code];
    }
    return options->engine || complain("unknown engine '%s'; choose from %s", name, names.text);
}

static bool check_cases(struct options *options, const char *text)
{
    const unsigned long cases = text[strspn(text, "0123456789")] ? 0 : strtoul(text, NULL, 10);
    if (cases < 1 || cases > KAT_MAX_COUNT)
        return complain("--count takes a number from 1 to %d, not '%s'", KAT_MAX_COUNT, text);
    options->cases = (unsigned)cases;
    return true;
}

static bool check_format(struct options *options, const char *name)
{
    options->writes_pem = strcasecmp(name, "pem") == 0;
    return options->writes_pem || strcasecmp(name, "raw") == 0 ||
           complain("--format takes raw or pem, not '%s'", name);
}

bool options_check(struct options *options, unsigned required, unsigned allowed)
{
    char *const *given = options->given;
    struct line missing = {0};

    if (given[OPTION_FILE] && !(required & WITH(FILE)))
        return complain("unexpected argument '%s'", given[OPTION_FILE]);
    for (enum option option = 0; option < OPTION_COUNT; option++) {
        if (given[option] && !((required | allowed) >> option & 1))
            return complain("%s does not take %s", options->command, option_specs[option].name);
        if (!given[option] && (required >> option & 1))
            line_list(&missing, " ", option_usage(option).text);
    }
    if (missing.text[0])
        return complain("%s needs %s", options->command, missing.text);

    options->cases = KAT_DEFAULT_COUNT;
    return (!given[OPTION_SCHEME] || check_scheme(options, given[OPTION_SCHEME])) &&
           (!given[OPTION_ENGINE] || check_engine(options, given[OPTION_ENGINE])) &&
           (!given[OPTION_FORMAT] || check_format(options, given[OPTION_FORMAT])) &&
           (!given[OPTION_CASES] || check_cases(options, given[OPTION_CASES]));
}
