/* A transport that polls the AXI DMA. It needs no operating system, interrupt or heap. See
 * docs/standalone.md. */
#ifndef SCABBARD_AXI_DMA_H
#define SCABBARD_AXI_DMA_H

#include <scabbard/transport.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The longest request or response. */
#define SCABBARD_AXI_DMA_BUFFER_BYTES ((size_t)SCB_MAX_WORDS * SCB_WORD_BYTES)

/* Whole cache lines: a Cortex-A9's have 32 bytes, and a Cortex-A53's 64. */
#define SCABBARD_AXI_DMA_ALIGNMENT 64

/* Memory that only the transport uses. It is zero between jobs, also behind the caches. */
typedef struct scabbard_axi_dma_buffer {
    void *memory;         /* aligned to SCABBARD_AXI_DMA_ALIGNMENT */
    size_t len;           /* SCABBARD_AXI_DMA_BUFFER_BYTES */
    uint32_t bus_address; /* where the DMA finds it, aligned likewise */
} scabbard_axi_dma_buffer;

/* It must stay in place and unchanged until the transport closes. The caller owns this struct, so
 * it will never grow. */
typedef struct scabbard_axi_dma {
    volatile void *registers; /* mapped as a device, with the fabric loaded and its clock running */
    scabbard_axi_dma_buffer request;
    scabbard_axi_dma_buffer response;

    void *context; /* given to the three hooks */
    /* Both act on every level of cache, and return when they have finished. A range starts a buffer
     * and is a multiple of SCABBARD_AXI_DMA_ALIGNMENT. For uncached buffers they may do nothing. */
    void (*clean)(void *context, void *memory, size_t len); /* writes back; may also invalidate */
    void (*invalidate)(void *context, void *memory, size_t len);
    /* A clock that never goes back, in any unit. Each poll reads it, so it may also yield. */
    uint64_t (*now)(void *context);
    uint64_t timeout; /* for a job, and for each step of a reset, in the clock's unit */

    /* ---- The library sets the rest ---- */

    /* One line on why the opening or the latest job failed here. NULL if it did not. */
    const char *problem;
    uint32_t tag;
    uint32_t needs_reset;
} scabbard_axi_dma;

/* Resets the DMA and the core, and zeroes the buffers. A member that breaks the rules above gives
 * SCABBARD_ERR_NULL, _OPTION or _OVERLAP before any register is touched.
 *
 * A job fails with SCABBARD_ERR_TIMEOUT, _TRANSPORT or _BAD_RESPONSE. The DMA has then been reset,
 * and the next job starts afresh. Closing leaves the DMA halted. */
SCABBARD_CHECKED scabbard_status scabbard_axi_dma_open(scabbard_transport *transport,
                                                       scabbard_axi_dma *dma);

#ifdef __cplusplus
}
#endif

#endif
