/* The library lists only the schemes that take its usual coins and run in either offload. Scripts
 * rely on that, so the *other* schemes, such as NTRU, are kept apart wherever a script may loop. */
#ifndef CLI_SCHEMES_H
#define CLI_SCHEMES_H

#include <stdbool.h>

#include <scabbard/scabbard.h>

/* Some schemes in turn, then NULL. */
typedef const scabbard_scheme *scheme_list(size_t index);

/* Those of scabbard_any_scheme_at() that scabbard_scheme_at() leaves out. */
scheme_list other_scheme_at;

/* A named scheme, or a set of one's own, which is then kept in `storage`. NULL if there is none. */
const scabbard_scheme *scheme_named(scabbard_kem_storage *storage, const char *name);
bool scheme_is_own(const scabbard_scheme *scheme);

/* For when the two sides of an exchange differ with a set of one's own. */
extern const char weak_set_advice[];

/* The length of the longest name. */
int scheme_name_width(scheme_list *scheme_at);

#endif
