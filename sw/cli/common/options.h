/* The command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdbool.h>

#include <scabbard/scabbard.h>

#include "common/print.h"

#define DEFAULT_DEVICE "/dev/scabbard0"
#define KAT_DEFAULT_COUNT 100
#define KAT_MAX_COUNT 10000

enum option {
    OPTION_SCHEME,
    OPTION_PK,
    OPTION_SK,
    OPTION_CT,
    OPTION_SS,
    OPTION_COINS,
    OPTION_FORMAT,
    OPTION_FILE, /* the word after the command */
    OPTION_CASES,
    OPTION_CHECK,
    OPTION_JSON,
    OPTION_BACKEND,
    OPTION_ENGINE,
    OPTION_OFFLOAD,
    OPTION_WAVEFORM,
    OPTION_TIMELINE,
    OPTION_COMPARE,
    OPTION_FORCE,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
};

/* A set of options is an OR of these. */
#define WITH(NAME) (1U << OPTION_##NAME)

struct option_spec {
    const char *name;
    const char *value; /* its name in the help; NULL for a flag */
    const char *help;
};

extern const struct option_spec option_specs[OPTION_COUNT];

/* Such as "--pk FILE". */
struct line option_usage(enum option option);

struct options {
    const char *command;
    char *given[OPTION_COUNT];     /* NULL if absent; for a flag, its own name */
    const scabbard_scheme *scheme; /* NULL if absent */
    scabbard_kem_storage own_set;
    const char *engine; /* as the library spells it; NULL if absent */
    unsigned cases;
    bool writes_pem;
};

/* Both complain of wrong usage. The first splits the words; the second checks their values. */
bool options_parse(struct options *options, int argc, char **argv);
bool options_check(struct options *options, unsigned required, unsigned allowed);

#endif
