/* From f = Phi and g = b, both of n digits, 2n - 2 division steps lead to g = 0 and f = +-1.
 *
 * The steps are linear, so a digit that is put into g far above b records what they do to b: if it
 * is x^h, then f ends as +-1 + x^h v, where v b = +-1 modulo Phi. The digits of v lie between
 * x^-(2n-3) and x^-(n-1). Since x^n = 1, taking b = a / x^3 makes them those of the inverse of a,
 * in order and already reduced. */
#include "invert.h"

#include "division.h"
#include "kernels.h"

#define ROTATION 3

/* Where the inverse starts in f. Thus far up, the record stays clear of every step's choice. */
#define INVERSE_DIGIT SCB_SPARE_STEPS
#define INVERSE_BYTE (INVERSE_DIGIT / 8)

typedef struct inversion {
    scb_division division;
    uint16_t coefficients[];
} inversion;

static size_t padded(size_t n)
{
    return (n + 63) & ~(size_t)63;
}

size_t scb_invert_bytes(size_t n)
{
    return sizeof(inversion) + padded(n) * sizeof(uint16_t);
}

static void set_up(inversion *work, const uint16_t *a, size_t n, unsigned planes)
{
    const scb_kernels *cpu = scb_cpu();
    scb_division *division = &work->division;
    memset(division, 0, offsetof(scb_division, working));
    division->planes = planes;
    division->steps = 2 * n - 2;
    division->low_digits = n;
    division->high_digit = INVERSE_DIGIT + 2 * n - 3;
    division->wanted_digits = INVERSE_DIGIT + n - 1;

    memset(division->f[SCB_NONZERO], 0xFF, n >> 3);
    division->f[SCB_NONZERO][n >> 3] = (uint8_t)((1U << (n & 7)) - 1);

    uint16_t *b = work->coefficients;
    memcpy(b, a + ROTATION, (n - ROTATION) * sizeof *b);
    memcpy(b + n - ROTATION, a, ROTATION * sizeof *b);
    memset(b + n, 0, (padded(n) - n) * sizeof *b);
    cpu->pack(division->g[SCB_NONZERO], b, padded(n), 1);
    if (planes > SCB_NEGATIVE) {
        cpu->round(b, padded(n), 0, 1);
        cpu->pack(division->g[SCB_NEGATIVE], b, padded(n), 1);
    }
    const size_t high = division->high_digit;
    division->g[SCB_NONZERO][high >> 3] = (uint8_t)(1U << (high & 7));
}

static void divide(scb_division *division)
{
#ifdef SCB_VECTOR_KERNELS
    if (scb_cpu() == &scb_vector_kernels) {
        scb_vector_divide(division);
        return;
    }
#endif
    scb_portable_divide(division);
}

/* 0xFF if the digit's bit is set in a plane's first byte, else 0. */
static uint8_t mask_of(const uint8_t *plane, unsigned digit)
{
    uint32_t mask = 0U - (plane[0] >> digit & 1U);
    __asm__("" : "+r"(mask)); /* or the mask may become a branch */
    return (uint8_t)mask;
}

static void read_inverse(uint16_t *inverse, inversion *work, size_t n)
{
    const scb_kernels *cpu = scb_cpu();
    scb_division *division = &work->division;
    uint8_t *nonzero = division->f[SCB_NONZERO] + INVERSE_BYTE;
    uint8_t *negative = division->f[SCB_NEGATIVE] + INVERSE_BYTE;

    /* If a is 0, then f is still Phi. Otherwise its lowest digit is the sign to take out. */
    const uint8_t still_phi = mask_of(division->f[SCB_NONZERO], 1);
    const uint8_t sign = mask_of(division->f[SCB_NEGATIVE], 0);
    for (size_t i = 0; i < padded(n) >> 3; i++) {
        nonzero[i] &= (uint8_t)~still_phi;
        negative[i] = (negative[i] ^ sign) & nonzero[i];
    }

    cpu->unpack(inverse, nonzero, padded(n), 1);
    if (division->planes > SCB_NEGATIVE) {
        cpu->unpack(work->coefficients, negative, padded(n), 1);
        cpu->round_difference(inverse, work->coefficients, padded(n), 1, 0, 0);
    }
    memset(inverse + n - 1, 0, (padded(n) - (n - 1)) * sizeof *inverse);
}

static void invert(uint16_t *inverse, const uint16_t *a, size_t n, unsigned planes, inversion *work)
{
    set_up(work, a, n, planes);
    divide(&work->division);
    read_inverse(inverse, work, n);
}

void scb_invert_mod2(uint16_t *inverse, const uint16_t *a, size_t n, void *memory)
{
    invert(inverse, a, n, 1, memory);
}

void scb_invert_mod3(int16_t *inverse, const int16_t *a, size_t n, void *memory)
{
    invert((uint16_t *)inverse, (const uint16_t *)a, n, 2, memory);
}
