#include "own_set.h"

#include "util/bytes.h"
#include "util/names.h"
#include "util/text.h"

/* The set that `text` begins with, if a comma follows. Leaves `changes` at that comma. */
static const scb_scheme *find_base(const char *text, const char **changes)
{
    for (size_t i = 0; scb_scheme_at(i); i++) {
        *changes = scb_after_name(text, scb_scheme_at(i)->described.name);
        if (*changes && **changes == ',')
            return scb_scheme_at(i);
    }
    return NULL;
}

static scb_parsed_scheme refused(const char *rule)
{
    return (scb_parsed_scheme){NULL, rule};
}

#ifdef SCB_ONLY_DEGREE

static scb_parsed_scheme change(scb_own_set *room, const scb_scheme *base, const char *changes)
{
    (void)room, (void)base, (void)changes;
    return refused("a build for one scheme takes no changes");
}

#else

/* Any larger number breaks the same rule as this. */
#define LARGEST_NUMBER 9999

static const char *const prefixes[SCB_LWR_NUMBERS] = {
    [SCB_LWR_N] = ",n=", [SCB_LWR_L] = ",l=", [SCB_LWR_Q] = ",q=",     [SCB_LWR_P] = ",p=",
    [SCB_LWR_C] = ",c=", [SCB_LWR_B] = ",B=", [SCB_LWR_ETA] = ",eta=", [SCB_LWR_W] = ",w=",
};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static const char *read_number(unsigned *number, const char *text)
{
    for (*number = 0; is_digit(*text); text++) {
        const unsigned longer = 10 * *number + (unsigned)(*text - '0');
        *number = longer < LARGEST_NUMBER ? longer : LARGEST_NUMBER;
    }
    return text;
}

/* Gives the rule that the text breaks, or NULL. */
static const char *read_changes(scb_lwr_numbers numbers, const char *text)
{
    for (unsigned seen = 0; *text;) {
        unsigned which = 0;
        while (which < SCB_LWR_NUMBERS && !scb_after_name(text, prefixes[which]))
            which++;
        text = which < SCB_LWR_NUMBERS ? scb_after_name(text, prefixes[which]) : "";
        if (!is_digit(*text))
            return "each change must be a comma, one of n, l, q, p, c, B, eta and w, = and a "
                   "whole number, with no spaces";
        if (seen >> which & 1)
            return "each number may be changed only once";
        seen |= 1U << which;
        text = read_number(&numbers[which], text);
    }
    return NULL;
}

static void write_name(char *name, const char *base_name, const scb_lwr_numbers before,
                       const scb_lwr_numbers after)
{
    scb_text text = scb_text_in(name, SCB_OWN_NAME_BYTES);
    scb_text_add(&text, base_name);
    for (unsigned i = 0; i < SCB_LWR_NUMBERS; i++) {
        if (after[i] != before[i]) {
            scb_text_add(&text, prefixes[i]);
            scb_text_add_number(&text, after[i]);
        }
    }
}

/* Another degree brings its cyclotomic ring, whose polynomial has no factors. */
static scb_ring_kind kind_for(const scb_scheme *base, unsigned n)
{
    if (n == base->products.ring.degree)
        return base->products.ring.kind;
    return (n & (n - 1)) == 0 ? SCB_NEGACYCLIC : SCB_TRINOMIAL;
}

static scb_parsed_scheme change(scb_own_set *room, const scb_scheme *base, const char *changes)
{
    if (base->family != &scb_lwr_family)
        return refused("only Scabbard's and Saber's sets take changes");
    const scb_lwr *lwr = (const scb_lwr *)base;
    const scb_lwr_numbers before = {(unsigned)lwr->n, lwr->rank,       lwr->q_bits,
                                    lwr->p_bits,      lwr->c_bits,     lwr->message_bits,
                                    lwr->eta,         lwr->secret_bits};
    scb_lwr_numbers after;
    memcpy(after, before, sizeof after);

    const char *rule = read_changes(after, changes);
    if (!rule)
        rule = scb_lwr_describe(&room->lwr, kind_for(base, after[SCB_LWR_N]), after);
    if (rule)
        return refused(rule);
    write_name(room->name, base->described.name, before, after);
    write_name(room->title, base->described.title, before, after);
    room->lwr.scheme.described.name = room->name;
    room->lwr.scheme.described.title = room->title;
    const bool is_unchanged = scb_name_matches(room->name, base->described.name);
    return (scb_parsed_scheme){is_unchanged ? base : &room->lwr.scheme, NULL};
}

#endif

scb_parsed_scheme scb_scheme_parse(scb_own_set *room, const char *text)
{
    const char *changes = NULL;
    const scb_scheme *base = text ? find_base(text, &changes) : NULL;
    return base ? change(room, base, changes) : (scb_parsed_scheme){scb_scheme_find(text), NULL};
}

const scb_scheme *scb_scheme_keep(scb_own_set *room, const scb_scheme *scheme)
{
    return scb_scheme_parse(room, scheme->described.name).scheme;
}
