#include "kat/rsp.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/print.h"
#include "common/schemes.h"
#include "io/deadline.h"
#include "io/hex.h"
#include "io/load.h"
#include "io/text.h"

#define BLANKS " \t\n\v\f\r"
#define LINE_ENDS "\r\n"

enum { MAX_FILE_MIB = 256, MAX_COUNT_DIGITS = 9, LONGEST_QUOTE = 20 };

/* "name = value", where the value runs up to the next line that has an equals sign. */
struct field {
    const char *name;
    size_t name_len;
    const char *value;
    const char *end;
};

static bool complain_at(const struct rsp *rsp, const char *at, const struct line *what)
{
    const bool in_last_field = !*rsp->at || !strchr(at, '=');
    return complain("%s: line %zu: %s%s", rsp->path, text_line_number(rsp->text, at), what->text,
                    in_last_field ? "; is the file truncated?" : "");
}

/* If its first word is a set that breaks a rule, `broken` says so. */
static const scabbard_scheme *scheme_in_comment(struct rsp *rsp, const char *comment,
                                                struct line *broken)
{
    struct line word = {0};
    char rule[SCABBARD_REFUSAL_BYTES];
    comment += strspn(comment, "# \t");
    line_add(&word, "%.*s", (int)strcspn(comment, BLANKS), comment);
    if (!broken->text[0] && *scabbard_kem_refusal(rule, word.text, NULL))
        line_add(broken, "its header's set '%s' breaks a rule: %s", word.text, rule);
    return scheme_named(&rsp->own_set, word.text);
}

/* Takes the scheme from the comments before the first case, and blanks out every comment. */
static bool read_comments(struct rsp *rsp, char *text)
{
    const scabbard_scheme *named = NULL;
    const char *first_case = text;
    struct line broken = {0};

    for (char *comment = text; (comment = strchr(comment, '#'));) {
        first_case += strspn(first_case, BLANKS);
        if (!named && first_case == comment)
            named = scheme_in_comment(rsp, comment, &broken);
        memset(comment, ' ', strcspn(comment, LINE_ENDS));
    }
    if (!named && !rsp->scheme && broken.text[0])
        return complain("%s: %s", rsp->path, broken.text);
    if (named && rsp->scheme && strcmp(named->name, rsp->scheme->name) != 0)
        return complain("%s: its header names %s, but --scheme is %s", rsp->path, named->title,
                        rsp->scheme->name);
    if (named)
        rsp->scheme = named;
    return true;
}

static bool peek_field(const struct rsp *rsp, struct field *field)
{
    field->name = rsp->at;
    field->name_len = strcspn(field->name, "=" BLANKS);
    const char *equals = field->name + field->name_len;
    equals += strspn(equals, " \t");
    if (*equals != '=')
        return false;

    field->value = equals + 1;
    field->end = field->value + strcspn(field->value, LINE_ENDS);
    for (;;) {
        field->end += strspn(field->end, BLANKS);
        const size_t len = strcspn(field->end, "=" LINE_ENDS);
        if (len == 0 || field->end[len] == '=')
            return true;
        field->end += len;
    }
}

/* Takes the next field, which must be `name`. `where` names the case for messages. */
static bool take_field(struct rsp *rsp, struct field *field, const char *name, struct line *where)
{
    if (!*rsp->at) {
        complain("%s: truncated: %sthe file ends before %s", rsp->path, where->text, name);
        return false;
    }
    if (!peek_field(rsp, field) || field->name_len != strlen(name) ||
        strncasecmp(field->name, name, field->name_len) != 0) {
        const size_t len = strcspn(rsp->at, LINE_ENDS);
        line_add(where, "expected '%s = ', found '%.*s'", name,
                 len < LONGEST_QUOTE ? (int)len : LONGEST_QUOTE, rsp->at);
        complain_at(rsp, rsp->at, where);
        return false;
    }
    rsp->at = field->end;
    return true;
}

static bool take_count(struct rsp *rsp, unsigned long *count, struct line *where)
{
    struct field field;
    if (!take_field(rsp, &field, "count", where))
        return false;
    const char *digits = field.value + strspn(field.value, BLANKS);
    const size_t len = strspn(digits, "0123456789");
    if (len == 0 || len > MAX_COUNT_DIGITS ||
        digits + len + strspn(digits + len, BLANKS) != field.end) {
        line_add(where, "count is not a number");
        return complain_at(rsp, field.name, where);
    }
    *count = strtoul(digits, NULL, 10);
    line_add(where, "count %lu: ", *count);
    return true;
}

