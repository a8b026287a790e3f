/* These follow transform.c and pke.c, in stages that accel/interleave.h puts in order. A hash reads
 * one range of the core's scratch memory, so whatever is hashed together is laid out together.
 *
 * Commands start in order, so each list of stages is sorted by when they can start in a long batch.
 * `--timeline` shows what waits for what.
 *
 * Items with a prepared key share its places, which the first item of a job fills. */
#include "accel/interleave.h"
#include "accel/products.h"
#include "pke.h"
#include "util/bytes.h"

#define SEED SCB_SEED_BYTES

/* An operation being written, and the places of its values. Not every operation has them all. */
typedef struct writer {
    scb_program *program;
    const scb_lwr *lwr;
    const scb_item *item;
    const scb_lwr_expansion *prepared; /* or NULL */
    bool loads_key;
    size_t vector_count; /* coefficients in a vector */
    size_t pk_len;
    size_t ct_len;

    scb_operands fresh;  /* the sampled secret, and the public key */
    scb_operands stored; /* the key's secret, and the ciphertext that was received */
    scb_place packed_secret;
    scb_place ct;     /* the one that is computed */
    scb_place m;      /* then H(pk); or three copies of m */
    scb_place r;      /* follows d, or takes the place of H(pk) */
    scb_place hashed; /* K or z, then H(ct) */
    scb_place z;
} writer;

static writer begin(const scb_item *item, scb_program *program)
{
    const scb_lwr *lwr = item->scheme;
    return (writer){.program = program,
                    .lwr = lwr,
                    .item = item,
                    .prepared = item->shared,
                    .loads_key = !item->shared || program->size.commands == 0,
                    .vector_count = lwr->rank * lwr->n,
                    .pk_len = lwr->scheme.described.public_key_bytes,
                    .ct_len = lwr->scheme.described.ciphertext_bytes};
}

#define PUT_ITEM(w, stages)                                                                        \
    scb_put_item((w).program, stages, sizeof(stages) / sizeof(scb_stage), &(w))

static void sha3_256(const writer *w, scb_place digest, scb_place message, size_t len)
{
    scb_put_absorb(w->program, SCB_HASH_SHA3_256, message, len);
    scb_put_squeeze(w->program, digest, SEED);
}

static scb_place public_key(const writer *w)
{
    return w->fresh.row.at;
}

static scb_place sigma(const writer *w)
{
    return public_key(w) + w->lwr->at.pk_sigma;
}

/* Secret(r) */
static void sample_secret(const void *context)
{
    const writer *w = context;
    scb_put_absorb(w->program, SCB_HASH_SHAKE128, w->r, SEED);
    scb_put_sample(w->program, w->fresh.secret.at, w->vector_count, w->lwr->eta);
}

/* The rows of Matrix(sigma), and any stored one, times the sampled secret */
static void multiply_matrix(const writer *w, unsigned rows, unsigned transposed)
{
    scb_put_absorb(w->program, SCB_HASH_SHAKE128, sigma(w), SEED);
    scb_put_product(w->program, &w->fresh, (scabbard_shape){rows, w->lwr->rank, transposed},
                    w->lwr->q_bits);
}

/* Pack(Round(y), p), for the first l rows y of the product */
static void pack_rounded(const writer *w, scb_place packed)
{
    const scb_lwr *lwr = w->lwr;
    scb_put_finish(w->program, (scb_packed){packed, lwr->p_bits}, w->vector_count, lwr->q_bits,
                   lwr->h1, SCB_NO_VALUES);
}

/* ---- KeyGen. The core gives the secret key up to z, which never crosses the bus ---- */

/* sigma = XOF(d) */
static void expand_seed(const void *context)
{
    const writer *w = context;
    const scb_place d = w->r - offsetof(scb_lwr_keygen_coins, r);
    scb_put_load(w->program, d, w->item->coins, offsetof(scb_lwr_keygen_coins, z));
    scb_put_absorb(w->program, SCB_HASH_SHAKE128, d, SEED);
    scb_put_squeeze(w->program, sigma(w), SEED);
}

/* Matrix(sigma) transposed, times s. Meanwhile the secret key begins with Pack(s, w). */
static void multiply_for_key(const void *context)
{
    const writer *w = context;
    multiply_matrix(w, w->lwr->rank, 1);
    scb_put_repack_signed(w->program, (scb_packed){w->packed_secret, w->lwr->secret_bits},
                          w->fresh.secret, w->vector_count);
    scb_put_store(w->program, w->packed_secret, w->lwr->at.sk_pk);
}

/* pk = Pack(Round(the product), p) | sigma. The secret key goes on with pk | H(pk). */
static void finish_key(const void *context)
{
    const writer *w = context;
    pack_rounded(w, public_key(w));
    sha3_256(w, public_key(w) + w->pk_len, public_key(w), w->pk_len);
    scb_put_store(w->program, public_key(w), w->pk_len + SEED);
}

