/* Drives the polled transport behind a model of a write-back cache, and prints each call of a hook.
 * The CPU has one copy of each buffer and the DMA another, and only the hooks move bytes between.
 *
 * Its arguments are steps: `open`, `close`, `echo:WORDS`, `refused`, `spoil:WHAT`, `mend`, or words
 * for the fabric. The first four print a line that begins with "=". */
#include "mailbox_client.h"
#include "xparameters.h"

#include <scabbard/axi_dma.h>

#include <stdbool.h>
#include <string.h>

#define BUFFER_WORDS (SCABBARD_AXI_DMA_BUFFER_BYTES / sizeof(uint64_t))
#define REGISTERS ((volatile void *)XPAR_AXIDMA_0_BASEADDR)
#define TIMEOUT_POLLS 50000

typedef struct buffers {
    _Alignas(SCABBARD_AXI_DMA_ALIGNMENT) uint64_t request[BUFFER_WORDS];
    uint64_t response[BUFFER_WORDS];
} buffers;

static buffers cache, ddr;
static scabbard_axi_dma dma;
static scabbard_transport transport;

static unsigned long ask(const char *words)
{
    mailbox_add(words);
    return strtoul(mailbox_send(), NULL, 10);
}

static unsigned long count_dirty(const void *memory, size_t len)
{
    const uint64_t *words = memory;
    unsigned long count = 0;
    for (size_t i = 0; i < len / sizeof *words; i++)
        count += words[i] != 0;
    return count;
}

/* Moves a range between the copies, and says what the DMA had done by then. */
static void maintain(const char *hook, buffers *to, const buffers *from, void *memory, size_t len)
{
    const unsigned long busy = ask("busy");
    const size_t offset = (size_t)((uint8_t *)memory - (uint8_t *)&cache);
    const char *name = memory == cache.request    ? "request"
                       : memory == cache.response ? "response"
                                                  : "elsewhere";
    memcpy((uint8_t *)to + offset, (const uint8_t *)from + offset, len);
    printf("%s %s %lu %s busy=%lu transfers=%lu\n", hook, name, (unsigned long)len,
           count_dirty(memory, len) ? "data" : "zeros", busy, ask("transfers"));
}

static void clean(void *context, void *memory, size_t len)
{
    maintain("clean", context, &cache, memory, len);
}

static void invalidate(void *context, void *memory, size_t len)
{
    maintain("invalidate", &cache, context, memory, len);
}

static void skip_maintenance(void *context, void *memory, size_t len)
{
    (void)context, (void)memory, (void)len;
}

/* Counts its readings, and wraps around soon. */
static uint64_t now(void *context)
{
    static uint64_t time = UINT64_MAX - 100;
    (void)context;
    return time++;
}

static uint64_t stopped_clock(void *context)
{
    (void)context;
    return 0;
}

static bool is(const char *text, const char *other)
{
    return strcmp(text, other) == 0;
}

static void spoil(const char *what)
{
    /* Memory in place of the registers, in which a reset never ends. */
    static uint32_t dead[32], scatter_gather[32] = {0, 0x8};

    if (is(what, "no-registers"))
        dma.registers = NULL;
    else if (is(what, "odd-registers"))
        dma.registers = (uint8_t *)dead + 2;
    else if (is(what, "dead-registers"))
        dma.registers = dead;
    else if (is(what, "scatter-gather"))
        dma.registers = scatter_gather;
    else if (is(what, "no-memory"))
        dma.response.memory = NULL;
    else if (is(what, "short-buffer"))
        dma.request.len /= 2;
    else if (is(what, "odd-memory"))
        dma.request.memory = cache.request + 4;
    else if (is(what, "odd-bus-address"))
        dma.response.bus_address += 32;
    else if (is(what, "high-bus-address"))
        dma.response.bus_address = 0xFFFF0000;
    else if (is(what, "unmapped-bus-address"))
        dma.response.bus_address = 0x30000000;
    else if (is(what, "shared-memory"))
        dma.response.memory = cache.request + 8;
    else if (is(what, "shared-bus-address"))
        dma.response.bus_address -= 64;
    else if (is(what, "no-hook"))
        dma.invalidate = NULL;
    else if (is(what, "idle-clean"))
        dma.clean = skip_maintenance;
    else if (is(what, "idle-invalidate"))
        dma.invalidate = skip_maintenance;
    else if (is(what, "stopped-clock"))
        dma.now = stopped_clock;
    else if (is(what, "late-write")) /* by a DMA that did not stop */
        ddr.response[500] = 1;
    else if (is(what, "no-timeout"))
        dma.timeout = 0;
    else
        abort();
}

static void report(scabbard_status status, const char *outcome)
{
    const unsigned long dirty = count_dirty(&cache, sizeof cache) + count_dirty(&ddr, sizeof ddr);
    printf("=%d|%s|%lu|%lu|%s\n", status, outcome, dirty, ask("resets"),
           dma.problem ? dma.problem : "");
}

static void run(uint64_t command, size_t words)
{
    static uint64_t commands[BUFFER_WORDS], results[BUFFER_WORDS];
    static uint64_t secret = 1;
    commands[0] = command;
    for (size_t i = 1; i <= words; i++)
        commands[i] = secret *= 0x9E3779B97F4A7C15;
    const size_t len = words * SCB_WORD_BYTES;
    scabbard_job job = {commands, SCB_WORD_BYTES + len, results, len, 0, 0};

    const scabbard_status status = transport.run(transport.context, &job);
    report(status, status != SCABBARD_OK                     ? "failed"
                   : job.status != SCB_STATUS_OK             ? "refused"
                   : memcmp(results, commands + 1, len) == 0 ? "right"
                                                             : "wrong");
}

static void take_step(const char *step)
{
    if (is(step, "open")) {
        const scabbard_status status = scabbard_axi_dma_open(&transport, &dma);
        report(status, transport.run ? "open" : "failed");
    } else if (is(step, "close")) {
        transport.close(transport.context);
        report(SCABBARD_OK, "closed");
    } else if (is(step, "refused")) {
        run(SCB_PUT(COMMAND_OPCODE, SCB_MASK(COMMAND_OPCODE)), 20);
    } else if (strncmp(step, "echo:", 5) == 0) {
        const size_t words = strtoul(step + 5, NULL, 10);
        run(SCB_PUT(ECHO_OPCODE, SCB_OPCODE_ECHO) | SCB_PUT(ECHO_WORDS, words), words);
    } else if (strncmp(step, "spoil:", 6) == 0) {
        spoil(step + 6);
    } else if (is(step, "mend")) {
        dma.registers = REGISTERS;
    } else {
        ask(step);
    }
}

int main(int argc, char **argv)
{
    memset(&cache, 0xC5, sizeof cache);
    memset(&ddr, 0xDD, sizeof ddr);
    dma = (scabbard_axi_dma){
        .registers = REGISTERS,
        .request = {cache.request, sizeof cache.request, (uint32_t)(uintptr_t)ddr.request},
        .response = {cache.response, sizeof cache.response, (uint32_t)(uintptr_t)ddr.response},
        .context = &ddr,
        .clean = clean,
        .invalidate = invalidate,
        .now = now,
        .timeout = TIMEOUT_POLLS,
    };
    for (int i = 1; i < argc; i++)
        take_step(argv[i]);
    return 0;
}
