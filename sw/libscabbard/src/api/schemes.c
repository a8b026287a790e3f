/* What programs may ask about schemes. */
#include "kem/own_set.h"

/* Programs loop over the list with coins of fixed sizes, and with any backend and offload. */
static bool is_listed(const scb_scheme *scheme)
{
    return scheme->described.keygen_coins_bytes == SCABBARD_KEYGEN_COINS_BYTES &&
           scheme->described.encaps_coins_bytes == SCABBARD_ENCAPS_COINS_BYTES &&
           scheme->has_programs && scb_suited_engine_at(&scheme->products, 0) != SCB_ANY_ENGINE;
}

/* Counts `index` down over the schemes that are listed, or over those that are not. */
static const scabbard_scheme *count_down(size_t *index, bool listed)
{
    for (size_t i = 0; scb_scheme_at(i); i++)
        if (is_listed(scb_scheme_at(i)) == listed && (*index)-- == 0)
            return &scb_scheme_at(i)->described;
    return NULL;
}

const scabbard_scheme *scabbard_scheme_at(size_t index)
{
    return count_down(&index, true);
}

const scabbard_scheme *scabbard_any_scheme_at(size_t index)
{
    const scabbard_scheme *listed = count_down(&index, true);
    return listed ? listed : count_down(&index, false);
}

const scabbard_scheme *scabbard_scheme_find(const char *name)
{
    const scb_scheme *scheme = scb_scheme_find(name);
    return scheme ? &scheme->described : NULL;
}

const char *scabbard_scheme_engine_at(const scabbard_scheme *scheme, size_t index)
{
    scb_own_set room;
    const scb_scheme *found = scheme ? scb_scheme_parse(&room, scheme->name).scheme : NULL;
    return found ? scb_engine_name(scb_suited_engine_at(&found->products, index)) : NULL;
}
