/* The polled transport. It follows "Writing a transport" in docs/job-format.md.
 *
 * Between jobs both buffers are zero, and no line of them is dirty. So a response needs no clearing
 * before its job, and no eviction can overwrite it. */
#include "arch/barrier.h"
#include "util/bytes.h"

#include <scabbard/axi_dma.h>
#include <scabbard/axi_dma_registers.h>

/* So many polls at one reading of the clock mean that it is not running. They take longer than any
 * job, since each crosses the bus. */
#define STOPPED_CLOCK_POLLS (UINT32_C(1) << 22)

/* Keeps the first problem, of which any later one is a consequence. */
static scabbard_status fail(scabbard_axi_dma *dma, scabbard_status status, const char *problem)
{
    if (!dma->problem)
        dma->problem = problem;
    return status;
}

/* ---- Registers ---- */

static volatile uint32_t *register_of(const scabbard_axi_dma *dma, size_t channel, size_t offset)
{
    return (volatile uint32_t *)dma->registers + (channel + offset) / sizeof(uint32_t);
}

static uint32_t status_of(const scabbard_axi_dma *dma, size_t channel)
{
    return *register_of(dma, channel, SCB_DMA_STATUS);
}

static bool is_out_of_reset(const scabbard_axi_dma *dma)
{
    return !(*register_of(dma, SCB_DMA_MM2S, SCB_DMA_CONTROL) & SCB_DMA_RESET);
}

static bool is_running(const scabbard_axi_dma *dma)
{
    return !((status_of(dma, SCB_DMA_MM2S) | status_of(dma, SCB_DMA_S2MM)) & SCB_DMA_STOPPED);
}

static bool job_has_ended(const scabbard_axi_dma *dma)
{
    const uint32_t send = status_of(dma, SCB_DMA_MM2S);
    const uint32_t receive = status_of(dma, SCB_DMA_S2MM);
    return (send & receive & SCB_DMA_DONE_IRQ) || ((send | receive) & SCB_DMA_STOPPED);
}

/* The time is taken before each poll, so a task that was kept waiting looks once more. */
static scabbard_status await(scabbard_axi_dma *dma, bool (*has_happened)(const scabbard_axi_dma *),
                             const char *problem)
{
    const uint64_t start = dma->now(dma->context);
    uint64_t time = start;
    uint32_t polls_at_this_time = 0;
    while (!has_happened(dma)) {
        if (time - start > dma->timeout)
            return fail(dma, SCABBARD_ERR_TIMEOUT, problem);
        const uint64_t previous = time;
        time = dma->now(dma->context);
        polls_at_this_time = time == previous ? polls_at_this_time + 1 : 0;
        if (polls_at_this_time == STOPPED_CLOCK_POLLS)
            return fail(dma, SCABBARD_ERR_TIMEOUT,
                        "the DMA does not answer, and the clock of `now` is not running");
    }
    return SCABBARD_OK;
}

static scabbard_status halt(scabbard_axi_dma *dma)
{
    *register_of(dma, SCB_DMA_MM2S, SCB_DMA_CONTROL) = SCB_DMA_RESET;
    return await(dma, is_out_of_reset,
                 "the DMA does not come out of reset: check its address and the bitstream");
}

static scabbard_status reset(scabbard_axi_dma *dma)
{
    scabbard_status status = halt(dma);
    if (status == SCABBARD_OK) {
        *register_of(dma, SCB_DMA_S2MM, SCB_DMA_CONTROL) = SCB_DMA_RUN;
        *register_of(dma, SCB_DMA_MM2S, SCB_DMA_CONTROL) = SCB_DMA_RUN;
        status = await(dma, is_running, "the DMA does not start after a reset");
    }
    dma->needs_reset = status != SCABBARD_OK;
    return status;
}

/* ---- Buffers ---- */

static size_t whole_lines(size_t len)
{
    return (len + SCABBARD_AXI_DMA_ALIGNMENT - 1) & ~(size_t)(SCABBARD_AXI_DMA_ALIGNMENT - 1);
}

static void wipe(const scabbard_axi_dma *dma, const scabbard_axi_dma_buffer *buffer, size_t len)
{
    scabbard_wipe(buffer->memory, whole_lines(len));
    dma->clean(dma->context, buffer->memory, whole_lines(len));
}

/* For a DMA in an unknown state, which may have written anywhere in its buffers. */
static scabbard_status start_afresh(scabbard_axi_dma *dma)
{
    const scabbard_status status = reset(dma);
    wipe(dma, &dma->request, dma->request.len);
    wipe(dma, &dma->response, dma->response.len);
    return status;
}

