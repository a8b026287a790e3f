/* All that libscabbard needs of Xilinx's BSP for a Zynq-7000. */
#include "zynq.h"

#include <scabbard/axi_dma.h>
#include <scabbard/firmware.h>

#include <stdbool.h>

#include "xil_cache.h"
#include "xparameters.h"

#ifdef SDT /* a BSP made from a system device tree */
#define DMA_ADDRESS XPAR_XAXIDMA_0_BASEADDR
#define CPU_HZ XPAR_CPU_CORE_CLOCK_FREQ_HZ
#else
#define DMA_ADDRESS XPAR_AXIDMA_0_BASEADDR
#define CPU_HZ XPAR_CPU_CORTEXA9_0_CPU_CLK_FREQ_HZ
#endif

/* The Cortex-A9's global timer. XTime_GetTime() will not do: depending on the BSP's settings, it
 * reads a timer that has not started, or one that counts down. */
typedef struct global_timer {
    uint32_t low, high, control;
} global_timer;
#define TIMER ((volatile global_timer *)0xF8F00200)
#define TIMER_ENABLE 1
#define TIMER_HZ (CPU_HZ / 2)

/* They must be in DDR, which is all that the DMA reaches. */
static _Alignas(SCABBARD_AXI_DMA_ALIGNMENT) uint8_t request[SCABBARD_AXI_DMA_BUFFER_BYTES];
static _Alignas(SCABBARD_AXI_DMA_ALIGNMENT) uint8_t response[SCABBARD_AXI_DMA_BUFFER_BYTES];

static scabbard_axi_dma dma;

static void clean(void *context, void *memory, size_t len)
{
    (void)context;
    Xil_DCacheFlushRange((INTPTR)memory, (u32)len);
}

static void invalidate(void *context, void *memory, size_t len)
{
    (void)context;
    Xil_DCacheInvalidateRange((INTPTR)memory, (u32)len);
}

static uint64_t now(void *context)
{
    (void)context;
    uint32_t high, low;
    do {
        high = TIMER->high;
        low = TIMER->low;
    } while (TIMER->high != high);
    return (uint64_t)high << 32 | low;
}

/* The BSP maps every address to itself. */
static scabbard_axi_dma_buffer buffer_at(uint8_t *memory, size_t len)
{
    return (scabbard_axi_dma_buffer){memory, len, (uint32_t)(uintptr_t)memory};
}

scabbard_status zynq_open_accelerator(scabbard_accelerator **accelerator)
{
    TIMER->control |= TIMER_ENABLE;
    dma = (scabbard_axi_dma){
        .registers = (volatile void *)DMA_ADDRESS,
        .request = buffer_at(request, sizeof request),
        .response = buffer_at(response, sizeof response),
        .clean = clean,
        .invalidate = invalidate,
        .now = now,
        .timeout = TIMER_HZ, /* a second */
    };
    *accelerator = NULL;
    scabbard_transport transport;
    const scabbard_status status = scabbard_axi_dma_open(&transport, &dma);
    return status == SCABBARD_OK ? scabbard_accelerator_open(accelerator, &transport) : status;
}

const char *zynq_explain(scabbard_status status)
{
    const bool is_from_dma = status == SCABBARD_ERR_TIMEOUT || status == SCABBARD_ERR_TRANSPORT ||
                             status == SCABBARD_ERR_BAD_RESPONSE;
    return is_from_dma && dma.problem ? dma.problem : scabbard_strerror(status);
}

/* A Zynq-7000 has no generator of random numbers. Until this reads one of yours, only the _seeded
 * calls make keys and ciphertexts. */
int scabbard_firmware_random(uint8_t *out, size_t len)
{
    (void)out;
    (void)len;
    return -1;
}
