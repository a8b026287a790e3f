/* demo: a key exchange with each scheme, made in each way that the backend has, as a table.
 * With --compare, a further table has the full offload of two backends side by side. */
#include <inttypes.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "commands/commands.h"
#include "common/exchange.h"
#include "common/schemes.h"

enum step { KEYGEN, ENCAPS, DECAPS, STEP_COUNT };
enum side { LEFT, RIGHT, SIDE_COUNT };
enum { CYCLES_WIDTH = 7 };

struct table {
    scheme_list *scheme_at;
    enum way last_way;
    int cycles_width;
    const char *way_headings;
};

/* A line has room for longer names and counts only without the columns of full offload. */
static const struct table tables[] = {
    {scabbard_scheme_at, WAY_FULL, CYCLES_WIDTH, "---- multiplier ----  --- full offload ---"},
    {other_scheme_at, WAY_MULTIPLY, 11, "---------- multiplier ----------"},
};

static const char *const step_names[STEP_COUNT] = {"keygen", "encaps", "decaps"};

struct style {
    const char *bold, *faint, *good, *bad, *plain;
};

struct demo {
    const struct backend *backend;
    struct style style;
    unsigned run, on_core, agreed;
};

/* Every way takes the same coins, so all must give the same bytes. */
struct row {
    const scabbard_scheme *scheme;
    const char *engine;  /* NULL if the core has none for the scheme */
    struct buffer coins; /* for keygen, and then for encaps */
    struct exchange exchanges[WAY_COUNT];
    uint64_t cycles[WAY_COUNT][STEP_COUNT];
    uint64_t cpu_microseconds;
    bool agrees;
};

static struct style choose_style(void)
{
    const char *terminal = getenv("TERM");
    const char *no_color = getenv("NO_COLOR");
    if (isatty(STDOUT_FILENO) && terminal && strcmp(terminal, "dumb") != 0 &&
        !(no_color && *no_color))
        return (struct style){"\033[1m", "\033[2m", "\033[32m", "\033[1;31m", "\033[0m"};
    return (struct style){"", "", "", "", ""};
}

static bool can_offload(const struct backend *backend)
{
    return backend->accelerator && scabbard_accelerator_core(backend->accelerator)->has_offload;
}

/* Close the row either way. */
static scabbard_status row_open(struct row *row, const scabbard_scheme *scheme)
{
    enum { MOST_AT_ONCE = 256 }; /* getentropy()'s limit */
    const size_t len = scheme->keygen_coins_bytes + scheme->encaps_coins_bytes;

    *row = (struct row){scheme, .coins = buffer_new(len), .agrees = true};
    for (enum way way = WAY_CPU; way < WAY_COUNT; way++)
        row->exchanges[way] = exchange_new(scheme);
    for (size_t at = 0; at < len; at += MOST_AT_ONCE)
        if (getentropy(row->coins.bytes + at, len - at < MOST_AT_ONCE ? len - at : MOST_AT_ONCE))
            return SCABBARD_ERR_RANDOM;
    return SCABBARD_OK;
}

static void row_close(struct row *row)
{
    for (enum way way = WAY_CPU; way < WAY_COUNT; way++)
        exchange_free(&row->exchanges[way]);
    buffer_free(&row->coins);
}

static scabbard_status run_way(struct row *row, enum way way, const struct backend *chosen)
{
    const struct backend backend = backend_in_way(chosen, way);
    struct exchange *exchange = &row->exchanges[way];
    scabbard_kem *kem;

    scabbard_status status =
        backend_try_kem(&backend, &kem, row->scheme, way == WAY_CPU ? NULL : row->engine);

    const uint64_t start = (uint64_t)now_us();
    for (enum step step = KEYGEN; step < STEP_COUNT && status == SCABBARD_OK; step++) {
        const uint64_t before = backend_cycles(&backend);
        if (step == KEYGEN)
            status = exchange_keygen(exchange, kem, row->coins.bytes);
        else if (step == ENCAPS)
            status =
                exchange_encaps(exchange, kem, row->coins.bytes + row->scheme->keygen_coins_bytes);
        else
            status = exchange_decaps(exchange, kem);
        row->cycles[way][step] = backend_cycles(&backend) - before;
    }
    if (way == WAY_CPU)
        row->cpu_microseconds = (uint64_t)now_us() - start;
    scabbard_kem_close(kem);

    row->agrees = row->agrees && exchange_agrees(exchange) &&
                  exchange_equals(exchange, &row->exchanges[WAY_CPU]);
    return status;
}

