/* A scheme of which the command knows nothing: "twin", which is Saber by another name. The linker's
 * --wrap puts these calls in the place of the library's. It is listed only if FAKE_LISTED is set,
 * and with FAKE_COINS it claims to take more coins.
 */
#include <stdlib.h>
#include <string.h>

#include <scabbard/scabbard.h>

const scabbard_scheme *__real_scabbard_scheme_at(size_t index);
const scabbard_scheme *__real_scabbard_any_scheme_at(size_t index);
const scabbard_scheme *__real_scabbard_scheme_find(const char *name);
const char *__real_scabbard_scheme_engine_at(const scabbard_scheme *scheme, size_t index);
scabbard_status __real_scabbard_kem_open(scabbard_kem **kem, const char *scheme,
                                         const scabbard_kem_options *options);

static scabbard_scheme twin;

const scabbard_scheme *__wrap_scabbard_scheme_find(const char *name)
{
    if (strcmp(name, "twin") != 0)
        return __real_scabbard_scheme_find(name);
    twin = *__real_scabbard_scheme_find("saber");
    twin.name = "twin";
    twin.title = "Twin";
    if (getenv("FAKE_COINS"))
        twin.keygen_coins_bytes = twin.encaps_coins_bytes = 200;
    return &twin;
}

static const scabbard_scheme *after_twin(const scabbard_scheme *(*real_at)(size_t), size_t index)
{
    if (!getenv("FAKE_LISTED"))
        return real_at(index);
    return index == 0 ? __wrap_scabbard_scheme_find("twin") : real_at(index - 1);
}

const scabbard_scheme *__wrap_scabbard_scheme_at(size_t index)
{
    return after_twin(__real_scabbard_scheme_at, index);
}

const scabbard_scheme *__wrap_scabbard_any_scheme_at(size_t index)
{
    return after_twin(__real_scabbard_any_scheme_at, index);
}

const char *__wrap_scabbard_scheme_engine_at(const scabbard_scheme *scheme, size_t index)
{
    return __real_scabbard_scheme_engine_at(
        scheme == &twin ? __real_scabbard_scheme_find("saber") : scheme, index);
}

scabbard_status __wrap_scabbard_kem_open(scabbard_kem **kem, const char *scheme,
                                         const scabbard_kem_options *options)
{
    return __real_scabbard_kem_open(kem, strcmp(scheme, "twin") == 0 ? "saber" : scheme, options);
}
