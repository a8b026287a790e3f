#include "pke.h"

#include "hash/sha3.h"
#include "util/secure.h"

/* s = Secret(r). Also writes Pack(s, w), unless `packed` is NULL. */
static void sample_secret(const scb_item *item, scb_product *product, const uint8_t *r,
                          uint8_t *packed)
{
    const scb_lwr *lwr = item->scheme;
    const scb_kernels *cpu = scb_cpu();
    const size_t n = lwr->n;
    int16_t *secret = (int16_t *)product->entry;
    uint8_t *noise = item->scratch;
    scb_shake128 xof;

    scb_shake128_start(&xof, r, SCB_SEED_BYTES);
    for (size_t i = 0; i < lwr->rank; i++) {
        scb_shake128_read(&xof, noise, SCB_PACKED_BYTES(n, 2 * lwr->eta));
        cpu->sample(secret, noise, n, lwr->eta);
        product->put_secret(product, secret);
        if (packed)
            cpu->pack(packed + SCB_PACKED_BYTES(i * n, lwr->secret_bits), (const uint16_t *)secret,
                      n, lwr->secret_bits);
    }
    scabbard_wipe(&xof, sizeof xof);
}

/* Unpacks a key's secret, and checks its range. Also puts it, unless `product` is NULL. */
static scabbard_status load_secret(const scb_item *item, scb_product *product, const uint8_t *sk)
{
    const scb_lwr *lwr = item->scheme;
    const scb_kernels *cpu = scb_cpu();
    const size_t n = lwr->n;
    int16_t *secret = product ? (int16_t *)product->entry : item->scratch;
    uint32_t out_of_range = 0;
    for (size_t i = 0; i < lwr->rank; i++) {
        cpu->unpack_signed(secret, sk + SCB_PACKED_BYTES(i * n, lwr->secret_bits), n,
                           lwr->secret_bits);
        out_of_range |= cpu->out_of_range(secret, n, lwr->eta);
        if (product)
            product->put_secret(product, secret);
    }
    return scb_reveal_any(out_of_range) ? SCABBARD_ERR_SECRET_RANGE : SCABBARD_OK;
}

/* Matrix(sigma), row by row. */
static void put_matrix(const scb_item *item, scb_product *product, const uint8_t *sigma)
{
    const scb_lwr *lwr = item->scheme;
    const scb_kernels *cpu = scb_cpu();
    uint8_t *packed = item->scratch;
    scb_shake128 xof;

    scb_shake128_start(&xof, sigma, SCB_SEED_BYTES);
    for (unsigned i = 0; i < lwr->rank * lwr->rank; i++) {
        scb_shake128_read(&xof, packed, SCB_PACKED_BYTES(lwr->n, lwr->q_bits));
        cpu->unpack(product->entry, packed, lwr->n, lwr->q_bits);
        product->put_entry(product);
    }
}

/* Unpacks b or b', as one row of the matrix. */
static void put_row(const scb_lwr *lwr, scb_product *product, const uint8_t *packed)
{
    const scb_kernels *cpu = scb_cpu();
    for (size_t i = 0; i < lwr->rank; i++) {
        cpu->unpack(product->entry, packed + SCB_PACKED_BYTES(i * lwr->n, lwr->p_bits), lwr->n,
                    lwr->p_bits);
        product->put_entry(product);
    }
}

/* The matrix A, with b as one more row, so that one product gives both A s' and b s'. */
static void put_public_key(const scb_item *item, scb_product *product, const uint8_t *pk)
{
    const scb_lwr *lwr = item->scheme;
    put_matrix(item, product, pk + lwr->at.pk_sigma);
    put_row(lwr, product, pk);
}

/* Stores Pack(values, bits) at an offset of the output, or compares it with what is there. */
static inline void pack_into(const scb_item *item, const scb_lwr_output *output, size_t offset,
                             const uint16_t *values, size_t count, unsigned bits)
{
    uint8_t *packed = output->stored ? output->stored + offset : item->scratch;
    scb_cpu()->pack(packed, values, count, bits);
    if (!output->stored)
        *output->differs |=
            scb_differ_mask(packed, output->expected + offset, SCB_PACKED_BYTES(count, bits));
}

/* Pack(Round(y), p), for the first `count` coefficients y of the rows. */
static inline void pack_rounded(const scb_item *item, const scb_lwr_output *output,
                                const scb_rows *rows, size_t count)
{
    const scb_lwr *lwr = item->scheme;
    scb_cpu()->round(rows->values, count, lwr->h1, lwr->q_bits - lwr->p_bits);
    pack_into(item, output, SCB_PACKED_BYTES(rows->first, lwr->p_bits), rows->values, count,
              lwr->p_bits);
}

/* ---- b = Round(A transposed, times s) ---- */

void scb_lwr_start_keygen(const scb_item *item, scb_product *product, uint8_t *sk,
                          const uint8_t *sigma, const uint8_t *r)
{
    const scb_lwr *lwr = item->scheme;
    product->begin(product, (scabbard_shape){lwr->rank, lwr->rank, .transposed = 1});
    sample_secret(item, product, r, sk);
    put_matrix(item, product, sigma);
}

