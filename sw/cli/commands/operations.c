/* keygen, pubkey, encaps and decaps. */
#include <string.h>

#include "commands/commands.h"
#include "io/hex.h"
#include "io/input.h"
#include "io/output.h"

/* All that one of these commands holds, so that it is wiped in one place. */
struct operation {
    const struct options *options;
    struct backend *backend;
    const scabbard_scheme *scheme; /* from --scheme, or else from the key */
    scabbard_kem *kem;
    struct input key;
    struct exchange exchange;
    const uint8_t *coins; /* NULL without --coins */
    struct buffer given_coins;
};

static bool read_coins(struct operation *operation)
{
    const size_t wanted = operation->given_coins.len;
    char *text = operation->options->given[OPTION_COINS];
    if (!text)
        return true;
    const size_t len = strlen(text);
    const struct hex_scan scan = hex_decode(operation->given_coins.bytes, wanted, text, len);
    struct line found = {0};

    scabbard_wipe(text, len); /* the command line is visible to other users */
    if (scan.stray)
        line_add(&found, "character %td is not hex", scan.stray - text + 1);
    else if (scan.digits % 2)
        line_add(&found, "an odd number of hex digits (%zu)", scan.digits);
    else if (scan.digits != 2 * wanted)
        line_add(&found, "%zu bytes", scan.digits / 2);
    else
        operation->coins = operation->given_coins.bytes;
    return operation->coins ||
           complain("--coins: %s; %s takes %zu bytes, as %zu hex digits", found.text,
                    operation->options->command, wanted, 2 * wanted);
}

static bool read_ciphertext(struct operation *operation)
{
    struct input input;
    input_load(&input, operation->options->given[OPTION_CT], operation->scheme, ITEM_CT);
    const bool taken = input_take(&input, &operation->exchange, ITEM_CT, operation->scheme);
    input_free(&input);
    return taken;
}

static bool take_key(struct operation *operation, enum item item)
{
    return input_take(&operation->key, &operation->exchange, item, operation->scheme);
}

static bool write_key(struct operation *operation, enum item item, enum option option)
{
    struct buffer *key = &operation->exchange.items[item];
    if (!operation->options->writes_pem) {
        output_take(option, key);
        return true;
    }
    const scabbard_key_file described = {operation->scheme, item_key_kind(item),
                                         SCABBARD_FORMAT_PEM};
    struct buffer file = buffer_new(scabbard_key_file_bytes(&described));
    const scabbard_status status =
        scabbard_key_file_write(&described, file.bytes, file.len, key->bytes, key->len);
    output_take(option, &file);
    return status == SCABBARD_OK ||
           complain("%s: %s", operation->scheme->name, scabbard_strerror(status));
}

static bool open_kem(struct operation *operation)
{
    operation->kem = backend_open_kem(operation->backend, operation->scheme);
    return operation->kem != NULL;
}

/* Also fills in the public key. */
static bool check_secret_key(struct operation *operation)
{
    const struct buffer *sk = &operation->exchange.items[ITEM_SK];
    const struct buffer *pk = &operation->exchange.items[ITEM_PK];
    const scabbard_status status =
        scabbard_public_key_of(operation->kem, pk->bytes, pk->len, sk->bytes, sk->len);
    const char *cause = scabbard_strerror(status);

    if (status == SCABBARD_ERR_SECRET_KEY_HASH)
        cause = "its hash of the public key does not match";
    if (status == SCABBARD_ERR_SECRET_KEY_PAIR)
        cause = "its secret does not give its public key or its inverses; `scabbard inspect` tries "
                "each scheme";
    return status == SCABBARD_OK || complain("%s: damaged, or not %s: %s", operation->key.path,
                                             item_phrase(operation->scheme, ITEM_SK).text, cause);
}

static bool keygen(struct operation *operation)
{
    return open_kem(operation) &&
           backend_succeeded(
               operation->backend,
               exchange_keygen(&operation->exchange, operation->kem, operation->coins)) &&
           write_key(operation, ITEM_PK, OPTION_PK) && write_key(operation, ITEM_SK, OPTION_SK);
}

static bool pubkey(struct operation *operation)
{
    return take_key(operation, ITEM_SK) && open_kem(operation) && check_secret_key(operation) &&
           write_key(operation, ITEM_PK, OPTION_PK);
}

static bool encaps(struct operation *operation)
{
    struct exchange *exchange = &operation->exchange;
    if (!take_key(operation, ITEM_PK) || !open_kem(operation) ||
        !backend_succeeded(operation->backend,
                           exchange_encaps(exchange, operation->kem, operation->coins)))
        return false;
    output_take(OPTION_CT, &exchange->items[ITEM_CT]);
    output_take(OPTION_SS, &exchange->items[ITEM_SS]);
    return true;
}

static bool decaps(struct operation *operation)
{
    struct exchange *exchange = &operation->exchange;
    if (!take_key(operation, ITEM_SK) || !read_ciphertext(operation) || !open_kem(operation) ||
        !check_secret_key(operation) ||
        !backend_succeeded(operation->backend, exchange_decaps(exchange, operation->kem)))
        return false;
    output_take(OPTION_SS, &exchange->received);
    return true;
}

/* Loads the key, which may have to tell the scheme. Returns an exit status. */
static int load_key(struct operation *operation, enum item item, enum option option)
{
    const struct options *options = operation->options;
    struct input *key = &operation->key;

    input_load(key, options->given[option], options->scheme, item);
    if (!operation->scheme)
        operation->scheme = key->scheme;
    if (operation->scheme)
        return EXIT_SUCCESS;
    if (key->fault.text[0])
        return exit_status(input_complain(key, NULL));
    complain("%s needs --scheme S, because %s does not name its scheme as a PEM key does",
             options->command, key->path);
    return EXIT_USAGE;
}

static size_t coins_bytes(bool (*step)(struct operation *), const scabbard_scheme *scheme)
{
    return step == keygen ? scheme->keygen_coins_bytes : scheme->encaps_coins_bytes;
}

/* `key` is the kind of key that the step takes, or ITEM_COUNT for none. */
static int run(bool (*step)(struct operation *), enum item key, const struct options *options,
               struct backend *backend)
{
    struct operation operation = {
        .options = options, .backend = backend, .scheme = options->scheme};
    int status = EXIT_SUCCESS;

    if (key != ITEM_COUNT)
        status = load_key(&operation, key, key == ITEM_PK ? OPTION_PK : OPTION_SK);
    if (operation.scheme) {
        operation.exchange = exchange_new(operation.scheme);
        operation.given_coins = buffer_new(coins_bytes(step, operation.scheme));
        status = read_coins(&operation) ? exit_status(step(&operation)) : EXIT_USAGE;
    }
    scabbard_kem_close(operation.kem);
    input_free(&operation.key);
    exchange_free(&operation.exchange);
    buffer_free(&operation.given_coins);
    return status;
}

int run_keygen(const struct options *options, struct backend *backend)
{
    return run(keygen, ITEM_COUNT, options, backend);
}

int run_pubkey(const struct options *options, struct backend *backend)
{
    return run(pubkey, ITEM_SK, options, backend);
}

int run_encaps(const struct options *options, struct backend *backend)
{
    return run(encaps, ITEM_PK, options, backend);
}

int run_decaps(const struct options *options, struct backend *backend)
{
    return run(decaps, ITEM_SK, options, backend);
}
