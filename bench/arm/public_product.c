/* public_product ROUNDS KIND N BITS BOUND
 *
 * Runs scabbard_multiply, scabbard_multiply_small and a control between marks, with other operands
 * in each round. Jobs go to a core at the other end of standard input. */
#include <scabbard/multiply.h>

#include <string.h>

#include "caller.h"
#include "mark.h"

#define COUNTED(call)                                                                              \
    do {                                                                                           \
        START_COUNT();                                                                             \
        const scabbard_status status = (call);                                                     \
        END_COUNT();                                                                               \
        CHECK_OK(status);                                                                          \
    } while (0)

static uint16_t a[SCABBARD_MAX_DEGREE], b[SCABBARD_MAX_DEGREE];
static int8_t small[SCABBARD_MAX_DEGREE];
static uint16_t on_cpu[2 * SCABBARD_MAX_DEGREE], in_blocks[2 * SCABBARD_MAX_DEGREE];

static unsigned number(const char *word)
{
    return (unsigned)strtoul(word, NULL, 10);
}

static void draw_operands(unsigned bound)
{
    draw((uint8_t *)a, sizeof a);
    draw((uint8_t *)b, sizeof b);
    for (size_t i = 0; i < SCABBARD_MAX_DEGREE; i++) {
        small[i] = (int8_t)((int)(b[i] % (2 * bound + 1)) - (int)bound);
        b[i] = (uint16_t)small[i];
    }
}

/* One copy, so that the rounds' traces can be compared. */
__attribute__((noinline)) static void count_round(scabbard_accelerator *core, scabbard_ring ring,
                                                  unsigned bound)
{
    const size_t n = ring.degree;
    const size_t count = scabbard_product_count(ring);
    COUNTED(scabbard_multiply(ring, on_cpu, count, a, n, b, n));
    COUNTED(scabbard_multiply_small(core, NULL, ring, in_blocks, count, a, n, small, n, bound));
    COUNTED(look_up((const uint8_t *)a));
    CHECK(memcmp(on_cpu, in_blocks, sizeof on_cpu) == 0);
}

int main(int argc, char **argv)
{
    CHECK(argc == 6);
    const scabbard_ring ring = {number(argv[2]), number(argv[3]), number(argv[4])};
    const unsigned bound = number(argv[5]);
    scabbard_accelerator *core = open_relayed_core();
    for (unsigned round = 0; round < number(argv[1]); round++) {
        draw_operands(bound);
        count_round(core, ring, bound);
    }
    scabbard_accelerator_close(core);
    return 0;
}
