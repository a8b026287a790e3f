/* NTRU's KEM, with implicit rejection. H is SHA3-256.
 *
 * A product with a ternary operand ends a step. Between steps polynomials are kept packed, since an
 * accelerator's job holds many items at once. */
#include "arch/invert.h"
#include "arch/sort.h"
#include "hash/sha3.h"
#include "polynomial.h"
#include "util/secure.h"

/* ---- Where HPS and HRSS differ, apart from Lift ---- */

static bool is_hps(const scb_ntru *set)
{
    return set->variant == SCB_NTRU_HPS;
}

static void sample_f_and_g(const scb_ntru_work *work, uint16_t *f, uint16_t *g, const uint8_t *u)
{
    const uint8_t *u2 = u + work->set->n - 1;
    if (is_hps(work->set)) {
        scb_ntru_iid(work, f, u);
        scb_ntru_fixed(work, g, u2);
    } else {
        scb_ntru_iid_plus(work, f, u);
        scb_ntru_iid_plus(work, g, u2);
    }
}

static void sample_r_and_m(const scb_ntru_work *work, uint16_t *r, uint16_t *m, const uint8_t *u)
{
    const uint8_t *u2 = u + work->set->n - 1;
    scb_ntru_iid(work, r, u);
    if (is_hps(work->set))
        scb_ntru_fixed(work, m, u2);
    else
        scb_ntru_iid(work, m, u2);
}

/* G is 3 g or 3 Diff(g), so a product by G is one by the ternary g, and then this. */
static void complete_product_by_big_g(const scb_ntru_work *work, uint16_t *a)
{
    scb_ntru_scale(work, a, 3);
    if (!is_hps(work->set))
        scb_ntru_diff(work, a);
}

/* 0 if a ternary polynomial has the weight of a g or an m. */
static uint32_t has_wrong_weight(const scb_ntru_work *work, const uint16_t *a)
{
    return is_hps(work->set) ? scb_ntru_weight_differs(work, a) : 0;
}

/* Sets a to Centre(Fold_q(a)), and gives 0 if that is ternary. */
static uint32_t fold_to_ternary(const scb_ntru_work *work, uint16_t *a)
{
    scb_ntru_fold(work, a);
    scb_ntru_centre(work, a);
    return work->cpu->out_of_range((const int16_t *)a, work->room, 1);
}

/* ---- The operations ---- */

/* Each step is named after the product that it takes. */
enum { KEYGEN_START, KEYGEN_G_F, KEYGEN_V_G, KEYGEN_V_G_G, KEYGEN_V_F, KEYGEN_V_F_F };
enum { KEYGEN_POLYNOMIALS = 3 };

static scabbard_status keygen(const scb_item *item, scb_product *product)
{
    scb_ntru_work work = scb_ntru_start_step(item, product);
    const scb_ntru *set = work.set;
    uint8_t *pk = item->out[0];
    uint8_t *sk = item->out[1];
    uint8_t *packed_g = item->kept;
    uint8_t *packed_v = sk + set->at.sk_hq; /* until hq takes its place */
    uint16_t *a = scb_ntru_new_polynomial(&work);
    uint16_t *ternary = scb_ntru_new_polynomial(&work);
    uint16_t *inverse = scb_ntru_new_polynomial(&work);

    if (item->step == KEYGEN_START) {
        /* The coins are U | z. f and g come from U, and fp = Inv_3(f) */
        uint16_t *f = a;
        uint16_t *g = ternary;
        sample_f_and_g(&work, f, g, item->coins);
        scb_ntru_invert_3(&work, inverse, f);
        scb_ntru_pack_t(&work, packed_g, g);
        /* sk = PackT(f) | PackT(fp) | PackQ(hq) | z */
        scb_ntru_pack_t(&work, sk, f);
        scb_ntru_pack_t(&work, sk + set->at.sk_fp, inverse);
        const uint8_t *z =
            item->coins + set->scheme.described.keygen_coins_bytes - SCB_NTRU_Z_BYTES;
        memcpy(sk + set->at.sk_z, z, SCB_NTRU_Z_BYTES);
        scb_ntru_begin_product(&work, f, g);
        return SCABBARD_OK;
    }

    scb_ntru_take_product(&work, a);
    if (item->step <= KEYGEN_V_G_G)
        complete_product_by_big_g(&work, a);

    if (item->step == KEYGEN_G_F) {
        /* V = Inv_q(G f) */
        scb_ntru_invert_q(&work, inverse, a);
        scb_ntru_pack_q(&work, packed_v, inverse);
        scb_ntru_unpack_t(&work, ternary, packed_g);
        scb_ntru_begin_product(&work, inverse, ternary);
    } else if (item->step == KEYGEN_V_G) {
        scb_ntru_unpack_t(&work, ternary, packed_g);
        scb_ntru_begin_product(&work, a, ternary);
    } else if (item->step == KEYGEN_V_G_G) {
        /* h = V G G, and pk = PackQ(h) */
        scb_ntru_pack_q(&work, pk, a);
        scb_ntru_unpack_q(&work, inverse, packed_v);
        scb_ntru_unpack_t(&work, ternary, sk);
        scb_ntru_begin_product(&work, inverse, ternary);
    } else if (item->step == KEYGEN_V_F) {
        scb_ntru_unpack_t(&work, ternary, sk);
        scb_ntru_begin_product(&work, a, ternary);
    } else {
        /* hq = Fold_q(V f f) */
        scb_ntru_fold(&work, a);
        scb_ntru_pack_q(&work, sk + set->at.sk_hq, a);
    }
    return SCABBARD_OK;
}

