#include "io/input.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "io/deadline.h"
#include "io/guess.h"
#include "io/hex.h"
#include "io/load.h"
#include "io/text.h"

/* Room for hex with generous spacing, even in UTF-16. */
static size_t file_limit(size_t item_len)
{
    enum { LEAST = 64 * 1024, PER_BYTE = 16 };
    return item_len > LEAST / PER_BYTE ? item_len * PER_BYTE : LEAST;
}

static void describe_error(struct line *found, const char *path, int error, size_t limit)
{
    struct stat status;
    if (error != EFBIG)
        line_add(found, "%s", deadline_strerror(error));
    else if (stat(path, &status) == 0 && (uintmax_t)status.st_size > limit)
        line_add(found, "%jd bytes, past the limit of %zu", (intmax_t)status.st_size, limit);
    else
        line_add(found, "past the limit of %zu bytes", limit);
}

static scabbard_status read_key(struct input *input, const struct buffer *file, enum item item)
{
    buffer_free(&input->value);
    input->item = item;
    input->value = buffer_new(item_bytes(input->scheme, item));
    return scabbard_key_file_read(input->scheme, item_key_kind(item), input->value.bytes,
                                  input->value.len, file->bytes, file->len);
}

/* False if the file is neither PEM nor DER. */
static bool decode_key_file(struct input *input, const struct buffer *file, enum item wanted)
{
    scabbard_key_file described;
    scabbard_status status = scabbard_key_file_inspect(&described, file->bytes, file->len);
    if (status == SCABBARD_ERR_NO_KEY_FILE)
        return false;
    if (status == SCABBARD_OK) {
        const enum item first = wanted == ITEM_PK ? ITEM_PK : ITEM_SK;
        input->form = described.format == SCABBARD_FORMAT_PEM ? FORM_PEM : FORM_DER;
        input->scheme = described.scheme;
        status = read_key(input, file, first);
        if (status == SCABBARD_ERR_KEY_FILE_KIND)
            status = read_key(input, file, first == ITEM_PK ? ITEM_SK : ITEM_PK);
    }
    if (status != SCABBARD_OK)
        line_add(&input->fault, "%s", scabbard_strerror(status));
    return true;
}

static void decode_hex(struct input *input, const struct buffer *file)
{
    const char *text = (const char *)file->bytes;
    input->form = FORM_HEX;
    input->value = buffer_new(file->len / 2);
    const struct hex_scan scan = hex_decode(input->value.bytes, input->value.len, text, file->len);
    input->value.len = scan.digits / 2;
    input->word_bits = scan.word_bits;
    input->guess = guess_text(text, file->len);

    if (scan.stray)
        line_add(&input->fault, "%zu bytes of text that is not hex ('%c' on line %zu)",
                 input->file_len, *scan.stray, text_line_number(text, scan.stray));
    else if (scan.digits % 2)
        line_add(&input->fault, "%zu bytes, with an odd number of hex digits (%zu)",
                 input->file_len, scan.digits);
    else if (scan.word_bits && scan.punctuated)
        line_add(&input->fault,
                 "a list of %u-bit words, whose byte order is unknown (write hex "
                 "byte by byte, as `xxd -p` does)",
                 scan.word_bits);
}

void input_load(struct input *input, const char *path, const scabbard_scheme *scheme,
                enum item wanted)
{
    struct buffer file = {0};
    const size_t limit = file_limit(scheme ? item_bytes(scheme, wanted) : 0);
    const int error = load_file(&file, path, limit);

    *input = (struct input){.path = path, .file_len = file.len};
    if (error) {
        describe_error(&input->fault, path, error, limit);
    } else if (text_is_text(file.bytes, file.len)) {
        /* Text is never taken raw: hex that was cut in half has just the right size. */
        file.len = text_to_ascii(file.bytes, file.len);
        if (!decode_key_file(input, &file, wanted))
            decode_hex(input, &file);
    } else if (!decode_key_file(input, &file, wanted)) {
        input->value = file;
        return;
    }
    buffer_free(&file);
}

void input_free(struct input *input)
{
    buffer_free(&input->value);
}

/* Names whatever else has this size, since the usual mistake is the wrong file or scheme. */
static void list_fits(struct line *fits, size_t len)
{
    const scabbard_scheme *scheme;

    if (len == SCABBARD_SHARED_SECRET_BYTES) {
        line_add(fits, "a %s", item_name(ITEM_SS));
        return;
    }
    for (size_t i = 0; (scheme = scabbard_any_scheme_at(i)); i++)
        for (enum item item = 0; item < ITEM_COUNT; item++)
            if (item_bytes(scheme, item) == len)
                line_list(fits, " or ", item_phrase(scheme, item).text);
}

bool input_complain(const struct input *input, const char *wanted)
{
    const size_t len = input->value.len;
    const char *guess =
        input->form == FORM_RAW ? guess_binary(input->value.bytes, len) : input->guess;
    struct line message = input->fault;
    struct line fits = {0};

    if (!message.text[0]) {
        list_fits(&fits, len);
        if (input->form == FORM_HEX)
            line_add(&message, "%zu bytes as hex (%zu in the file)", len, input->file_len);
        else
            line_add(&message, "%zu byte%s", len, len == 1 ? "" : "s");
    }
    if (wanted)
        line_list(&message, "; ", wanted);
    if (guess)
        line_add(&message, "; it seems to be %s", guess);
    else if (fits.text[0])
        line_add(&message, "; this size fits %s", fits.text);
    return complain("%s: %s", input->path, message.text);
}

void input_warn(const struct input *input)
{
    if (input->word_bits)
        complain("warning: %s: hex in %u-bit groups is read from left to right; `od -x` and "
                 "`hexdump` reverse the bytes of each word, and `xxd -p` does not",
                 input->path, input->word_bits);
}

bool input_take(const struct input *input, struct exchange *exchange, enum item item,
                const scabbard_scheme *scheme)
{
    struct buffer *value = &exchange->items[item];
    struct line wanted = item_phrase(scheme, item);

    if (!input->fault.text[0] && input->scheme && (input->scheme != scheme || input->item != item))
        return complain("%s: holds %s, not %s%s", input->path,
                        item_phrase(input->scheme, input->item).text, wanted.text,
                        input->item == ITEM_SK && item == ITEM_PK
                            ? "; `scabbard pubkey` writes its public key"
                            : "");
    if (input->fault.text[0] || input->value.len != value->len) {
        line_add(&wanted, " has %zu bytes", value->len);
        return input_complain(input, wanted.text);
    }
    input_warn(input);
    memcpy(value->bytes, input->value.bytes, value->len);
    return true;
}
