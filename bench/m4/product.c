/* product N BITS IN OUT
 *
 * Multiplies the two polynomials in the file IN without reducing: with the public call, and then
 * with the multiplier alone. For each, OUT gets what board_measure() writes, and the product. */
#include "poly/multiplier.h"

#include <scabbard/multiply.h>

#include <string.h>

#include "board.h"

static scabbard_ring ring = {.kind = SCABBARD_RING_PLAIN};
_Alignas(4) static uint16_t a[SCABBARD_MAX_DEGREE];
_Alignas(4) static uint16_t b[SCABBARD_MAX_DEGREE];
_Alignas(4) static uint16_t product[2 * SCABBARD_MAX_DEGREE];

static int public_call(void)
{
    const size_t n = ring.degree;
    return scabbard_multiply(ring, product, 2 * n - 1, a, n, b, n);
}

static int multiplier_alone(void)
{
    const scb_ring plain = {ring.degree, SCB_PLAIN, ring.q_bits};
    uint32_t memory[scb_product_bytes(plain) / sizeof(uint32_t)];
    scb_multiply(plain, product, a, b, memory);
    return 0;
}

static void measure(int (*call)(void), FILE *out)
{
    memset(product, 0, sizeof product);
    board_measure(call, out);
    fwrite(product, sizeof *product, scabbard_product_count(ring), out);
}

int main(int argc, char **argv)
{
    CHECK(argc == 5);
    ring.degree = strtoul(argv[1], NULL, 10);
    ring.q_bits = strtoul(argv[2], NULL, 10);
    FILE *in = fopen(argv[3], "rb");
    FILE *out = fopen(argv[4], "wb");
    CHECK(in && out && scabbard_product_count(ring) > 0);
    CHECK(fread(a, sizeof *a, ring.degree, in) == ring.degree);
    CHECK(fread(b, sizeof *b, ring.degree, in) == ring.degree);

    measure(public_call, out);
    measure(multiplier_alone, out);
    return fclose(in) || fclose(out);
}