/* Right-aligned, with commas between the thousands; a dash for zero. */
static void print_number(int width, uint64_t number)
{
    struct line digits = {0};
    uint64_t unit = 1;
    while (number / unit >= 1000)
        unit *= 1000;
    line_add(&digits, "%" PRIu64, number / unit);
    while ((unit /= 1000) > 0)
        line_add(&digits, ",%03" PRIu64, number / unit % 1000);
    printf(" %*s", width - 1, number ? digits.text : "-");
}

static void print_heading(const struct demo *demo)
{
    printf("\n  %sScabbard %s: a post-quantum key exchange with each scheme%s\n  Backend ",
           demo->style.bold, scabbard_version(), demo->style.plain);
    print_escaped(stdout, demo->backend->name);
    printf(": %s\n", demo->backend->description);
}

static int name_width(const struct table *table)
{
    return scheme_name_width(table->scheme_at) + 2;
}

static int way_width(const struct table *table)
{
    return 1 + STEP_COUNT * table->cycles_width;
}

static void print_table_heading(const struct demo *demo, const struct table *table)
{
    const struct style *style = &demo->style;
    const char *cycles = demo->backend->plugin ? "simulated cycles" : "fabric cycles";
    const int indent = name_width(table);

    printf("\n%s%*s%35s  %s%s\n", style->bold, indent, "", "CPU only", table->way_headings,
           style->plain);
    printf("%s%*s%22s%13s", style->faint, indent, "", "bytes", "measured");
    for (enum way way = WAY_MULTIPLY; way <= table->last_way; way++)
        printf("%*s", way_width(table), cycles);
    printf("%s\n  %s%-*s%-7s%6s%6s%6s%8s", style->plain, style->bold, indent, "scheme", "engine",
           "pk", "sk", "ct", "us");
    for (enum way way = WAY_MULTIPLY; way <= table->last_way; way++)
        for (enum step step = KEYGEN; step < STEP_COUNT; step++)
            printf("%*s", table->cycles_width + (step == KEYGEN), step_names[step]);
    printf("  secrets%s\n", style->plain);
}

static void print_verdict(const struct style *style, bool agrees)
{
    printf("  %s%s%s\n", agrees ? style->good : style->bad, agrees ? "agree" : "DIFFER",
           style->plain);
}

static void print_row(const struct demo *demo, const struct table *table, const struct row *row)
{
    printf("  %-*s%-7s", name_width(table), row->scheme->title, row->engine ? row->engine : "-");
    for (enum item item = ITEM_PK; item <= ITEM_CT; item++)
        print_number(6, item_bytes(row->scheme, item));
    print_number(8, row->cpu_microseconds);
    if (demo->backend->accelerator && !row->engine) {
        struct line note = {0};
        const char *lacking = scabbard_scheme_engine_at(row->scheme, 0);
        line_add(&note, "  ran on the CPU: no %s engine", lacking ? lacking : "suitable");
        printf("%-*s", (int)(table->last_way - WAY_CPU) * way_width(table), note.text);
    } else {
        for (enum way way = WAY_MULTIPLY; way <= table->last_way; way++)
            for (enum step step = KEYGEN; step < STEP_COUNT; step++)
                print_number(table->cycles_width + (step == KEYGEN), row->cycles[way][step]);
    }
    print_verdict(&demo->style, row->agrees);
}

static void print_summary(const struct demo *demo)
{
    const struct backend *backend = demo->backend;
    const struct style *style = &demo->style;

    printf("\n  %s%u of %u exchanges agree%s on a fresh %d-byte secret; %u ran on the core and %u "
           "on the CPU alone.\n",
           demo->agreed == demo->run ? style->good : style->bad, demo->agreed, demo->run,
           style->plain, SCABBARD_SHARED_SECRET_BYTES, demo->on_core, demo->run - demo->on_core);
    puts("  Each way took the same coins. The CPU's time is for one whole exchange on this "
         "machine.");
    if (!backend->accelerator)
        puts("  To run the RTL without a board, add --backend sim.");
    else if (scabbard_accelerator_core(backend->accelerator)->has_counter)
        printf("  Cycles are for whole jobs, transfers included; %u make a microsecond at the "
               "design clock.\n  With only the multiplier in the fabric, the CPU still hashes, "
               "samples and packs.\n",
               scabbard_accelerator_core(backend->accelerator)->design_mhz);
    else
        puts("  This core does not count cycles.");
    if (backend->accelerator && !can_offload(backend))
        puts("  This core has no full offload.");
    putchar('\n');
}

