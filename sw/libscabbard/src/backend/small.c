/* The CPU backend of the small profile, for operations that take rows. It keeps the secrets packed,
 * and holds one entry and one row. */
#include "backend.h"
#include "poly/lean.h"
#include "util/bytes.h"

/* It is followed by the entry, the sum, the scratch, the secrets, what is kept, and waiting rows.
 */
typedef struct small_run {
    _Alignas(SCB_MEMORY_ALIGNMENT) scb_product product; /* first, so that its calls find the rest */
    const scb_run *run;
    scb_item item; /* its scratch is also the multiplier's, within `put_entry` */
    uint16_t *secrets;
    uint8_t *waiting_rows; /* if the operation lends no place for them */
    scabbard_shape shape;  /* no rows, until the step begins a product */
    unsigned row;
    unsigned column;
} small_run;

static size_t polynomial_bytes(const scb_needs *needs)
{
    return needs->ring.degree * sizeof(uint16_t);
}

static size_t secrets_bytes(const scb_needs *needs)
{
    return needs->shape.columns * polynomial_bytes(needs) / SCB_LEAN_PACKING;
}

/* A transposed product changes row with each entry, so unfinished rows wait elsewhere. */
static bool rows_wait(const scabbard_shape *shape)
{
    return shape->transposed && shape->columns > 1;
}

static size_t waiting_bytes(const scb_needs *needs)
{
    const bool has_own = rows_wait(&needs->shape) && !needs->lends;
    return has_own ? needs->shape.rows * polynomial_bytes(needs) : 0;
}

static uint16_t *current_secret(const small_run *small)
{
    return small->secrets + small->column * small->run->needs.ring.degree / SCB_LEAN_PACKING;
}

static void begin(scb_product *product, scabbard_shape shape)
{
    small_run *small = (small_run *)product;
    small->shape = shape;
    small->row = small->column = 0;
}

static void put_secret(scb_product *product, const int16_t *secret)
{
    small_run *small = (small_run *)product;
    scb_lean_pack(&small->run->needs.ring, current_secret(small), secret);
    if (++small->column == small->shape.columns)
        small->column = 0;
}

static void find_waiting_row(const small_run *small, uint8_t *halves[2])
{
    const scb_run *run = small->run;
    if (run->needs.lends) {
        run->task->operation->lend(&small->item, small->row, halves);
        return;
    }
    halves[0] = small->waiting_rows + small->row * polynomial_bytes(&run->needs);
    halves[1] = halves[0] + run->needs.ring.degree;
}

static void put_entry(scb_product *product)
{
    small_run *small = (small_run *)product;
    const scb_needs *needs = &small->run->needs;
    const size_t n = needs->ring.degree;
    uint16_t *sum = product->entry + n;
    uint8_t *halves[2] = {NULL, NULL};

    if (rows_wait(&small->shape))
        find_waiting_row(small, halves);
    if (small->column == 0) {
        memset(sum, 0, polynomial_bytes(needs));
    } else if (halves[0]) {
        memcpy(sum, halves[0], n);
        memcpy(sum + n / 2, halves[1], n);
    }

    scb_lean_add(&needs->ring, sum, product->entry, current_secret(small), small->item.scratch);

    if (small->column + 1 == small->shape.columns) {
        scb_lean_finish(&needs->ring, sum);
        const scb_rows row = {sum, small->row * n, n, small->item.step};
        small->run->task->operation->take_rows(&small->item, &row);
    } else if (halves[0]) {
        memcpy(halves[0], sum, n);
        memcpy(halves[1], sum + n / 2, n);
    }
    scb_next_entry(&small->shape, &small->row, &small->column);
}

static size_t memory_bytes(const scb_run *run)
{
    const scb_needs *needs = &run->needs;
    return sizeof(small_run) + 3 * polynomial_bytes(needs) + secrets_bytes(needs) +
           scb_aligned(needs->kept_bytes) + waiting_bytes(needs);
}

static void start(scb_run *run)
{
    const scb_needs *needs = &run->needs;
    const size_t n = needs->ring.degree;
    small_run *small = run->memory;
    uint16_t *entry = (uint16_t *)(small + 1);
    uint16_t *scratch = entry + 2 * n;
    small->product = (scb_product){begin, put_secret, entry, put_entry, NULL, NULL};
    small->run = run;
    small->item.step = 0;
    small->item.scratch = scratch;
    small->secrets = scratch + n;
    small->item.kept = (uint8_t *)small->secrets + secrets_bytes(needs);
    small->waiting_rows = (uint8_t *)small->item.kept + scb_aligned(needs->kept_bytes);
}

/* One step of one item, whose product is finished when it returns. */
static scabbard_status advance(scb_run *run)
{
    small_run *small = run->memory;
    small->shape.rows = 0;
    scabbard_status status = scb_find_item(run, run->finished, &small->item);
    if (status == SCABBARD_OK)
        status = run->task->operation->step(&small->item, &small->product);
    if (status != SCABBARD_OK)
        return status;

    if (small->shape.rows > 0) {
        small->item.step++;
    } else {
        run->finished++;
        small->item.step = 0;
    }
    return SCABBARD_OK;
}

static void finish(scb_run *run)
{
    (void)run; /* it holds nothing but its memory */
}

const scb_backend scb_small_backend = {memory_bytes, start, advance, finish, NULL};
