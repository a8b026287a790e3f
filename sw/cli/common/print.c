#include "common/print.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

void line_add(struct line *line, const char *format, ...)
{
    const size_t used = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + used, sizeof line->text - used, format, arguments);
    va_end(arguments);
}

void line_list(struct line *line, const char *separator, const char *item)
{
    line_add(line, "%s%s", line->text[0] ? separator : "", item);
}

const char *article(const char *name)
{
    const bool is_spelt_out = strncmp(name, "ntru", strlen("ntru")) == 0;
    return strchr("aeiou", name[0]) || is_spelt_out ? "an" : "a";
}

size_t utf8_decode(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;

    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xC0 || *code >= 0xF8)
        return 0;
    const size_t len = 2U + (*code >= 0xE0) + (*code >= 0xF0);
    *code &= 0x7FU >> len;
    for (size_t i = 1; i < len; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[len] || *code > 0x10FFFF || surrogate ? 0 : len;
}

static bool is_control(uint32_t code)
{
    const bool breaks_or_reorders =
        (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || breaks_or_reorders;
}

void print_escaped(FILE *stream, const char *text)
{
    while (*text) {
        uint32_t code;
        const size_t len = utf8_decode(text, &code);
        if (len == 0 || is_control(code)) {
            fprintf(stream, "\\x%02x", (uint8_t)*text++);
        } else {
            fwrite(text, 1, len, stream);
            text += len;
        }
    }
}

/* The stream remembers that a write failed, but not why. */
static int stdout_error;

bool stdout_flush(void)
{
    if (fflush(stdout) != 0)
        stdout_error = errno;
    return !ferror(stdout);
}

bool stdout_succeeded(void)
{
    return stdout_flush() || complain("cannot write to standard output: %s",
                                      strerror(stdout_error ? stdout_error : EIO));
}

bool complain(const char *format, ...)
{
    struct line line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);

    stdout_flush();
    fputs("scabbard: ", stderr);
    print_escaped(stderr, line.text);
    fputc('\n', stderr);
    return false;
}