static bool show_scheme(struct demo *demo, const struct table *table, const scabbard_scheme *scheme)
{
    const struct backend *backend = demo->backend;
    const char *engine = backend_engine_at(backend, scheme, 0);
    struct row row;

    if (backend->engine && !engine)
        return true;
    /* The one place where a named backend gives way to the CPU. The row says so. */
    const enum way last = !engine ? WAY_CPU : can_offload(backend) ? table->last_way : WAY_MULTIPLY;
    scabbard_status status = row_open(&row, scheme);
    row.engine = engine;
    for (enum way way = WAY_CPU; way <= last && status == SCABBARD_OK; way++)
        status = run_way(&row, way, backend);

    const bool finished = backend_succeeded(backend, status);
    if (finished) {
        print_row(demo, table, &row);
        demo->run++;
        demo->on_core += engine != NULL;
        demo->agreed += row.agrees;
    }
    row_close(&row);
    return finished;
}

static void print_comparison_heading(const struct style *style, const struct backend *const *sides)
{
    printf("  %sFull offload side by side, in cycles%s\n", style->bold, style->plain);
    for (enum side side = LEFT; side < SIDE_COUNT; side++) {
        fputs(side == LEFT ? "  Left:  " : "  Right: ", stdout);
        print_escaped(stdout, sides[side]->name);
        printf(", %s\n", sides[side]->description);
    }
    printf("\n  %s%-11s", style->bold, "scheme");
    for (enum side side = LEFT; side < SIDE_COUNT; side++)
        printf("   %-7s keygen encaps decaps", "engine");
    printf("   speed-up  secrets%s\n", style->plain);
}

/* Prints one side of a row, and adds its cycles to `total`. Without the units it prints dashes. */
static bool compare_side(struct row *row, const struct backend *backend, uint64_t *total)
{
    row->engine = can_offload(backend) ? backend_engine_at(backend, row->scheme, 0) : NULL;
    memset(row->cycles, 0, sizeof row->cycles);
    if (row->engine && !backend_succeeded(backend, run_way(row, WAY_FULL, backend)))
        return false;
    printf("   %-7s", row->engine ? row->engine : "-");
    for (enum step step = KEYGEN; step < STEP_COUNT; step++) {
        print_number(CYCLES_WIDTH, row->cycles[WAY_FULL][step]);
        *total += row->cycles[WAY_FULL][step];
    }
    return true;
}

static bool compare_scheme(struct demo *demo, const struct backend *const *sides,
                           const scabbard_scheme *scheme)
{
    struct row row;
    uint64_t totals[SIDE_COUNT] = {0};

    scabbard_status status = row_open(&row, scheme);
    if (status == SCABBARD_OK)
        status = run_way(&row, WAY_CPU, sides[LEFT]);
    printf("  %-11s", scheme->title);
    const bool finished = backend_succeeded(sides[LEFT], status) &&
                          compare_side(&row, sides[LEFT], &totals[LEFT]) &&
                          compare_side(&row, sides[RIGHT], &totals[RIGHT]);
    if (finished) {
        if (totals[LEFT] && totals[RIGHT])
            printf("%11.1f", (double)totals[LEFT] / (double)totals[RIGHT]);
        else
            printf("%11s", "-");
        print_verdict(&demo->style, row.agrees);
        demo->run++;
        demo->agreed += row.agrees;
    }
    row_close(&row);
    return finished;
}

static bool show_ways(struct demo *demo)
{
    print_heading(demo);
    for (const struct table *table = tables; table < tables + COUNT_OF(tables); table++) {
        print_table_heading(demo, table);
        for (size_t i = 0; table->scheme_at(i) && stdout_flush(); i++)
            if (!show_scheme(demo, table, table->scheme_at(i)))
                return false;
    }
    print_summary(demo);
    return true;
}

static bool show_comparison(struct demo *demo, const struct backend *other)
{
    const struct backend *const sides[SIDE_COUNT] = {demo->backend, other};

    print_comparison_heading(&demo->style, sides);
    for (size_t i = 0; scabbard_scheme_at(i) && stdout_flush(); i++)
        if (!compare_scheme(demo, sides, scabbard_scheme_at(i)))
            return false;
    puts("\n  The speed-up is of a whole exchange, in the fabric's cycles alone.\n");
    return true;
}

int run_demo(const struct options *options, struct backend *backend)
{
    const char *compared = options->given[OPTION_COMPARE];
    struct demo demo = {.backend = backend, .style = choose_style()};
    struct backend other = {0};

    if (compared && !backend_choose_place(&other, compared))
        return EXIT_USAGE;
    const bool finished = backend_open(backend) && (!compared || backend_open(&other)) &&
                          show_ways(&demo) && (!compared || show_comparison(&demo, &other));
    backend_close(&other);
    return exit_status(finished && demo.agreed == demo.run);
}
