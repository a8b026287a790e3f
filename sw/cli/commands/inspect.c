/* inspect: says what a file holds, and shows no secret. */
#include "commands/commands.h"
#include "io/input.h"
#include "io/json.h"

enum { MAX_CANDIDATES = 16 };

static const char *const form_names[] = {
    [FORM_RAW] = "raw", [FORM_HEX] = "hex", [FORM_DER] = "der", [FORM_PEM] = "pem"};

/* Something that the file may be. A shared secret has no scheme. */
struct candidate {
    const scabbard_scheme *scheme;
    enum item item;
};

struct findings {
    const struct input *input;
    struct candidate candidates[MAX_CANDIDATES];
    size_t count;
    scabbard_status refusal; /* why the size's secret keys were ruled out, if they were */
    char fingerprint[2 * SCABBARD_FINGERPRINT_BYTES + 1]; /* empty unless it may be a key */
};

static scabbard_status take_fingerprint(struct findings *findings, const struct buffer *pk)
{
    uint8_t digest[SCABBARD_FINGERPRINT_BYTES];
    const scabbard_status status = scabbard_fingerprint(digest, pk->bytes, pk->len);
    for (size_t i = 0; i < sizeof digest; i++)
        snprintf(findings->fingerprint + 2 * i, 3, "%02x", digest[i]);
    return status;
}

static scabbard_status check_secret_key(struct findings *findings, const scabbard_scheme *scheme)
{
    const struct buffer *sk = &findings->input->value;
    struct buffer pk = buffer_new(scheme->public_key_bytes);
    scabbard_kem *kem;

    scabbard_status status = scabbard_kem_open(&kem, scheme->name, NULL);
    if (status == SCABBARD_OK)
        status = scabbard_public_key_of(kem, pk.bytes, pk.len, sk->bytes, sk->len);
    if (status == SCABBARD_OK)
        status = take_fingerprint(findings, &pk);
    scabbard_kem_close(kem);
    buffer_free(&pk);
    return status;
}

static void consider(struct findings *findings, const scabbard_scheme *scheme, enum item item)
{
    const struct buffer *value = &findings->input->value;
    scabbard_status status = SCABBARD_OK;

    if (item_bytes(scheme, item) != value->len || findings->count == MAX_CANDIDATES)
        return;
    if (item == ITEM_SK)
        status = check_secret_key(findings, scheme);
    else if (item == ITEM_PK)
        status = take_fingerprint(findings, value);
    if (status == SCABBARD_OK)
        findings->candidates[findings->count++] = (struct candidate){scheme, item};
    else
        findings->refusal = status;
}

/* A secret key proves itself by its check. Anything else is known by its size alone. */
static void find_candidates(struct findings *findings)
{
    const struct input *input = findings->input;
    const scabbard_identifiers *named;

    if (input->scheme) {
        consider(findings, input->scheme, input->item);
        return;
    }
    for (size_t i = 0; (named = scabbard_identifiers_at(i)); i++)
        consider(findings, scabbard_scheme_find(named->scheme), ITEM_SK);
    if (findings->count > 0)
        return;
    for (size_t i = 0; (named = scabbard_identifiers_at(i)); i++) {
        consider(findings, scabbard_scheme_find(named->scheme), ITEM_PK);
        consider(findings, scabbard_scheme_find(named->scheme), ITEM_CT);
    }
    if (findings->count == 0 && input->value.len == SCABBARD_SHARED_SECRET_BYTES)
        findings->candidates[findings->count++] = (struct candidate){NULL, ITEM_SS};
}

static void print_text(const struct findings *findings)
{
    const struct input *input = findings->input;
    const bool is_secret_key = findings->candidates[0].item == ITEM_SK;
    struct line holds = {0};

    for (size_t i = 0; i < findings->count; i++) {
        const struct candidate *each = &findings->candidates[i];
        line_list(&holds, " or ",
                  each->scheme ? item_phrase(each->scheme, each->item).text : "a shared secret");
    }
    print_escaped(stdout, input->path);
    printf(": %s%s\n", holds.text, input->scheme || is_secret_key ? "" : ", by its size alone");
    printf("  format       %s\n  bytes        %zu\n", form_names[input->form], input->value.len);
    if (input->scheme)
        printf("  identifier   %s\n", scabbard_scheme_identifiers(input->scheme)->oid);
    if (findings->fingerprint[0])
        printf("  fingerprint  %s\n", findings->fingerprint);
    if (is_secret_key)
        puts("  check        its secret agrees with the rest of it");
}

/* The scheme is known if all share it, as an NTRU public key and ciphertext of one size do. */
static void json_identity(struct json *json, const struct candidate *candidates, size_t count)
{
    const scabbard_scheme *scheme = candidates->scheme;
    for (size_t i = 1; i < count; i++)
        if (candidates[i].scheme != scheme)
            scheme = NULL;
    json_string(json, "scheme", scheme ? scheme->name : NULL);
    json_string(json, "kind", count == 1 ? item_name(candidates->item) : NULL);
}

static void print_json(const struct findings *findings)
{
    const struct input *input = findings->input;
    struct json json = {0};

    json_open(&json, NULL, '{');
    json_string(&json, "file", input->path);
    json_string(&json, "format", form_names[input->form]);
    json_integer(&json, "bytes", input->value.len);
    json_identity(&json, findings->candidates, findings->count);
    json_string(&json, "oid",
                input->scheme ? scabbard_scheme_identifiers(input->scheme)->oid : NULL);
    json_string(&json, "fingerprint", findings->fingerprint[0] ? findings->fingerprint : NULL);
    json_open(&json, "candidates", '[');
    for (size_t i = 0; i < findings->count; i++) {
        json_open(&json, NULL, '{');
        json_identity(&json, &findings->candidates[i], 1);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
}

int run_inspect(const struct options *options, struct backend *backend)
{
    struct input input;
    struct findings findings = {.input = &input};

    (void)backend; /* a key's check always runs on the CPU */
    input_load(&input, options->given[OPTION_FILE], NULL, ITEM_SK);
    if (!input.fault.text[0])
        find_candidates(&findings);

    if (findings.count > 0) {
        input_warn(&input);
        (options->given[OPTION_JSON] ? print_json : print_text)(&findings);
    } else if (findings.refusal != SCABBARD_OK) {
        complain("%s: %s", input.path, scabbard_strerror(findings.refusal));
    } else {
        input_complain(&input, input.fault.text[0] ? NULL : "no key or ciphertext has that size");
    }
    input_free(&input);
    return exit_status(findings.count > 0);
}
