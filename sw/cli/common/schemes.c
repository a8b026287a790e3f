#include "common/schemes.h"

#include <string.h>

const scabbard_scheme *other_scheme_at(size_t index)
{
    size_t listed = 0;
    while (scabbard_scheme_at(listed))
        listed++;
    return scabbard_any_scheme_at(listed + index);
}

int scheme_name_width(scheme_list *scheme_at)
{
    size_t width = 0;
    for (size_t i = 0; scheme_at(i); i++)
        if (strlen(scheme_at(i)->name) > width)
            width = strlen(scheme_at(i)->name);
    return (int)width;
}