static bool take_hex(struct rsp *rsp, const char *name, uint8_t *bytes, size_t len,
                     struct line *where)
{
    struct field field;
    if (!take_field(rsp, &field, name, where))
        return false;
    const struct hex_scan scan =
        hex_decode(bytes, len, field.value, (size_t)(field.end - field.value));
    if (scan.stray) {
        line_add(where, "'%c' in %s is not hex", *scan.stray, name);
        return complain_at(rsp, scan.stray, where);
    }
    if (scan.digits == 2 * len)
        return true;
    line_add(where, "%s has %zu hex digits, but %s needs %zu", name, scan.digits, rsp->scheme->name,
             2 * len);
    return complain_at(rsp, field.name, where);
}

bool rsp_next(struct rsp *rsp)
{
    struct rsp_case *next = &rsp->current;
    struct line where = {0};

    if (!*rsp->at || !take_count(rsp, &next->count, &where) ||
        !take_hex(rsp, "seed", next->seed, sizeof next->seed, &where))
        return false;
    for (enum item item = 0; item < ITEM_COUNT; item++) {
        struct buffer *value = &next->exchange.items[item];
        if (!take_hex(rsp, item_key(item), value->bytes, value->len, &where))
            return false;
    }
    return true;
}

/* Comments may be in any language, and half of a two-byte letter such as U+010D has the value of a
 * line end. So after a '#' that is paired with a zero byte, a line end must be paired with one too.
 */
static void keep_comments_whole(uint8_t *bytes, size_t len)
{
    bool needs_zero = false;
    for (size_t i = 0; i < len - len % 2; i++) {
        const bool has_zero = bytes[i ^ 1] == 0;
        if (bytes[i] == '#')
            needs_zero |= has_zero;
        if (bytes[i] != '\r' && bytes[i] != '\n')
            continue;
        if (has_zero)
            needs_zero = false;
        else if (needs_zero)
            bytes[i] = '?';
    }
}

static bool load_text(struct rsp *rsp)
{
    struct buffer *file = &rsp->file;
    const int error = load_file(file, rsp->path, (size_t)MAX_FILE_MIB << 20);
    if (error == EFBIG)
        return complain("%s: past the limit of %d MiB", rsp->path, MAX_FILE_MIB);
    if (error)
        return complain("%s: %s", rsp->path, deadline_strerror(error));
    if (file->len > 0 && !text_is_text(file->bytes, file->len))
        return complain("%s: not a text file", rsp->path);
    keep_comments_whole(file->bytes, file->len);
    file->len = text_to_ascii(file->bytes, file->len);
    file->bytes[file->len] = '\0';
    rsp->text = (const char *)file->bytes;
    return read_comments(rsp, (char *)file->bytes);
}

/* NIST's .req file has each case's count and seed, and leaves the other fields empty. */
static bool is_request(struct rsp *rsp, const char *first_case)
{
    enum { FIELDS_TO_ANSWER = 3 };
    struct field field = {.end = first_case};
    for (int i = 0; i < FIELDS_TO_ANSWER; i++) {
        rsp->at = field.end;
        if (!peek_field(rsp, &field))
            return false;
    }
    return *field.end && field.value + strspn(field.value, BLANKS) == field.end;
}

bool rsp_open(struct rsp *rsp, const char *path, const scabbard_scheme *scheme)
{
    *rsp = (struct rsp){.path = path, .scheme = scheme};
    if (!load_text(rsp))
        return false;
    const char *first_case = rsp->text + strspn(rsp->text, BLANKS);
    if (!*first_case)
        return complain("%s: no cases in it", path);
    if (is_request(rsp, first_case))
        return complain("%s: a .req file, which has seeds but no answers to check; give the .rsp "
                        "file, or print one with `scabbard kat --scheme S`",
                        path);
    if (!rsp->scheme)
        return complain("%s: no header such as '# Sable' names a known scheme; give --scheme",
                        path);

    rsp->current.exchange = exchange_new(rsp->scheme);
    for (rsp->at = first_case; *rsp->at;)
        if (!rsp_next(rsp))
            return false;
    rsp->at = first_case;
    return true;
}

void rsp_close(struct rsp *rsp)
{
    buffer_free(&rsp->file);
    exchange_free(&rsp->current.exchange);
}