/* ---- A job ---- */

#define SEND_HAD "the DMA's send channel had "
#define RECEIVE_HAD "the DMA's receive channel had "
#define DECODE_ERROR "a decode error: the buffer's bus address is outside its map"
#define SLAVE_ERROR "a slave error: the memory port refused an access"

static const struct {
    size_t channel;
    uint32_t error;
    const char *problem;
} faults[] = {
    {SCB_DMA_MM2S, SCB_DMA_DECODE_ERROR, SEND_HAD DECODE_ERROR},
    {SCB_DMA_S2MM, SCB_DMA_DECODE_ERROR, RECEIVE_HAD DECODE_ERROR},
    {SCB_DMA_MM2S, SCB_DMA_SLAVE_ERROR, SEND_HAD SLAVE_ERROR},
    {SCB_DMA_S2MM, SCB_DMA_SLAVE_ERROR, RECEIVE_HAD SLAVE_ERROR},
    {SCB_DMA_MM2S, SCB_DMA_INTERNAL_ERROR, SEND_HAD "an internal error"},
    {SCB_DMA_S2MM, SCB_DMA_INTERNAL_ERROR,
     RECEIVE_HAD "an internal error: the response may be too long. Check that the HP port has 64 "
                 "bits, and the DMA's lengths 23"},
};

/* Why a channel stopped. */
static const char *fault(const scabbard_axi_dma *dma)
{
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        if (status_of(dma, faults[i].channel) & faults[i].error)
            return faults[i].problem;
    }
    return "the DMA halted during the job: something else reset it, or loaded the fabric";
}

static void start_channel(const scabbard_axi_dma *dma, size_t channel, uint32_t address, size_t len)
{
    *register_of(dma, channel, SCB_DMA_STATUS) = SCB_DMA_DONE_IRQ;
    *register_of(dma, channel, SCB_DMA_ADDRESS) = address;
    *register_of(dma, channel, SCB_DMA_LENGTH) = (uint32_t)len;
}

static scabbard_status transfer(scabbard_axi_dma *dma, size_t request_len, size_t response_len)
{
    dma->clean(dma->context, dma->request.memory, whole_lines(request_len));
    scb_device_barrier();
    /* Receive goes first, since the core answers while it is still reading. */
    start_channel(dma, SCB_DMA_S2MM, dma->response.bus_address, response_len);
    start_channel(dma, SCB_DMA_MM2S, dma->request.bus_address, request_len);

    const scabbard_status status = await(dma, job_has_ended, "the job did not end in time");
    if (status != SCABBARD_OK)
        return status;
    if (!is_running(dma))
        return fail(dma, SCABBARD_ERR_TRANSPORT, fault(dma));

    /* Only now: until the DMA had finished, the CPU could fetch stale lines of its own accord. */
    scb_device_barrier();
    dma->invalidate(dma->context, dma->response.memory, whole_lines(response_len));
    return SCABBARD_OK;
}

/* A register that is too narrow cuts a length, after which a job can go wrong in any way. */
static bool length_was_cut(const scabbard_axi_dma *dma, size_t request_len)
{
    return !(status_of(dma, SCB_DMA_MM2S) & SCB_DMA_STOPPED) &&
           *register_of(dma, SCB_DMA_MM2S, SCB_DMA_LENGTH) != request_len;
}

static scabbard_status exchange(scabbard_axi_dma *dma, scabbard_job *job, uint64_t header)
{
    const size_t request_len = SCB_WORD_BYTES + job->commands_len;
    const size_t response_len = job->results_len + SCB_WORD_BYTES;
    uint8_t *request = dma->request.memory;
    scb_store64(request, header);
    if (job->commands_len > 0)
        memcpy(request + SCB_WORD_BYTES, job->commands, job->commands_len);

    scabbard_status status = transfer(dma, request_len, response_len);
    if (status == SCABBARD_OK &&
        scabbard_job_finish(job, dma->tag, dma->response.memory, response_len) != SCABBARD_OK)
        status = fail(dma, SCABBARD_ERR_BAD_RESPONSE,
                      "the response has no trailer with the job's tag: check that the core is "
                      "Scabbard's, that the HP port has 64 bits, and the cache hooks");

    /* Also after a refusal: the core may take the rest of such a request for another job. */
    if (status != SCABBARD_OK || job->status != SCB_STATUS_OK) {
        if (length_was_cut(dma, request_len)) {
            status = SCABBARD_ERR_TRANSPORT;
            dma->problem = "the DMA's length registers are too narrow: build it with 23 bits";
        }
        const scabbard_status recovery = reset(dma);
        status = status == SCABBARD_OK ? recovery : status;
    }
    wipe(dma, &dma->request, request_len);
    wipe(dma, &dma->response, response_len);
    return status;
}

