/* The Fujisaki-Okamoto transform with implicit rejection, around the encryption of pke.c.
 * H is SHA3-256, G is SHA3-512, and XOF is SHAKE128.
 *
 * What a step starts is finished by the operation's `_rows` function, before the next step. */
#include "hash/sha3.h"
#include "pke.h"
#include "util/secure.h"

#include <limits.h>

#define SEED SCB_SEED_BYTES

/* What Encaps and Decaps keep between steps: the input of G, and its output. */
typedef struct secrets {
    struct {
        uint8_t m[SEED];
        union {
            uint8_t pk_hash[SEED];
            uint8_t differs; /* after G: 0xFF once Decaps has found ct to be other than expected */
        };
    } message;
    struct {
        uint8_t key[SEED];
        uint8_t r[SEED];
    } derived;
} secrets;

static const uint16_t *entries_of(const scb_lwr_expansion *prepared)
{
    return prepared ? prepared->entries : NULL;
}

/* ss = H(key | H(ct)) */
static void derive_shared_secret(const scb_lwr *lwr, uint8_t *ss, const uint8_t *key,
                                 const uint8_t *ct)
{
    uint8_t block[2 * SEED];
    memcpy(block, key, SEED);
    scb_sha3_256(block + SEED, ct, lwr->scheme.described.ciphertext_bytes);
    scb_sha3_256(ss, block, sizeof block);
    scabbard_wipe(block, sizeof block);
}

static scabbard_status keygen(const scb_item *item, scb_product *product)
{
    const scb_lwr *lwr = item->scheme;
    const size_t pk_len = lwr->scheme.described.public_key_bytes;
    uint8_t *pk = item->out[0];
    uint8_t *sk = item->out[1];

    if (item->step == 0) {
        const scb_lwr_keygen_coins *coins = (const scb_lwr_keygen_coins *)item->coins;
        memcpy(sk + lwr->at.sk_z, coins->z, SEED);
        /* sigma = XOF(d), so that the public key does not show the random source's own output */
        scb_shake128_digest(pk + lwr->at.pk_sigma, SEED, coins->d, SEED);
        /* s = Secret(r), and b = Round(Matrix(sigma) transposed, times s) */
        scb_lwr_start_keygen(item, product, sk, pk + lwr->at.pk_sigma, coins->r);
        return SCABBARD_OK;
    }
    /* sk = Pack(s, w) | pk | H(pk) | z */
    memcpy(sk + lwr->at.sk_pk, pk, pk_len);
    scb_sha3_256(sk + lwr->at.sk_hash, pk, pk_len);
    return SCABBARD_OK;
}

static void keygen_rows(const scb_item *item, const scb_rows *rows)
{
    scb_lwr_finish_keygen(item, rows, &(scb_lwr_output){.stored = item->out[0]});
}

/* A row may wait where it will end, in the two copies of b. */
static void lend_keys(const scb_item *item, unsigned row, uint8_t *halves[2])
{
    const scb_lwr *lwr = item->scheme;
    const size_t offset = SCB_PACKED_BYTES(row * lwr->n, lwr->p_bits);
    halves[0] = item->out[0] + offset;
    halves[1] = item->out[1] + lwr->at.sk_pk + offset;
}

static scabbard_status encaps(const scb_item *item, scb_product *product)
{
    const scb_lwr *lwr = item->scheme;
    const scb_lwr_expansion *prepared = item->shared;
    secrets *kept = item->kept;
    uint8_t *ct = item->out[0];
    uint8_t *ss = item->out[1];
    const uint8_t *pk = item->in[0];

    if (item->step == 0) {
        /* m = H(e) */
        scb_sha3_256(kept->message.m, item->coins, SEED);
        /* K | r = G(m | H(pk)) */
        if (prepared)
            memcpy(kept->message.pk_hash, prepared->pk_hash, SEED);
        else
            scb_sha3_256(kept->message.pk_hash, pk, lwr->scheme.described.public_key_bytes);
        scb_sha3_512(&kept->derived, &kept->message, sizeof kept->message);
        /* ct = Encrypt(pk, m, r) */
        scb_lwr_start_encrypt(item, product, pk, entries_of(prepared), kept->derived.r);
        return SCABBARD_OK;
    }
    /* ss = H(K | H(ct)) */
    derive_shared_secret(lwr, ss, kept->derived.key, ct);
    return SCABBARD_OK;
}

static void encaps_rows(const scb_item *item, const scb_rows *rows)
{
    const secrets *kept = item->kept;
    scb_lwr_finish_encrypt(item, rows, &(scb_lwr_output){.stored = item->out[0]}, kept->message.m);
}

static scabbard_status decaps(const scb_item *item, scb_product *product)
{
    const scb_lwr *lwr = item->scheme;
    const scb_lwr_expansion *prepared = item->shared;
    secrets *kept = item->kept;
    uint8_t *ss = item->out[0];
    const uint8_t *ct = item->in[0];
    const uint8_t *sk = item->in[1];

    if (item->step == 0) {
        /* m = Decrypt(s, ct) */
        return scb_lwr_start_decrypt(item, product, sk, ct);
    }
    if (item->step == 1) {
        /* K | r = G(m | H(pk)), with the hash that the key stores */
        memcpy(kept->message.pk_hash, sk + lwr->at.sk_hash, SEED);
        scb_sha3_512(&kept->derived, &kept->message, sizeof kept->message);
        /* Compare ct with Encrypt(pk, m, r) */
        kept->message.differs = 0;
        scb_lwr_start_encrypt(item, product, sk + lwr->at.sk_pk, entries_of(prepared),
                              kept->derived.r);
        return SCABBARD_OK;
    }
    /* ss = H(K | H(ct)) if ct is as expected, and otherwise H(z | H(ct)) */
    scb_copy_if(kept->derived.key, sk + lwr->at.sk_z, SEED, kept->message.differs);
    derive_shared_secret(lwr, ss, kept->derived.key, ct);
    return SCABBARD_OK;
}

