#ifndef SCB_UTIL_NAMES_H
#define SCB_UTIL_NAMES_H

#include <stdbool.h>
#include <stddef.h>

static inline int scb_lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* What follows `name` at the start of `given`, in any ASCII case and whatever the locale; NULL if
 * it is not there. */
static inline const char *scb_after_name(const char *given, const char *name)
{
    for (; *name; given++, name++)
        if (scb_lower_case(*given) != scb_lower_case(*name))
            return NULL;
    return given;
}

static inline bool scb_name_matches(const char *given, const char *name)
{
    const char *rest = scb_after_name(given, name);
    return rest && *rest == '\0';
}

#endif
