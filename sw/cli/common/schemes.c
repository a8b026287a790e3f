#include "common/schemes.h"

#include <string.h>

const scabbard_scheme *other_scheme_at(size_t index)
{
    size_t listed = 0;
    while (scabbard_scheme_at(listed))
        listed++;
    return scabbard_any_scheme_at(listed + index);
}

const scabbard_scheme *scheme_named(scabbard_kem_storage *storage, const char *name)
{
    const scabbard_scheme *named = scabbard_scheme_find(name);
    scabbard_kem *kem;
    if (named || scabbard_kem_init(&kem, storage, name, NULL) != SCABBARD_OK)
        return named;
    return scabbard_kem_scheme(kem);
}

bool scheme_is_own(const scabbard_scheme *scheme)
{
    return !scabbard_scheme_find(scheme->name);
}

const char weak_set_advice[] = "This set may have too much noise: Python's "
                               "scabbard.failure_probability() says how often it fails.";

int scheme_name_width(scheme_list *scheme_at)
{
    size_t width = 0;
    for (size_t i = 0; scheme_at(i); i++)
        if (strlen(scheme_at(i)->name) > width)
            width = strlen(scheme_at(i)->name);
    return (int)width;
}