static scabbard_status dma_run(void *context, scabbard_job *job)
{
    scabbard_axi_dma *dma = context;
    dma->problem = NULL;
    uint64_t header;
    scabbard_status status = scabbard_job_header(job, ++dma->tag, &header);
    if (status != SCABBARD_OK)
        return status;
    if ((!job->commands && job->commands_len > 0) || (!job->results && job->results_len > 0))
        return SCABBARD_ERR_NULL;

    /* Loading a bitstream leaves the DMA halted. That is not this job's fault. */
    if (dma->needs_reset || !is_running(dma))
        status = start_afresh(dma);
    return status == SCABBARD_OK ? exchange(dma, job, header) : status;
}

/* ---- Opening and closing ---- */

static void dma_close(void *context)
{
    scabbard_axi_dma *dma = context;
    (void)halt(dma);
    if (dma->needs_reset) /* the DMA may have written on after the last wipe */
        wipe(dma, &dma->response, dma->response.len);
}

static scabbard_status check_buffer(scabbard_axi_dma *dma, const scabbard_axi_dma_buffer *buffer)
{
    if (!buffer->memory)
        return fail(dma, SCABBARD_ERR_NULL, "a buffer has no memory");
    if (buffer->len != SCABBARD_AXI_DMA_BUFFER_BYTES)
        return fail(dma, SCABBARD_ERR_OPTION,
                    "a buffer's length is not SCABBARD_AXI_DMA_BUFFER_BYTES");
    if (((uintptr_t)buffer->memory | buffer->bus_address) % SCABBARD_AXI_DMA_ALIGNMENT != 0)
        return fail(dma, SCABBARD_ERR_OPTION,
                    "a buffer or its bus address is not aligned to SCABBARD_AXI_DMA_ALIGNMENT");
    if (buffer->bus_address > UINT32_MAX - (buffer->len - 1))
        return fail(dma, SCABBARD_ERR_OPTION, "a buffer ends beyond the DMA's 32-bit addresses");
    return SCABBARD_OK;
}

static bool buffers_overlap(const scabbard_axi_dma_buffer *a, const scabbard_axi_dma_buffer *b)
{
    return scb_overlap(a->memory, a->len, b->memory, b->len) ||
           a->bus_address - b->bus_address < b->len || b->bus_address - a->bus_address < a->len;
}

static scabbard_status check_members(scabbard_axi_dma *dma)
{
    if (!dma->registers)
        return fail(dma, SCABBARD_ERR_NULL, "`registers` is NULL");
    if ((uintptr_t)dma->registers % sizeof(uint32_t) != 0)
        return fail(dma, SCABBARD_ERR_OPTION, "`registers` is not aligned to 4 bytes");
    if (!dma->clean || !dma->invalidate || !dma->now)
        return fail(dma, SCABBARD_ERR_NULL, "one of `clean`, `invalidate` and `now` is NULL");
    if (dma->timeout == 0)
        return fail(dma, SCABBARD_ERR_OPTION, "`timeout` is zero");
    scabbard_status status = check_buffer(dma, &dma->request);
    if (status == SCABBARD_OK)
        status = check_buffer(dma, &dma->response);
    if (status == SCABBARD_OK && buffers_overlap(&dma->request, &dma->response))
        return fail(dma, SCABBARD_ERR_OVERLAP, "the two buffers overlap");
    return status;
}

scabbard_status scabbard_axi_dma_open(scabbard_transport *transport, scabbard_axi_dma *dma)
{
    if (transport)
        *transport = (scabbard_transport){0};
    if (dma)
        dma->problem = NULL;
    if (!transport || !dma)
        return SCABBARD_ERR_NULL;
    dma->tag = 0;

    scabbard_status status = check_members(dma);
    if (status == SCABBARD_OK && (status_of(dma, SCB_DMA_MM2S) & SCB_DMA_SCATTER_GATHER))
        return fail(dma, SCABBARD_ERR_TRANSPORT,
                    "the DMA was built with scatter-gather, which this transport cannot drive");
    if (status == SCABBARD_OK)
        status = start_afresh(dma);
    if (status == SCABBARD_OK)
        *transport = (scabbard_transport){.context = dma, .run = dma_run, .close = dma_close};
    return status;
}
