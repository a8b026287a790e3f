/* The backend that has the core multiply. A step writes its operands straight into the job. */
#include "arch/kernels.h"
#include "batch.h"
#include "product_check.h"

/* Its `entry` is the place in the job where the next operand goes, for secrets too. */
typedef struct encoder {
    scb_product product; /* first, so that its calls find the rest */
    scb_program *program;
    size_t degree;
} encoder;

static void begin(scb_product *product, scabbard_shape shape)
{
    product->entry = scb_put_matvec(((encoder *)product)->program, shape);
}

static void put_secret(scb_product *product, const int16_t *secret)
{
    const size_t n = ((encoder *)product)->degree;
    scb_cpu()->pack((uint8_t *)product->entry, (const uint16_t *)secret, n, SCB_CORE_SECRET_BITS);
    product->entry += SCB_PACKED_BYTES(n, SCB_CORE_SECRET_BITS) / sizeof *product->entry;
}

static void put_entry(scb_product *product)
{
    product->entry += ((encoder *)product)->degree;
}

static scabbard_status step(const scb_operation *operation, const scb_item *item, uint8_t *results,
                            size_t results_len, scb_program *program)
{
    const scb_ring *ring = &program->service->ring;
    uint16_t *result = (uint16_t *)results;
    const scabbard_status status =
        scb_check_product(operation, item, result, results_len / sizeof *result, ring->bits);
    if (status != SCABBARD_OK)
        return status;
    encoder writer = {{begin, put_secret, NULL, put_entry, result, NULL}, program, ring->degree};
    return operation->step(item, &writer.product);
}

static scb_encoding encoding_of(const scb_run *run)
{
    const scb_needs *needs = &run->needs;
    return (scb_encoding){step, scb_matvec_size(needs->ring.degree, needs->shape),
                          needs->kept_bytes, needs->scratch_bytes};
}

const scb_backend scb_multiply_backend = SCB_BATCHING_BACKEND(encoding_of);
