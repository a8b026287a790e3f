/* The public matrix-vector product: an operation with one product, whose shape is `shared`. */
#include "arch/kernels.h"
#include "coefficients.h"
#include "util/secure.h"

static scb_needs needs(const void *scheme)
{
    const scb_demand *products = &((const scb_scheme *)scheme)->products;
    return (scb_needs){.ring = products->ring,
                       .shape = products->shape,
                       .secret_bound = (uint8_t)products->secret_bound,
                       .scratch_bytes = scb_ring_stride(products->ring) * sizeof(int16_t)};
}

static scabbard_status put_operands(const scb_item *item, scb_product *product)
{
    const scb_demand *products = &((const scb_scheme *)item->scheme)->products;
    const scabbard_shape *shape = item->shared;
    const size_t n = products->ring.degree;
    const uint8_t *matrix = item->in[0];
    const int8_t *secrets = (const int8_t *)item->in[1];
    const size_t room = scb_ring_stride(products->ring);
    int16_t *secret = item->scratch;
    memset(secret + n, 0, (room - n) * sizeof *secret);

    product->begin(product, *shape);
    uint32_t out_of_range = 0;
    for (size_t column = 0; column < shape->columns; column++) {
        for (size_t k = 0; k < n; k++)
            secret[k] = (int16_t)secrets[column * n + k];
        out_of_range |= scb_cpu()->out_of_range(secret, room, products->secret_bound);
        product->put_secret(product, secret);
    }
    if (scb_reveal_any(out_of_range))
        return SCABBARD_ERR_SECRET_RANGE;

    const size_t entry_len = n * sizeof *product->entry;
    for (size_t i = 0; i < (size_t)shape->rows * shape->columns; i++) {
        memcpy(product->entry, matrix + i * entry_len, entry_len);
        product->put_entry(product);
    }
    return SCABBARD_OK;
}

static scabbard_status step(const scb_item *item, scb_product *product)
{
    if (item->step == 0)
        return put_operands(item, product);

    const scb_ring ring = ((const scb_scheme *)item->scheme)->products.ring;
    const size_t count = scb_ring_results(ring);
    for (size_t row = 0; row < ((const scabbard_shape *)item->shared)->rows; row++)
        scb_give_coefficients(item->out[0] + scb_coefficient_bytes(row * count),
                              product->result + row * scb_ring_stride(ring), count, ring.bits);
    return SCABBARD_OK;
}

static scabbard_status check_shape(const scabbard_kem *kem, scabbard_shape shape)
{
    if (!kem)
        return SCABBARD_ERR_NULL;
    const scabbard_shape largest = kem->scheme->products.shape;
    if (shape.rows < 1 || shape.rows > largest.rows || shape.columns < 1 ||
        shape.columns > largest.columns || shape.transposed > 1)
        return SCABBARD_ERR_SHAPE;
    return SCABBARD_OK;
}

scabbard_status scabbard_matvec(const scabbard_kem *kem, scabbard_shape shape, uint16_t *result,
                                size_t result_count, const uint16_t *matrix, size_t matrix_count,
                                const int8_t *secret, size_t secret_count)
{
    static const scb_operation operation = {.needs = needs, .step = step};
    const scabbard_status status = check_shape(kem, shape);
    if (status != SCABBARD_OK)
        return scb_zero_on_error(status, result, scb_coefficient_bytes(result_count));

    const scb_ring ring = kem->scheme->products.ring;
    const size_t row_count = (size_t)shape.columns * ring.degree;
    const size_t wanted_count = shape.rows * scb_ring_results(ring);
    const scb_call call = {
        .operation = &operation,
        .shared = &shape,
        .count = 1,
        .out = {scb_coefficients(result, result_count, wanted_count, SCABBARD_ERR_SHAPE)},
        .in = {scb_coefficients(matrix, matrix_count, shape.rows * row_count, SCABBARD_ERR_SHAPE),
               {secret, secret_count, row_count, SCABBARD_ERR_SHAPE, false}},
    };
    return scb_check_and_run(kem, kem->product_backend, &call);
}