enum { ENCAPS_POLYNOMIALS = 2 };

static scabbard_status encaps(const scb_item *item, scb_product *product)
{
    scb_ntru_work work = scb_ntru_start_step(item, product);
    uint8_t *ct = item->out[0];
    uint8_t *ss = item->out[1];
    const uint8_t *pk = item->in[0];
    uint8_t *packed_r = item->kept;
    uint8_t *packed_m = packed_r + work.set->ternary_bytes;
    uint16_t *m = scb_ntru_new_polynomial(&work);

    if (item->step == 0) {
        /* r and m from U */
        uint16_t *r = scb_ntru_new_polynomial(&work);
        sample_r_and_m(&work, r, m, item->coins);
        scb_ntru_pack_t(&work, packed_r, r);
        scb_ntru_pack_t(&work, packed_m, m);
        /* h = UnpackSum(pk) */
        uint16_t *h = m;
        scb_ntru_unpack_sum(&work, h, pk);
        scb_ntru_begin_product(&work, h, r);
        return SCABBARD_OK;
    }
    /* ct = PackQ(r h + Lift(m)) */
    uint16_t *c = scb_ntru_new_polynomial(&work);
    scb_ntru_take_product(&work, c);
    scb_ntru_unpack_t(&work, m, packed_m);
    scb_ntru_lift(&work, m);
    scb_ntru_add_multiple(&work, c, 1, m);
    scb_ntru_pack_q(&work, ct, c);
    /* ss = H(PackT(r) | PackT(m)) */
    scb_sha3_256(ss, item->kept, 2 * work.set->ternary_bytes);
    return SCABBARD_OK;
}

/* Decaps from m on. It overwrites m, and takes two more polynomials. */
static void finish_decaps(scb_ntru_work *work, uint8_t *ss, uint16_t *m, const uint8_t *ct,
                          const uint8_t *sk)
{
    const scb_ntru *set = work->set;
    uint16_t *r = scb_ntru_new_polynomial(work);
    uint8_t *message = (uint8_t *)scb_ntru_new_polynomial(work);

    /* ct is valid if its padding is 0, m has the right weight, and r is ternary */
    uint32_t invalid = scb_ntru_padding(set, ct) | has_wrong_weight(work, m);
    scb_ntru_pack_t(work, message + set->ternary_bytes, m);
    /* r = Centre(Fold_q((c - Lift(m)) hq)) */
    scb_ntru_unpack_sum(work, r, ct);
    scb_ntru_lift(work, m);
    scb_ntru_add_multiple(work, r, -1, m);
    uint16_t *hq = m;
    scb_ntru_unpack_q(work, hq, sk + set->at.sk_hq);
    scb_ntru_multiply(work, r, hq);
    invalid |= fold_to_ternary(work, r);
    scb_ntru_pack_t(work, message, r);

    /* ss = H(PackT(r) | PackT(m)) if it is valid, and otherwise H(z | ct) */
    uint8_t *rejection = work->bytes;
    memcpy(rejection, sk + set->at.sk_z, SCB_NTRU_Z_BYTES);
    memcpy(rejection + SCB_NTRU_Z_BYTES, ct, set->full_bytes);
    scb_sha3_256(rejection, rejection, SCB_NTRU_Z_BYTES + set->full_bytes);
    scb_sha3_256(message, message, 2 * set->ternary_bytes);
    scb_copy_if(message, rejection, SCABBARD_SHARED_SECRET_BYTES, scb_any_mask(invalid));
    memcpy(ss, message, SCABBARD_SHARED_SECRET_BYTES);
}

enum { DECAPS_POLYNOMIALS = 3 };

static scabbard_status decaps(const scb_item *item, scb_product *product)
{
    scb_ntru_work work = scb_ntru_start_step(item, product);
    const uint8_t *ct = item->in[0];
    const uint8_t *sk = item->in[1];
    uint16_t *a = scb_ntru_new_polynomial(&work);

    if (item->step == 0) {
        /* c = UnpackSum(ct), times f */
        uint16_t *f = scb_ntru_new_polynomial(&work);
        scb_ntru_unpack_sum(&work, a, ct);
        scb_ntru_unpack_t(&work, f, sk);
        scb_ntru_begin_product(&work, a, f);
        return SCABBARD_OK;
    }
    /* a = Fold_3(Centre(c f)), and then m = Fold_3(a fp), a product too small to wrap around q */
    scb_ntru_take_product(&work, a);
    scb_ntru_centre(&work, a);
    scb_ntru_fold_3(&work, a);
    if (item->step == 1) {
        uint16_t *fp = scb_ntru_new_polynomial(&work);
        scb_ntru_unpack_t(&work, fp, sk + work.set->at.sk_fp);
        scb_ntru_begin_product(&work, a, fp);
    } else {
        finish_decaps(&work, item->out[0], a, ct, sk);
    }
    return SCABBARD_OK;
}

