#include "text.h"

scb_text scb_text_in(char *buffer, size_t size)
{
    buffer[0] = '\0';
    return (scb_text){buffer, buffer + size - 1};
}

void scb_text_add(scb_text *text, const char *words)
{
    for (; *words && text->end < text->last; *text->end = '\0')
        *text->end++ = *words++;
}

/* ARMv7 has no division instruction, and the library calls no routine for one. */
static unsigned tenth(unsigned number)
{
    return number * 6554 >> 16;
}

void scb_text_add_number(scb_text *text, unsigned number)
{
    char digits[sizeof "9999"] = "";
    char *first = digits + sizeof digits - 1;
    do {
        *--first = (char)('0' + number - 10 * tenth(number));
        number = tenth(number);
    } while (number > 0 && first > digits);
    scb_text_add(text, first);
}
