/* Stands in for Xilinx's BSP under the example, and watches it. The nth argument holds words for
 * the fabric, which take effect after the example's nth line. */
#include "mailbox_client.h"
#include "xil_cache.h"
#include "xil_printf.h"

#include <stdarg.h>
#include <unistd.h>

#define PAINTED_BYTES 0x40000
#define PAINT 0xA5

static char **next_words;
static const char *heap_peak;
static unsigned long flushes, invalidations;

/* QEMU has no caches. jobs.c has a model of them. */
void Xil_DCacheFlushRange(INTPTR address, u32 len)
{
    flushes += address && len;
}

void Xil_DCacheInvalidateRange(INTPTR address, u32 len)
{
    invalidations += address && len;
}

void xil_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    if ((const char *)sbrk(0) > heap_peak)
        heap_peak = sbrk(0);
    if (*next_words) {
        mailbox_add(*next_words++);
        mailbox_send();
    }
}

int __real_main(void);
int __wrap_main(int argc, char **argv);

int __wrap_main(int argc, char **argv)
{
    next_words = argv + (argc > 0);
    volatile uint8_t *stack_top = __builtin_frame_address(0);
    for (size_t depth = 256; depth < PAINTED_BYTES; depth++) /* below this frame */
        *(stack_top - depth) = PAINT;
    const char *heap_start = heap_peak = sbrk(0);

    const int status = __real_main();

    unsigned long stack = PAINTED_BYTES - 1;
    while (*(stack_top - stack) == PAINT)
        stack--;
    mailbox_add("dirty-bytes");
    printf("stack=%lu heap=%ld flushes=%lu invalidations=%lu dirty=%s", stack,
           (long)(heap_peak - heap_start), flushes, invalidations, mailbox_send());
    return status;
}
