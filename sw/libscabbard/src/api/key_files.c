/* The public calls of <scabbard/keyfile.h>. */
#include "arch/stack.h"
#include "hash/sha3.h"
#include "kem/scheme.h"
#include "keyfile/der.h"
#include "keyfile/pem.h"
#include "util/bytes.h"
#include "util/secure.h"

/* The arguments of a call, whose work is done where the stack is wiped afterwards. */
typedef struct request {
    scabbard_key_file described;
    scb_span in;
    uint8_t *out;
    size_t out_len;
} request;

const scabbard_identifiers *scabbard_identifiers_at(size_t index)
{
    return scb_identifiers_at(index);
}

const scabbard_identifiers *scabbard_scheme_identifiers(const scabbard_scheme *scheme)
{
    return scb_identifiers_of(scheme);
}

static scb_pem_label label_of(scabbard_key_kind kind)
{
    return kind == SCABBARD_KEY_SECRET ? SCB_PEM_PRIVATE_KEY : SCB_PEM_PUBLIC_KEY;
}

static scabbard_status check_key(const scabbard_scheme *scheme, scabbard_key_kind kind,
                                 size_t *key_len)
{
    if (!scheme)
        return SCABBARD_ERR_NULL;
    if (kind != SCABBARD_KEY_PUBLIC && kind != SCABBARD_KEY_SECRET)
        return SCABBARD_ERR_OPTION;
    *key_len = kind == SCABBARD_KEY_SECRET ? scheme->secret_key_bytes : scheme->public_key_bytes;
    return SCABBARD_OK;
}

static scabbard_status check_buffers(const request *call, scabbard_key_kind kind, size_t key_len,
                                     size_t wanted_len)
{
    if (key_len != wanted_len)
        return kind == SCABBARD_KEY_SECRET ? SCABBARD_ERR_SECRET_KEY_LENGTH
                                           : SCABBARD_ERR_PUBLIC_KEY_LENGTH;
    if (!call->out || (!call->in.bytes && call->in.len > 0))
        return SCABBARD_ERR_NULL;
    return scb_overlap(call->out, call->out_len, call->in.bytes, call->in.len)
               ? SCABBARD_ERR_OVERLAP
               : SCABBARD_OK;
}

/* Zeroes an output on an error, though never past its wanted length, if that is known. */
static scabbard_status conclude(scabbard_status status, uint8_t *out, size_t len, size_t wanted_len)
{
    const bool is_too_long = wanted_len > 0 && len > wanted_len && len <= PTRDIFF_MAX;
    return scb_zero_on_error(status, out, is_too_long ? wanted_len : len);
}

/* ---- Writing ---- */

static scabbard_status check_described(const scabbard_key_file *described, size_t *key_len)
{
    if (!described)
        return SCABBARD_ERR_NULL;
    const scabbard_status status = check_key(described->scheme, described->kind, key_len);
    if (status != SCABBARD_OK)
        return status;
    if (described->format != SCABBARD_FORMAT_DER && described->format != SCABBARD_FORMAT_PEM)
        return SCABBARD_ERR_OPTION;
    return scb_identifiers_of(described->scheme) ? SCABBARD_OK : SCABBARD_ERR_NO_IDENTIFIERS;
}

/* Returns the file's length. With NULL for `file`, it does nothing else. */
static size_t encode(const scabbard_key_file *described, uint8_t *file, const uint8_t *key)
{
    const scb_der_header header =
        scb_der_header_for(scb_identifiers_of(described->scheme), described->kind);
    if (described->format == SCABBARD_FORMAT_PEM)
        return scb_pem_write(file, label_of(described->kind), (scb_span){header.bytes, header.len},
                             (scb_span){key, header.key_len});
    if (file) {
        memcpy(file, header.bytes, header.len);
        memcpy(file + header.len, key, header.key_len);
    }
    return header.len + header.key_len;
}

size_t scabbard_key_file_bytes(const scabbard_key_file *described)
{
    size_t key_len;
    return check_described(described, &key_len) == SCABBARD_OK ? encode(described, NULL, NULL) : 0;
}

static scabbard_status write_file(void *context)
{
    const request *call = context;
    encode(&call->described, call->out, call->in.bytes);
    return SCABBARD_OK;
}

scabbard_status scabbard_key_file_write(const scabbard_key_file *described, uint8_t *file,
                                        size_t file_len, const uint8_t *key, size_t key_len)
{
    request call = {.in = {key, key_len}, .out = file, .out_len = file_len};
    const size_t wanted_file_len = scabbard_key_file_bytes(described);
    size_t wanted_key_len = 0;

    scabbard_status status = check_described(described, &wanted_key_len);
    if (status == SCABBARD_OK && file_len != wanted_file_len)
        status = SCABBARD_ERR_KEY_FILE_LENGTH;
    if (status == SCABBARD_OK)
        status = check_buffers(&call, described->kind, key_len, wanted_key_len);
    if (status == SCABBARD_OK) {
        call.described = *described;
        status = scb_call_and_wipe_stack(write_file, &call);
    }
    return conclude(status, file, file_len, wanted_file_len);
}

