/* Short texts, built without stdio. What does not fit is dropped; a zero byte always follows. */
#ifndef SCB_UTIL_TEXT_H
#define SCB_UTIL_TEXT_H

#include <stddef.h>

typedef struct scb_text {
    char *end;
    const char *last; /* the last byte of the buffer */
} scb_text;

/* `size` is at least 1. */
scb_text scb_text_in(char *buffer, size_t size);
void scb_text_add(scb_text *text, const char *words);
/* `number` is under 10,000. */
void scb_text_add_number(scb_text *text, unsigned number);

#endif
