#include <string.h>

#include "commands/commands.h"
#include "common/schemes.h"

static void print_options(unsigned set, const char *before, const char *after)
{
    for (enum option option = 0; option < OPTION_COUNT; option++)
        if (set >> option & 1)
            printf(" %s%s%s", before, option_usage(option).text, after);
}

static void print_schemes(const char *heading, scheme_list *scheme_at)
{
    enum { WIDTH = 100 };
    const scabbard_scheme *scheme;
    size_t column = WIDTH;

    printf("\n%s:", heading);
    for (size_t i = 0; (scheme = scheme_at(i)); i++) {
        const size_t len = 1 + strlen(scheme->name);
        if (column + len > WIDTH) {
            fputs("\n ", stdout);
            column = 1;
        }
        printf(" %s", scheme->name);
        column += len;
    }
    putchar('\n');
}

void print_help(const struct command *commands, size_t count)
{
    unsigned shown = COMMON_OPTIONS | WITH(HELP) | WITH(VERSION);

    puts("Post-quantum key encapsulation, on the CPU or the Scabbard accelerator.\n\nUsage:");
    for (const struct command *command = commands; command < commands + count; command++) {
        printf("  scabbard %s", command->name);
        print_options(command->required, "", "");
        print_options(command->optional, "[", "]");
        printf("\n      %s\n", command->summary);
        shown |= command->required | command->optional;
    }

    puts("\nOptions:");
    for (enum option option = 0; option < OPTION_COUNT; option++)
        if (shown >> option & 1)
            printf("  %-17s%s\n", option_usage(option).text, option_specs[option].help);

    print_schemes("Schemes", scabbard_scheme_at);
    print_schemes("Other schemes, which may take more coins or lack full offload", other_scheme_at);
    puts("\nA set of your own changes n, l, q, p, c, B, eta or w. It carries no security claim:\n"
         "  --scheme espada,l=10,c=6");
    puts("\nFiles are read as raw bytes or hex, and keys also as PEM or DER; - is standard input "
         "or output.\nExit status: 0 for success, 1 for a failure, 2 for wrong usage.");
}
