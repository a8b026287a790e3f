/* The backend that has the core multiply. A step writes its operands straight into the job. */
#include "arch/kernels.h"
#include "batch.h"
#include "product_check.h"

/* Its `entry` and `secret` are the places in the job where the next of each goes. */
typedef struct encoder {
    scb_product product; /* first, so that its calls find the rest */
    scb_program *program;
    size_t degree;
    uint8_t *secret;
} encoder;

static size_t secret_bytes(const encoder *writer)
{
    return SCB_PACKED_BYTES(writer->degree, SCB_CORE_SECRET_BITS);
}

static void begin(scb_product *product, scabbard_shape shape)
{
    encoder *writer = (encoder *)product;
    writer->secret = scb_put_matvec(writer->program, shape);
    product->entry = (uint16_t *)(writer->secret + shape.columns * secret_bytes(writer));
}

static void put_secret(scb_product *product, const int16_t *secret)
{
    encoder *writer = (encoder *)product;
    uint8_t *packed = writer->secret;
    writer->secret += secret_bytes(writer);
    scb_cpu()->pack(packed, (const uint16_t *)secret, writer->degree, SCB_CORE_SECRET_BITS);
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
    const size_t count = results_len / sizeof *result;
    const scabbard_status status = scb_check_product(operation, item, result, count, ring->bits);
    if (status != SCABBARD_OK)
        return status;
    scb_give_all_rows(operation, item, item->step - 1, result, count);
    encoder writer = {
        {begin, put_secret, NULL, put_entry, result, NULL}, program, ring->degree, NULL};
    return operation->step(item, &writer.product);
}

static scb_encoding encoding_of(const scb_run *run)
{
    const scb_needs *needs = &run->needs;
    return (scb_encoding){step, scb_matvec_size(needs->ring.degree, needs->shape),
                          needs->kept_bytes, needs->scratch_bytes};
}

const scb_backend scb_multiply_backend = SCB_BATCHING_BACKEND(encoding_of);
