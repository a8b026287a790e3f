/* The steps of division.h, for each set of kernels to compile with its own types.
 *
 * The steps go in rounds. A round's choices follow from the lowest digits alone, so they are made
 * first, and then replayed on one part of f and g after another, which stays in registers for the
 * whole round. A *lane* is a word of a plane. Its top quarter repeats the start of the next lane,
 * and a round uses that up, so no digit has to move between lanes meanwhile.
 *
 * The including file defines:
 *
 *   lane                      an unsigned word
 *   slice, SLICE_LANES        the lanes that are worked on at once. For arithmetic they are cut
 *                             into elements, of at least 16 bits and a quarter of a lane
 *   SLICES_AT_ONCE            how many of f and of g the registers hold
 *   slice_load, slice_store   at the alignment of a lane
 *   slice_next                the slice after the one that is pointed at
 *   slice_up, slice_down      shifts each lane
 *   slice_select              bit by bit
 *   slice_all                 the low bits of a lane in every element
 *   slice_if_odd, _negative   a mask for each element */
#ifndef SCB_ARCH_DIVISION_ROUNDS_H
#define SCB_ARCH_DIVISION_ROUNDS_H

#include "division.h"
#include "inline.h"

#include <string.h>

#define LANE_BYTES sizeof(lane)
#define LANE_BITS (8 * LANE_BYTES)
#define ROUND_STEPS (LANE_BITS / 4)
#define OWN_DIGITS (LANE_BITS - ROUND_STEPS)
#define OWN_BYTES (OWN_DIGITS / 8)
#define PLANE_LANES (SCB_PLANE_BYTES / OWN_BYTES - 1)

typedef struct digits {
    slice nonzero;
    slice negative;
} digits;

/* What one step does, as masks: g += factor * f. */
typedef struct choice {
    slice swap;
    digits factor;
} choice;

typedef struct __attribute__((may_alias)) rounds {
    lane f[SCB_MAX_PLANES][PLANE_LANES];
    lane g[SCB_MAX_PLANES][PLANE_LANES];
    lane choices[ROUND_STEPS * (1 + SCB_MAX_PLANES) * SLICE_LANES];
} rounds;

_Static_assert(sizeof(rounds) <= SCB_DIVISION_WORKING_BYTES, "the working memory is too small");
_Static_assert(ROUND_STEPS <= SCB_SPARE_STEPS, "the last round may go too far");

/* ---- One step ---- */

SCB_INLINE digits add_mod3(digits a, digits b)
{
    /* Where b is not zero, the sum has the sign of b if a is zero, and the other sign if a = b. */
    const slice negative = b.negative ^ a.nonzero;
    const slice nonzero = (negative ^ a.negative) | ~a.nonzero;
    return (digits){slice_select(b.nonzero, nonzero, a.nonzero),
                    slice_select(b.nonzero, negative, a.negative)};
}

SCB_INLINE void step(digits *f, digits *g, choice chosen, unsigned planes)
{
    const digits term = {f->nonzero & chosen.factor.nonzero, f->negative ^ chosen.factor.negative};
    f->nonzero = slice_select(chosen.swap, g->nonzero, f->nonzero);
    if (planes > SCB_NEGATIVE) {
        f->negative = slice_select(chosen.swap, g->negative, f->negative);
        *g = add_mod3(*g, term);
    } else {
        g->nonzero ^= term.nonzero;
    }
    *g = (digits){slice_down(g->nonzero, 1), slice_down(g->negative, 1)};
}

/* ---- A round's choices ---- */

/* These two move the pointer on. */
SCB_INLINE void store_choice(lane **to, choice chosen, unsigned planes)
{
    const slice masks[] = {chosen.swap, chosen.factor.nonzero, chosen.factor.negative};
    UNROLLED
    for (unsigned i = 0; i < 1 + planes; i++, *to = slice_next(*to))
        slice_store(*to, masks[i]);
}

SCB_INLINE choice load_choice(lane **from, unsigned planes)
{
    slice masks[1 + SCB_MAX_PLANES] = {0};
    UNROLLED
    for (unsigned i = 0; i < 1 + planes; i++, *from = slice_next(*from))
        masks[i] = slice_load(*from);
    return (choice){masks[0], {masks[1], masks[2]}};
}

/* Takes and returns -delta. Every element makes the same choices, so each mask fills its slice.
 * What an element takes in from its neighbour cannot sink to its lowest bit within the round. */
