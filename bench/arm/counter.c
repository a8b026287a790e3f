/* A plug-in for QEMU that counts executed instructions between marks.
 *
 * A Linux program marks with getppid(), which nothing else calls, and a bare one by calling the
 * function at mark=ADDRESS. For each stretch from an odd mark to the next, the file named by
 * out=FILE gets a line of JSON:
 *
 *     {"blocks": [[ADDRESS, INSTRUCTIONS], ...], "trace": DIGEST}
 *
 * With trace=on, the digest covers the address of every block run and of every load and store, in
 * order. No distribution ships QEMU's plug-in header, so the few declarations are here. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ARM_GETPPID 64
#define NO_REGISTERS 0
#define LOADS_AND_STORES 3

typedef uint64_t plugin_id;
typedef void on_translation(plugin_id id, void *block);
typedef void on_execution(unsigned cpu, void *data);
typedef void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data);
typedef void on_system_call(plugin_id id, unsigned cpu, int64_t number, uint64_t, uint64_t,
                            uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);

void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id id, on_translation *callback);
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, on_execution *callback, int flags,
                                          void *data);
void qemu_plugin_register_vcpu_mem_cb(void *instruction, on_access *callback, int flags, int kinds,
                                      void *data);
void qemu_plugin_register_vcpu_syscall_cb(plugin_id id, on_system_call *callback);
size_t qemu_plugin_tb_n_insns(const void *block);
uint64_t qemu_plugin_tb_vaddr(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);

int qemu_plugin_version = PLUGIN_VERSION;

typedef struct block_count {
    struct block_count *next;
    uint64_t address;
    uint64_t length;
    uint64_t runs;
} block_count;

static block_count *blocks;
static FILE *out;
static uint64_t mark_address = UINT64_MAX;
static bool tracing;
static bool counting;
static uint64_t digest;

static void trace(uint64_t word)
{
    digest = (digest ^ word) * 0x9E3779B97F4A7C15;
    digest ^= digest >> 29;
}

static void executed(unsigned cpu, void *data)
{
    (void)cpu;
    block_count *block = data;
    block->runs++;
    trace(block->address);
}

static void accessed(unsigned cpu, uint32_t kind, uint64_t address, void *data)
{
    (void)cpu, (void)kind, (void)data;
    trace(address);
}

static void report(void)
{
    const char *separator = "";
    fputs("{\"blocks\": [", out);
    for (const block_count *block = blocks; block; block = block->next) {
        if (block->runs == 0)
            continue;
        fprintf(out, "%s[%" PRIu64 ", %" PRIu64 "]", separator, block->address,
                block->runs * block->length);
        separator = ", ";
    }
    fprintf(out, "], \"trace\": %" PRIu64 "}\n", digest);
    fflush(out);
}

static void marked(unsigned cpu, void *data)
{
    (void)cpu, (void)data;
    if (counting)
        report();
    counting = !counting;
    digest = 0;
    for (block_count *block = blocks; block; block = block->next)
        block->runs = 0;
}

static void translated(plugin_id id, void *block)
{
    (void)id;
    if (qemu_plugin_tb_vaddr(block) == mark_address) {
        qemu_plugin_register_vcpu_tb_exec_cb(block, marked, NO_REGISTERS, NULL);
        return;
    }
    block_count *count = malloc(sizeof *count);
    if (!count)
        abort();
    *count = (block_count){blocks, qemu_plugin_tb_vaddr(block), qemu_plugin_tb_n_insns(block), 0};
    blocks = count;
    qemu_plugin_register_vcpu_tb_exec_cb(block, executed, NO_REGISTERS, count);
    for (size_t i = 0; tracing && i < count->length; i++)
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), accessed, NO_REGISTERS,
                                         LOADS_AND_STORES, NULL);
}

static void called_system(plugin_id id, unsigned cpu, int64_t number, uint64_t a, uint64_t b,
                          uint64_t c, uint64_t d, uint64_t e, uint64_t f, uint64_t g, uint64_t h)
{
    (void)id, (void)a, (void)b, (void)c, (void)d, (void)e, (void)f, (void)g, (void)h;
    if (number == ARM_GETPPID)
        marked(cpu, NULL);
}

int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv)
{
    (void)info;
    for (int i = 0; i < argc; i++) {
        if (strncmp(argv[i], "out=", 4) == 0)
            out = fopen(argv[i] + 4, "we");
        if (strncmp(argv[i], "mark=", 5) == 0)
            mark_address = strtoull(argv[i] + 5, NULL, 10);
        tracing |= strcmp(argv[i], "trace=on") == 0;
    }
    qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
    qemu_plugin_register_vcpu_syscall_cb(id, called_system);
    return out ? 0 : -1;
}
