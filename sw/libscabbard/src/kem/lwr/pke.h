/* The inner public-key encryption. Each of its three functions has one matrix-vector product, so
 * each is a `start` that puts the operands, and a `finish` that takes some of the rows. */
#ifndef SCB_KEM_LWR_PKE_H
#define SCB_KEM_LWR_PKE_H

#include "lwr.h"
#include "util/bytes.h"

/* These calls use one polynomial of the item's scratch memory. A `finish` that compares also packs
 * its rows there. */
static inline size_t scb_lwr_polynomial_bytes(const scb_lwr *lwr)
{
    return lwr->n * sizeof(uint16_t);
}

/* Where b or a ciphertext goes. It is stored, or else only compared as it comes. */
typedef struct scb_lwr_output {
    uint8_t *stored;
    const uint8_t *expected;
    uint8_t *differs; /* becomes 0xFF at any difference */
} scb_lwr_output;

/* These give the first part of each key: Pack(s, w), and then Pack(b, p). */
void scb_lwr_start_keygen(const scb_item *item, scb_product *product, uint8_t *sk,
                          const uint8_t *sigma, const uint8_t *r);
void scb_lwr_finish_keygen(const scb_item *item, const scb_rows *rows, const scb_lwr_output *pk);

/* `entries`, unless NULL, are the public key's expansion. */
void scb_lwr_start_encrypt(const scb_item *item, scb_product *product, const uint8_t *pk,
                           const uint16_t *entries, const uint8_t *r);
void scb_lwr_finish_encrypt(const scb_item *item, const scb_rows *rows, const scb_lwr_output *ct,
                            const uint8_t *m);

/* Checks the secret as scb_lwr_check_secret() does. */
scabbard_status scb_lwr_start_decrypt(const scb_item *item, scb_product *product, const uint8_t *sk,
                                      const uint8_t *ct);
void scb_lwr_finish_decrypt(const scb_item *item, const scb_rows *row, uint8_t *m,
                            const uint8_t *ct);

/* Checks the range of a key's secret, and reveals nothing else. */
scabbard_status scb_lwr_check_secret(const scb_item *item, const uint8_t *sk);

/* As scb_lwr_start_keygen(), but from a key's stored secret, whose range it checks. */
scabbard_status scb_lwr_restart_keygen(const scb_item *item, scb_product *product,
                                       const uint8_t *sk, const uint8_t *sigma);

/* Writes the (l + 1) * l entries of Encrypt's matrix. */
void scb_lwr_expand_public_key(const scb_item *item, uint16_t *entries, const uint8_t *pk);

#endif