enum { CHECK_POLYNOMIALS = 3 };

/* Works back from the key to h and g. It only runs on the CPU, so it multiplies within one step. */
static scabbard_status check_secret_key(const scb_item *item, scb_product *product)
{
    scb_ntru_work work = scb_ntru_start_step(item, product);
    const scb_ntru *set = work.set;
    const uint8_t *sk = item->in[0];
    uint16_t *f = scb_ntru_new_polynomial(&work);
    uint16_t *a = scb_ntru_new_polynomial(&work);
    uint16_t *w = scb_ntru_new_polynomial(&work);

    /* Fold_3(f fp) must be 1 */
    scb_ntru_unpack_t(&work, f, sk);
    scb_ntru_unpack_t(&work, a, sk + set->at.sk_fp);
    scb_ntru_multiply(&work, a, f);
    scb_ntru_centre(&work, a);
    scb_ntru_fold_3(&work, a);
    a[0] -= 1;
    uint32_t damaged = work.cpu->out_of_range((const int16_t *)a, work.room, 0);

    /* With w = Inv_q(3 Diff(hq)), h = 3 Diff(w) is the inverse of hq whose sum is 0 */
    scb_ntru_unpack_q(&work, a, sk + set->at.sk_hq);
    scb_ntru_diff(&work, a);
    scb_ntru_scale(&work, a, 3);
    scb_ntru_invert_q(&work, w, a);

    /* h f = G, so g is Diff(w f) in HPS and w f in HRSS. It must be ternary, and not 0 */
    uint16_t *g = f;
    scb_ntru_multiply(&work, g, w);
    if (is_hps(set))
        scb_ntru_diff(&work, g);
    damaged |= fold_to_ternary(&work, g);
    damaged |= has_wrong_weight(&work, g);
    damaged |= (uint8_t)~scb_any_mask(work.ternary->dot(g, g, work.room));
    if (scb_reveal_any(damaged))
        return SCABBARD_ERR_SECRET_KEY_PAIR;

    if (item->out[0]) {
        scb_ntru_diff(&work, w);
        scb_ntru_scale(&work, w, 3);
        scb_ntru_pack_q(&work, item->out[0], w);
    }
    return SCABBARD_OK;
}

/* A key is used as it is stored: there is no matrix to expand, and no hash of it. */
static scabbard_status expand(const scb_item *item, scb_product *product)
{
    (void)item, (void)product;
    return SCABBARD_OK;
}

static size_t expansion_bytes(const scb_scheme *scheme)
{
    (void)scheme;
    return 0;
}

/* ---- The memory that each needs. An honest product may be 0, so none is taken for damage ---- */

static scb_needs expand_needs(const void *scheme)
{
    return (scb_needs){.ring = ((const scb_scheme *)scheme)->products.ring};
}

static scb_needs needs_of(const scb_ntru *set, size_t polynomials, size_t more)
{
    return (scb_needs){.ring = set->scheme.products.ring,
                       .shape = set->scheme.products.shape,
                       .scratch_bytes = scb_ntru_scratch_bytes(set, polynomials, more),
                       .multiplies_itself = true};
}

static size_t sort_bytes(const scb_ntru *set)
{
    return is_hps(set) ? SCB_SORT_WORDS * sizeof(int32_t) : 0;
}

static scb_needs keygen_needs(const void *scheme)
{
    const scb_ntru *set = scheme;
    scb_needs needs =
        needs_of(set, KEYGEN_POLYNOMIALS, scb_max(sort_bytes(set), scb_invert_bytes(set->n)));
    needs.kept_bytes = set->ternary_bytes;
    return needs;
}

static scb_needs encaps_needs(const void *scheme)
{
    const scb_ntru *set = scheme;
    scb_needs needs = needs_of(set, ENCAPS_POLYNOMIALS, sort_bytes(set));
    needs.kept_bytes = 2 * set->ternary_bytes;
    needs.multiplies_itself = false;
    return needs;
}

static scb_needs decaps_needs(const void *scheme)
{
    return needs_of(scheme, DECAPS_POLYNOMIALS, 0);
}

static scb_needs check_needs(const void *scheme)
{
    const scb_ntru *set = scheme;
    return needs_of(set, CHECK_POLYNOMIALS, scb_invert_bytes(set->n));
}

const scb_family scb_ntru_family = {
    .keygen = {.needs = keygen_needs, .step = keygen},
    .encaps = {.needs = encaps_needs, .step = encaps},
    .decaps = {.needs = decaps_needs, .step = decaps},
    .check_secret_key = {.needs = check_needs, .step = check_secret_key},
    .expand = {.needs = expand_needs, .step = expand},
    .expansion_bytes = expansion_bytes,
};