static const scb_stage keygen_stages[] = {
    {expand_seed, 0},
    {finish_key, 1},
    {sample_secret, 0},
    {multiply_for_key, 0},
};

static scabbard_status write_keygen(const scb_item *item, scb_program *program)
{
    writer w = begin(item, program);
    w.r = scb_reserve(program, 2 * SEED) + offsetof(scb_lwr_keygen_coins, r);
    w.packed_secret = scb_reserve(program, w.lwr->at.sk_pk);
    w.fresh = scb_reserve_operands(program, w.vector_count, 0, w.pk_len + SEED);

    memcpy(item->out[1] + w.lwr->at.sk_z, ((const scb_lwr_keygen_coins *)item->coins)->z, SEED);
    PUT_ITEM(w, keygen_stages);
    return SCABBARD_OK;
}

static void read_keygen(const scb_item *item, const uint8_t *results)
{
    const scb_lwr *lwr = item->scheme;
    memcpy(item->out[0], results + lwr->at.sk_pk, lwr->scheme.described.public_key_bytes);
    memcpy(item->out[1], results, lwr->at.sk_z);
}

/* ---- ct = Encrypt(pk, m, r), and the hashes around it ---- */

/* The sampled secret must lie just before the public key, and so is shared along with a prepared
 * one. That is sound while it is sampled and multiplied at the same lag. */
static void reserve_for_encrypting(writer *w)
{
    w->fresh = scb_reserve_operands(w->program, w->vector_count, w->lwr->p_bits, w->pk_len);
    if (w->prepared)
        scb_make_common(w->program);
    w->ct = scb_reserve(w->program, w->ct_len);
    w->m = scb_reserve(w->program, scb_max(w->lwr->copies, 2) * SEED);
    w->r = w->m + SEED;
    w->hashed = scb_reserve(w->program, 2 * SEED);
}

/* K | r = G(m | H(pk)) */
static void derive(const void *context)
{
    const writer *w = context;
    scb_put_absorb(w->program, SCB_HASH_SHA3_512, w->m, 2 * SEED);
    scb_put_squeeze(w->program, w->hashed, SEED);
    scb_put_squeeze(w->program, w->r, SEED);
}

/* A s', and then b s' */
static void multiply_to_encrypt(const void *context)
{
    const writer *w = context;
    multiply_matrix(w, w->lwr->rank + 1, 0);
}

/* b' = Round(A s') */
static void finish_vector(const void *context)
{
    const writer *w = context;
    pack_rounded(w, w->ct);
}

/* u = (b s' + h1 - (Spread(m) << (p - B))) >> (p - c) */
static void finish_message(const void *context)
{
    const writer *w = context;
    const scb_lwr *lwr = w->lwr;
    scb_packed u = {w->ct + lwr->at.ct_u, lwr->c_bits};
    for (unsigned copy = 0; copy < lwr->copies; copy++) {
        scb_put_finish(w->program, u, lwr->copy_count, lwr->p_bits, lwr->h1,
                       (scb_packed){w->m, lwr->message_bits});
        u.at += SCB_PACKED_BYTES(lwr->copy_count, u.bits);
    }
}

/* ss = H(key | H(ct)) */
static void give_shared_secret(const void *context)
{
    const writer *w = context;
    sha3_256(w, w->hashed, w->hashed, 2 * SEED);
    scb_put_store(w->program, w->hashed, SEED);
}

/* ---- Encaps. The core gives ct | ss ---- */

/* m = H(e) */
static void hash_coins(const void *context)
{
    const writer *w = context;
    scb_put_load(w->program, w->m, w->item->coins, SEED);
    sha3_256(w, w->m, w->m, SEED);
}

static void load_public_key(const void *context)
{
    const writer *w = context;
    if (w->loads_key)
        scb_put_load(w->program, public_key(w), w->item->in[0], w->pk_len);
}

static void hash_public_key(const void *context)
{
    const writer *w = context;
    if (w->prepared)
        scb_put_load(w->program, w->m + SEED, w->prepared->pk_hash, SEED);
    else
        sha3_256(w, w->m + SEED, public_key(w), w->pk_len);
}

static void give_ciphertext(const void *context)
{
    const writer *w = context;
    scb_put_store(w->program, w->ct, w->ct_len);
}

static void hash_own_ciphertext(const void *context)
{
    const writer *w = context;
    sha3_256(w, w->hashed + SEED, w->ct, w->ct_len);
}

static const scb_stage encaps_stages[] = {
    {hash_coins, 0},
    {hash_own_ciphertext, 2},
    {load_public_key, 0},
    {give_shared_secret, 2},
    {hash_public_key, 0},
    {finish_vector, 1},
    {derive, 0},
    {sample_secret, 0},
    {finish_message, 1},
    {give_ciphertext, 1},
    {multiply_to_encrypt, 0},
};

static scabbard_status write_encaps(const scb_item *item, scb_program *program)
{
    writer w = begin(item, program);
    reserve_for_encrypting(&w);
    PUT_ITEM(w, encaps_stages);
    return SCABBARD_OK;
}