void scb_lwr_finish_keygen(const scb_item *item, const scb_rows *rows, const scb_lwr_output *pk)
{
    pack_rounded(item, pk, rows, rows->count);
}

/* ---- Encrypt(pk, m, r) ---- */

void scb_lwr_start_encrypt(const scb_item *item, scb_product *product, const uint8_t *pk,
                           const uint16_t *entries, const uint8_t *r)
{
    const scb_lwr *lwr = item->scheme;
    product->begin(product, (scabbard_shape){lwr->rank + 1, lwr->rank, .transposed = 0});
    /* s' = Secret(r) */
    sample_secret(item, product, r, NULL);
    if (!entries) {
        put_public_key(item, product, pk);
        return;
    }
    const scb_kernels *cpu = scb_cpu();
    for (unsigned i = 0; i < (lwr->rank + 1) * lwr->rank; i++) {
        cpu->copy(product->entry, entries + i * lwr->n, scb_lwr_polynomial_bytes(lwr));
        product->put_entry(product);
    }
}

void scb_lwr_finish_encrypt(const scb_item *item, const scb_rows *rows, const scb_lwr_output *ct,
                            const uint8_t *m)
{
    const scb_lwr *lwr = item->scheme;
    const scb_kernels *cpu = scb_cpu();
    const size_t before_v = lwr->rank * lwr->n - rows->first; /* v = b s' is the last row */

    /* b' = Round(A s') */
    if (before_v > 0)
        pack_rounded(item, ct, rows, scb_min(before_v, rows->count));
    if (before_v >= rows->count)
        return;
    uint16_t *v = rows->values + before_v;
    uint16_t *symbols = item->scratch;
    /* u = (b s' + h1 - (Spread(m) << (p - B))) >> (p - c) */
    cpu->unpack(symbols, m, lwr->copy_count, lwr->message_bits);
    for (size_t copy = 0; copy < lwr->copies; copy++)
        cpu->round_difference(v + copy * lwr->copy_count, symbols, lwr->copy_count,
                              lwr->p_bits - lwr->message_bits, lwr->h1, lwr->p_bits - lwr->c_bits);
    pack_into(item, ct, lwr->at.ct_u, v, lwr->n, lwr->c_bits);
}

/* ---- Decrypt(s, ct) ---- */

scabbard_status scb_lwr_start_decrypt(const scb_item *item, scb_product *product, const uint8_t *sk,
                                      const uint8_t *ct)
{
    const scb_lwr *lwr = item->scheme;
    product->begin(product, (scabbard_shape){1, lwr->rank, .transposed = 0});
    const scabbard_status status = load_secret(item, product, sk);
    if (status == SCABBARD_OK)
        put_row(lwr, product, ct);
    return status;
}

void scb_lwr_finish_decrypt(const scb_item *item, const scb_rows *row, uint8_t *m,
                            const uint8_t *ct)
{
    const scb_lwr *lwr = item->scheme;
    const scb_kernels *cpu = scb_cpu();
    uint16_t *v = row->values;
    uint16_t *u = item->scratch;

    /* m = Gather((b' s + h2 - (u << (p - c))) >> (p - B)) */
    cpu->unpack(u, ct + lwr->at.ct_u, lwr->n, lwr->c_bits);
    cpu->round_difference(v, u, lwr->n, lwr->p_bits - lwr->c_bits, lwr->h2,
                          lwr->p_bits - lwr->message_bits);
    if (lwr->copies > 1)
        cpu->majority(v, lwr->copy_count);
    cpu->pack(m, v, lwr->copy_count, lwr->message_bits);
}

/* ---- Keys ---- */

scabbard_status scb_lwr_check_secret(const scb_item *item, const uint8_t *sk)
{
    return load_secret(item, NULL, sk);
}

scabbard_status scb_lwr_restart_keygen(const scb_item *item, scb_product *product,
                                       const uint8_t *sk, const uint8_t *sigma)
{
    const scb_lwr *lwr = item->scheme;
    product->begin(product, (scabbard_shape){lwr->rank, lwr->rank, .transposed = 1});
    const scabbard_status status = load_secret(item, product, sk);
    if (status == SCABBARD_OK)
        put_matrix(item, product, sigma);
    return status;
}

/* A product that only keeps its entries. */
typedef struct recorder {
    scb_product product; /* first, so that its call finds the rest */
    size_t n;
} recorder;

static void keep_entry(scb_product *product)
{
    product->entry += ((recorder *)product)->n;
}

void scb_lwr_expand_public_key(const scb_item *item, uint16_t *entries, const uint8_t *pk)
{
    const scb_lwr *lwr = item->scheme;
    recorder keeper = {{.entry = entries, .put_entry = keep_entry}, lwr->n};
    put_public_key(item, &keeper.product, pk);
}