/* ---- Reading ---- */

/* A whole key in a file. */
typedef struct found_key {
    scabbard_key_file described;
    scb_span encoded; /* the DER, or its base64 */
    size_t header_len;
} found_key;

/* Looks for one kind of key. Gives SCABBARD_ERR_NO_KEY_FILE if there is no sign of one. */
static scabbard_status find_kind(found_key *found, scb_span file, scabbard_key_kind kind)
{
    const scabbard_identifiers *identifiers = scb_der_recognise(file.bytes, file.len, kind);
    size_t der_len = file.len;

    *found = (found_key){{NULL, kind, SCABBARD_FORMAT_DER}, file, 0};
    if (!identifiers) {
        uint8_t start[SCB_DER_MAX_HEADER_BYTES];
        const scabbard_status status = scb_pem_find(&found->encoded, file, label_of(kind));
        if (status != SCABBARD_OK)
            return status;
        if (!scb_pem_decode(start, sizeof start, 0, &der_len, found->encoded) ||
            der_len < sizeof start)
            return SCABBARD_ERR_KEY_FILE_DAMAGED;
        identifiers = scb_der_recognise(start, sizeof start, kind);
        if (!identifiers)
            return SCABBARD_ERR_KEY_FILE_FOREIGN;
        found->described.format = SCABBARD_FORMAT_PEM;
    }
    const scb_der_header header = scb_der_header_for(identifiers, kind);
    found->described.scheme = &scb_scheme_find(identifiers->scheme)->described;
    found->header_len = header.len;
    return der_len == header.len + header.key_len ? SCABBARD_OK : SCABBARD_ERR_KEY_FILE_DAMAGED;
}

/* Finds that kind of key, or failing that the other. */
static scabbard_status find_key(found_key *found, scb_span file, scabbard_key_kind kind)
{
    const bool secret = kind == SCABBARD_KEY_SECRET;
    scb_span ignored;

    scabbard_status status = find_kind(found, file, kind);
    if (status == SCABBARD_ERR_NO_KEY_FILE)
        status = find_kind(found, file, secret ? SCABBARD_KEY_PUBLIC : SCABBARD_KEY_SECRET);
    if (status == SCABBARD_ERR_NO_KEY_FILE &&
        scb_pem_find(&ignored, file, SCB_PEM_ENCRYPTED_PRIVATE_KEY) != SCABBARD_ERR_NO_KEY_FILE)
        return SCABBARD_ERR_KEY_FILE_ENCRYPTED;
    return status;
}

static scabbard_status inspect_file(void *context)
{
    request *call = context;
    found_key found;
    const scabbard_status status = find_key(&found, call->in, SCABBARD_KEY_SECRET);
    call->described = found.described;
    return status;
}

scabbard_status scabbard_key_file_inspect(scabbard_key_file *described, const uint8_t *file,
                                          size_t file_len)
{
    request call = {.in = {file, file_len}};
    scabbard_status status = SCABBARD_ERR_NULL;
    if (described && (file || file_len == 0)) {
        status = scb_call_and_wipe_stack(inspect_file, &call);
        *described = call.described;
    }
    return scb_zero_on_error(status, described, sizeof *described);
}

static scabbard_status read_file(void *context)
{
    const request *call = context;
    found_key found;
    size_t der_len;

    const scabbard_status status = find_key(&found, call->in, call->described.kind);
    if (status != SCABBARD_OK)
        return status;
    if (found.described.kind != call->described.kind)
        return SCABBARD_ERR_KEY_FILE_KIND;
    if (found.described.scheme != call->described.scheme)
        return SCABBARD_ERR_KEY_FILE_SCHEME;
    if (found.described.format == SCABBARD_FORMAT_PEM)
        scb_pem_decode(call->out, call->out_len, found.header_len, &der_len, found.encoded);
    else
        memcpy(call->out, found.encoded.bytes + found.header_len, call->out_len);
    return SCABBARD_OK;
}

scabbard_status scabbard_key_file_read(const scabbard_scheme *scheme, scabbard_key_kind kind,
                                       uint8_t *key, size_t key_len, const uint8_t *file,
                                       size_t file_len)
{
    request call = {{.scheme = scheme, .kind = kind}, {file, file_len}, key, key_len};
    size_t wanted_len = 0;

    scabbard_status status = check_key(scheme, kind, &wanted_len);
    if (status == SCABBARD_OK)
        status = check_buffers(&call, kind, key_len, wanted_len);
    if (status == SCABBARD_OK)
        status = scb_call_and_wipe_stack(read_file, &call);
    return conclude(status, key, key_len, wanted_len);
}

/* ---- Raw keys ---- */

scabbard_status scabbard_fingerprint(uint8_t *digest, const uint8_t *pk, size_t pk_len)
{
    if (!digest || !pk)
        return scb_zero_on_error(SCABBARD_ERR_NULL, digest, SCABBARD_FINGERPRINT_BYTES);
    scb_sha3_256(digest, pk, pk_len);
    return SCABBARD_OK;
}