SCB_INLINE slice choose(rounds *work, slice minus_delta, unsigned planes)
{
    digits f = {slice_all(work->f[SCB_NONZERO][0]), slice_all(work->f[SCB_NEGATIVE][0])};
    digits g = {slice_all(work->g[SCB_NONZERO][0]), slice_all(work->g[SCB_NEGATIVE][0])};
    lane *choices = work->choices;
    UNROLLED
    for (size_t i = 0; i < ROUND_STEPS; i++) {
        choice chosen;
        chosen.factor.nonzero = slice_if_odd(g.nonzero);
        chosen.factor.negative = ~slice_if_odd(f.negative ^ g.negative);
        chosen.swap = chosen.factor.nonzero & slice_if_negative(minus_delta);
        minus_delta = (minus_delta ^ chosen.swap) + ~chosen.swap;
        store_choice(&choices, chosen, planes);
        step(&f, &g, chosen, planes);
    }
    return minus_delta;
}

/* ---- Replaying them ---- */

/* The lanes above must not have had this round yet. */
SCB_INLINE slice load_topped_up(const lane *lanes)
{
    const slice own = slice_down(~(slice){0}, ROUND_STEPS);
    return slice_select(own, slice_load(lanes), slice_up(slice_load(lanes + 1), OWN_DIGITS));
}

SCB_INLINE digits load_digits(lane from[][PLANE_LANES], size_t at, unsigned planes)
{
    digits loaded = {.nonzero = load_topped_up(&from[SCB_NONZERO][at])};
    if (planes > SCB_NEGATIVE)
        loaded.negative = load_topped_up(&from[SCB_NEGATIVE][at]);
    return loaded;
}

SCB_INLINE void store_digits(lane to[][PLANE_LANES], size_t at, digits value, unsigned planes)
{
    slice_store(&to[SCB_NONZERO][at], value.nonzero);
    if (planes > SCB_NEGATIVE)
        slice_store(&to[SCB_NEGATIVE][at], value.negative);
}

/* Takes the lanes from `at` on through the round, and returns how many it took. */
SCB_INLINE size_t replay(rounds *work, size_t at, unsigned planes)
{
    digits f[SLICES_AT_ONCE];
    digits g[SLICES_AT_ONCE];
    UNROLLED
    for (size_t j = 0; j < SLICES_AT_ONCE; j++) {
        f[j] = load_digits(work->f, at + j * SLICE_LANES, planes);
        g[j] = load_digits(work->g, at + j * SLICE_LANES, planes);
    }
    lane *choices = work->choices;
    UNROLLED
    for (size_t i = 0; i < ROUND_STEPS; i++) {
        const choice chosen = load_choice(&choices, planes);
        UNROLLED
        for (size_t j = 0; j < SLICES_AT_ONCE; j++)
            step(&f[j], &g[j], chosen, planes);
    }
    UNROLLED
    for (size_t j = 0; j < SLICES_AT_ONCE; j++) {
        store_digits(work->f, at + j * SLICE_LANES, f[j], planes);
        store_digits(work->g, at + j * SLICE_LANES, g[j], planes);
    }
    return SLICES_AT_ONCE * SLICE_LANES;
}

/* ---- All rounds ---- */

/* A digit sinks by at most one place in a step. So a round skips the lanes that the high digit
 * cannot have reached, and those that can no longer reach the wanted digits. */
SCB_INLINE void run_rounds(rounds *work, const scb_division *division, unsigned planes)
{
    const size_t steps = (division->steps + ROUND_STEPS - 1) & ~(ROUND_STEPS - 1);
    slice minus_delta = {0};
    for (size_t done = ROUND_STEPS; done <= steps; done += ROUND_STEPS) {
        const size_t reached = division->high_digit - done;
        const size_t needed = division->wanted_digits + (steps - done);
        const size_t end = needed <= division->high_digit ? needed : division->high_digit + 1;
        minus_delta = choose(work, minus_delta, planes);
        for (size_t at = 0; at * OWN_DIGITS < end;) {
            const size_t digit = at * OWN_DIGITS;
            if (digit >= division->low_digits && digit + OWN_DIGITS <= reached)
                at++;
            else
                at += replay(work, at, planes);
        }
    }
}

static void divide_in_rounds(scb_division *division)
{
    rounds *work = (rounds *)division->working;
    for (size_t plane = 0; plane < SCB_MAX_PLANES; plane++) {
        for (size_t i = 0; i < PLANE_LANES; i++) {
            memcpy(&work->f[plane][i], &division->f[plane][i * OWN_BYTES], LANE_BYTES);
            memcpy(&work->g[plane][i], &division->g[plane][i * OWN_BYTES], LANE_BYTES);
        }
    }
    if (division->planes > SCB_NEGATIVE)
        run_rounds(work, division, 2);
    else
        run_rounds(work, division, 1);
    for (size_t plane = 0; plane < division->planes; plane++)
        for (size_t i = 0; i * OWN_DIGITS < division->wanted_digits; i++)
            memcpy(&division->f[plane][i * OWN_BYTES], &work->f[plane][i], OWN_BYTES);
}

#endif
