/* The schemes of every family. */
#include "scheme.h"

#include "lwr/lwr.h"
#include "ntru/ntru.h"
#include "util/names.h"

#define LWR(name, ...) &scb_lwr_##name.scheme,
#define NTRU(name, ...) &scb_ntru_##name.scheme,

const scb_scheme *scb_scheme_at(size_t index)
{
    static const scb_scheme *const schemes[] = {SCB_FOR_EACH_LWR_SET(LWR)
                                                    SCB_FOR_EACH_NTRU_SET(NTRU)};
    return index < sizeof schemes / sizeof(scb_scheme *) ? schemes[index] : NULL;
}

const scb_scheme *scb_scheme_find(const char *name)
{
    for (size_t i = 0; name && scb_scheme_at(i); i++)
        if (scb_name_matches(name, scb_scheme_at(i)->described.name))
            return scb_scheme_at(i);
    return NULL;
}
