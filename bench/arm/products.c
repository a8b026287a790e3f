/* products portable|vector FILE
 *
 * Runs a matrix-vector product between marks for each line of the file, and holds it to schoolbook
 * multiplication. A line has a ring, a shape, a bound and an scb_plan as numbers, as
 * bench/search.py writes them. */
#include "poly/cortex-m4/ntt.h"
#include "poly/matvec.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mark.h"

#define CHECK(condition) ((condition) ? (void)0 : (fputs(#condition " failed\n", stderr), exit(1)))

_Alignas(4) static uint16_t entry[SCB_MAX_DEGREE];
_Alignas(4) static uint16_t secret[SCB_MAX_DEGREE];
static uint16_t result[2 * SCB_MAX_DEGREE];
static uint16_t wanted[2 * SCB_MAX_DEGREE];

static uint16_t next_number(char **line)
{
    return (uint16_t)strtoul(*line, line, 10);
}

static void read_case(char *line, scb_ring *ring, scabbard_shape *shape, unsigned *bound,
                      scb_plan *plan)
{
    ring->degree = next_number(&line);
    ring->kind = next_number(&line);
    ring->bits = next_number(&line);
    shape->rows = next_number(&line);
    shape->columns = next_number(&line);
    *bound = next_number(&line);
    plan->form = next_number(&line);
    plan->bits_lost = next_number(&line);
    plan->depth = next_number(&line);
    plan->size = next_number(&line);
    plan->entry_count = next_number(&line);
    plan->secret_count = next_number(&line);
    plan->sums_count = next_number(&line);
    for (scb_layer *layer = plan->layers; layer < plan->layers + SCB_MAX_LAYERS; layer++) {
        layer->parts = next_number(&line);
        layer->part_size = next_number(&line);
        layer->count = next_number(&line);
    }
}

static uint16_t draw(void)
{
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (uint16_t)(state >> 16);
}

/* A bound of 0 is none. */
static void draw_and_multiply_slowly(scb_ring ring, unsigned bound)
{
    const size_t n = ring.degree;
    for (size_t i = 0; i < n; i++) {
        entry[i] = draw();
        secret[i] = (uint16_t)(bound ? draw() % (2 * bound + 1) - bound : draw());
    }
    memset(wanted, 0, sizeof wanted);
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            wanted[i + j] = (uint16_t)(wanted[i + j] + (uint32_t)entry[i] * secret[j]);
    for (size_t i = 2 * n - 1; i >= n && ring.kind != SCB_PLAIN; i--) {
        const int sign = ring.kind == SCB_CYCLIC ? 1 : -1;
        wanted[i - n] = (uint16_t)(wanted[i - n] + sign * wanted[i]);
        if (ring.kind == SCB_TRINOMIAL)
            wanted[i - n / 2] = (uint16_t)(wanted[i - n / 2] + wanted[i]);
    }
}

/* Every entry is the same, and so is every secret. */
static void multiply(scb_matvec *matvec, scabbard_shape shape, void *memory)
{
    scb_matvec_start(matvec, shape, memory);
    for (unsigned column = 0; column < shape.columns; column++)
        scb_matvec_set_secret(matvec, column, secret);
    for (unsigned row = 0; row < shape.rows; row++) {
        for (unsigned column = 0; column < shape.columns; column++)
            scb_matvec_add(matvec, row, column, entry);
        scb_matvec_finish(matvec, row, result);
    }
}

static const scb_multiplier *multiplier_for(const scb_plan *plan, const char *kernels)
{
#ifdef SCB_CORTEX_M4
    (void)kernels;
    return plan->form == SCB_NTT ? &scb_ntt_multiplier : &scb_m4_multiplier;
#else
    (void)plan;
    return strcmp(kernels, "portable") == 0 ? &scb_portable_multiplier : &scb_vector_multiplier;
#endif
}

int main(int argc, char **argv)
{
    CHECK(argc == 3);
    FILE *cases = fopen(argv[2], "r");
    CHECK(cases);

    scb_plan plan;
    scb_matvec matvec = {.plan = &plan};
    scb_ring last = {0};
    unsigned last_bound = 0;
    for (char line[256]; fgets(line, sizeof line, cases);) {
        scabbard_shape shape = {0};
        unsigned bound;
        read_case(line, &matvec.ring, &shape, &bound, &plan);
        if (!scb_ring_is_like(last, matvec.ring) || bound != last_bound)
            draw_and_multiply_slowly(last = matvec.ring, last_bound = bound);
        matvec.multiplier = multiplier_for(&plan, argv[1]);
        void *memory = malloc(scb_plan_bytes(&plan, shape));
        CHECK(memory && scb_plan_fits(&plan, matvec.ring));

        START_COUNT();
        multiply(&matvec, shape, memory);
        END_COUNT();

        free(memory);
        for (size_t i = 0; i < scb_ring_results(matvec.ring); i++)
            CHECK(((result[i] ^ shape.columns * wanted[i]) & ((1U << matvec.ring.bits) - 1)) == 0);
    }
    return fclose(cases);
}