static void read_encaps(const scb_item *item, const uint8_t *results)
{
    const size_t ct_len = ((const scb_scheme *)item->scheme)->described.ciphertext_bytes;
    memcpy(item->out[0], results, ct_len);
    memcpy(item->out[1], results + ct_len, SEED);
}

/* ---- Decaps. The core gives ss, and nothing that tells whether it rejected ---- */

static scb_place received(const writer *w)
{
    return w->stored.row.at;
}

static void load_for_decrypting(const void *context)
{
    const writer *w = context;
    if (w->loads_key)
        scb_put_load(w->program, w->packed_secret, w->item->in[1], w->lwr->at.sk_pk);
    if (!w->prepared || w->program->interleaving.slot_is_new)
        scb_put_repack_signed(w->program, w->stored.secret,
                              (scb_packed){w->packed_secret, w->lwr->secret_bits}, w->vector_count);
    scb_put_load(w->program, received(w), w->item->in[0], w->ct_len);
}

/* b' s */
static void multiply_to_decrypt(const void *context)
{
    const writer *w = context;
    scb_put_product(w->program, &w->stored, (scabbard_shape){1, w->lwr->rank, 0}, w->lwr->q_bits);
}

static void hash_received(const void *context)
{
    const writer *w = context;
    sha3_256(w, w->hashed + SEED, received(w), w->ct_len);
}

static void load_rest_of_key(const void *context)
{
    const writer *w = context;
    if (!w->loads_key)
        return;
    scb_put_load(w->program, public_key(w), w->item->in[1] + w->lwr->at.sk_pk, w->pk_len);
    scb_put_load(w->program, w->z, w->item->in[1] + w->lwr->at.sk_z, SEED);
}

/* m = Gather((b' s + h2 - (u << (p - c))) >> (p - B)), followed by the H(pk) that the key stores */
static void finish_decrypting(const void *context)
{
    const writer *w = context;
    const scb_lwr *lwr = w->lwr;
    scb_put_finish(w->program, (scb_packed){w->m, lwr->message_bits}, lwr->n, lwr->p_bits, lwr->h2,
                   (scb_packed){received(w) + lwr->at.ct_u, lwr->c_bits});
    if (lwr->copies > 1)
        scb_put_combine(w->program, SCB_OPCODE_VOTE, w->m, w->m + SEED, SEED);
    scb_put_load(w->program, w->m + SEED, w->item->in[1] + lwr->at.sk_hash, SEED);
}

static void compare_ciphertexts(const void *context)
{
    const writer *w = context;
    scb_put_combine(w->program, SCB_OPCODE_COMPARE, w->ct, received(w), w->ct_len);
}

/* The key is K if the ciphertext is as expected, and otherwise z. */
static void choose_key(const void *context)
{
    const writer *w = context;
    scb_put_combine(w->program, SCB_OPCODE_SELECT, w->hashed, w->z, SEED);
}

static const scb_stage decaps_stages[] = {
    {load_for_decrypting, 0}, {finish_vector, 2},       {derive, 1},
    {sample_secret, 1},       {finish_message, 2},      {multiply_to_decrypt, 0},
    {hash_received, 0},       {compare_ciphertexts, 2}, {load_rest_of_key, 0},
    {choose_key, 2},          {finish_decrypting, 0},   {give_shared_secret, 2},
    {multiply_to_encrypt, 1},
};

static scabbard_status write_decaps(const scb_item *item, scb_program *program)
{
    /* The core knows only the engine's bound, so the scheme's is checked here. */
    const scabbard_status status =
        item->shared ? SCABBARD_OK : scb_lwr_check_secret(item, item->in[1]);
    if (status != SCABBARD_OK)
        return status;

    writer w = begin(item, program);
    /* Interleaved items each unpack a prepared secret for their own slot, so it must stay.
     * Otherwise it is unpacked before Encrypt needs its places. */
    const bool secret_stays = w.prepared && program->service->can_finish;
    const scb_place lasting_secret = scb_reserve(program, secret_stays ? w.lwr->at.sk_pk : 0);
    w.z = scb_reserve(program, SEED);
    reserve_for_encrypting(&w);
    /* With few bits in p and many in w, Encrypt's places are too small for the packed secret. */
    if (!secret_stays)
        program->unused = scb_max(program->unused, w.fresh.secret.at + w.lwr->at.sk_pk);
    w.stored = scb_reserve_operands(program, w.vector_count, w.lwr->p_bits, w.ct_len);
    w.packed_secret = secret_stays ? lasting_secret : w.fresh.secret.at;
    PUT_ITEM(w, decaps_stages);
    return SCABBARD_OK;
}

static void read_decaps(const scb_item *item, const uint8_t *results)
{
    memcpy(item->out[0], results, SEED);
}

const scb_program_form scb_lwr_keygen_program = {write_keygen, read_keygen};
const scb_program_form scb_lwr_encaps_program = {write_encaps, read_encaps};
const scb_program_form scb_lwr_decaps_program = {write_decaps, read_decaps};