static void decaps_rows(const scb_item *item, const scb_rows *rows)
{
    secrets *kept = item->kept;
    const scb_lwr_output ct = {.expected = item->in[0], .differs = &kept->message.differs};
    if (rows->step == 0)
        scb_lwr_finish_decrypt(item, rows, kept->message.m, ct.expected);
    else
        scb_lwr_finish_encrypt(item, rows, &ct, kept->message.m);
}

static scabbard_status check_secret_key(const scb_item *item, scb_product *product)
{
    const scb_lwr *lwr = item->scheme;
    const uint8_t *sk = item->in[0];
    const uint8_t *pk = sk + lwr->at.sk_pk;
    uint8_t *differs = item->kept;

    if (item->step == 0) {
        uint8_t pk_hash[SEED];
        scb_sha3_256(pk_hash, pk, lwr->scheme.described.public_key_bytes);
        if (scb_reveal_any(scb_differ_mask(pk_hash, sk + lwr->at.sk_hash, SEED)))
            return SCABBARD_ERR_SECRET_KEY_HASH;
        /* Compare b with Round(Matrix(sigma) transposed, times s), as in KeyGen */
        *differs = 0;
        return scb_lwr_restart_keygen(item, product, sk, pk + lwr->at.pk_sigma);
    }
    if (scb_reveal_any(*differs))
        return SCABBARD_ERR_SECRET_KEY_PAIR;
    if (item->out[0])
        memcpy(item->out[0], pk, lwr->scheme.described.public_key_bytes);
    return SCABBARD_OK;
}

static void check_rows(const scb_item *item, const scb_rows *rows)
{
    const scb_lwr *lwr = item->scheme;
    const scb_lwr_output pk = {.expected = item->in[0] + lwr->at.sk_pk, .differs = item->kept};
    scb_lwr_finish_keygen(item, rows, &pk);
}

static scabbard_status expand(const scb_item *item, scb_product *product)
{
    const scb_lwr *lwr = item->scheme;
    scb_lwr_expansion *prepared = (scb_lwr_expansion *)item->out[0];
    const uint8_t *pk = item->in[0] ? item->in[0] : item->in[1] + lwr->at.sk_pk;
    (void)product;
    scb_sha3_256(prepared->pk_hash, pk, lwr->scheme.described.public_key_bytes);
    scb_lwr_expand_public_key(item, prepared->entries, pk);
    return SCABBARD_OK;
}

static size_t expansion_bytes(const scb_scheme *scheme)
{
    const scb_lwr *lwr = (const scb_lwr *)scheme;
    return sizeof(scb_lwr_expansion) + lwr->n * (lwr->rank + 1) * lwr->rank * sizeof(uint16_t);
}

/* ---- The memory that each needs ---- */

static scb_needs key_needs(const void *scheme)
{
    const scb_lwr *lwr = scheme;
    return (scb_needs){.ring = lwr->scheme.products.ring,
                       .secret_bound = (uint8_t)lwr->eta,
                       .scratch_bytes = scb_lwr_polynomial_bytes(lwr)};
}

static scb_needs keygen_needs(const void *scheme)
{
    const scb_lwr *lwr = scheme;
    scb_needs needs = key_needs(lwr);
    needs.shape = (scabbard_shape){lwr->rank, lwr->rank, .transposed = 1};
    needs.first_nonzero_step = 1;
    needs.lends = lwr->p_bits >= CHAR_BIT;
    return needs;
}

static scb_needs check_needs(const void *scheme)
{
    const scb_lwr *lwr = scheme;
    scb_needs needs = keygen_needs(lwr);
    needs.scratch_bytes = scb_max(needs.scratch_bytes, lwr->at.pk_sigma);
    needs.kept_bytes = sizeof(uint8_t);
    needs.lends = false;
    return needs;
}

static scb_needs encaps_needs(const void *scheme)
{
    const scb_lwr *lwr = scheme;
    scb_needs needs = key_needs(lwr);
    needs.shape = lwr->scheme.products.shape;
    needs.kept_bytes = sizeof(secrets);
    needs.first_nonzero_step = 1;
    return needs;
}

static scb_needs decaps_needs(const void *scheme)
{
    const scb_lwr *lwr = scheme;
    scb_needs needs = encaps_needs(lwr);
    needs.scratch_bytes = scb_max(needs.scratch_bytes, lwr->at.ct_u);
    needs.program_scratch_bytes = scb_lwr_polynomial_bytes(lwr);
    needs.first_nonzero_step = 2; /* the first matrix is the ciphertext's */
    return needs;
}

/* The programs would be a sixth of a microcontroller's code for one scheme. */
#if defined(SCB_CORTEX_M4) && defined(SCB_ONLY_LWR_SET)
#define PROGRAM(form) NULL
#else
#define PROGRAM(form) &(form)
#endif

const scb_family scb_lwr_family = {
    .keygen = {keygen_needs, keygen, PROGRAM(scb_lwr_keygen_program), keygen_rows, lend_keys},
    .encaps = {encaps_needs, encaps, PROGRAM(scb_lwr_encaps_program), encaps_rows, NULL},
    .decaps = {decaps_needs, decaps, PROGRAM(scb_lwr_decaps_program), decaps_rows, NULL},
    .check_secret_key = {check_needs, check_secret_key, NULL, check_rows, NULL},
    .expand = {key_needs, expand, NULL, NULL, NULL},
    .expansion_bytes = expansion_bytes,
};
