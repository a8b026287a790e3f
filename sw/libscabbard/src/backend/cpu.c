/* The CPU backend. It takes items one by one, multiplies each entry as it arrives, and never holds
 * a whole matrix. */
#include "backend.h"
#include "poly/multiplier.h"

/* It is followed by the polynomials, the multiplier's memory, and the item's. */
typedef struct cpu_run {
    _Alignas(SCB_MEMORY_ALIGNMENT) scb_product product; /* first, so that its calls find the rest */
    scb_matvec matvec;
    scabbard_shape shape;
    bool begun;
    unsigned secrets;
    unsigned row;
    unsigned column;
    scb_item item;
} cpu_run;

static void begin(scb_product *product, scabbard_shape shape)
{
    cpu_run *cpu = (cpu_run *)product;
    cpu->shape = shape;
    cpu->begun = true;
    cpu->secrets = cpu->row = cpu->column = 0;
    scb_matvec_start(&cpu->matvec, shape, product->own_memory);
}

static void put_secret(scb_product *product, const int16_t *secret)
{
    cpu_run *cpu = (cpu_run *)product;
    scb_matvec_set_secret(&cpu->matvec, cpu->secrets++, (const uint16_t *)secret);
}

static void put_entry(scb_product *product)
{
    cpu_run *cpu = (cpu_run *)product;
    const unsigned row = cpu->row;
    const unsigned column = cpu->column;
    scb_next_entry(&cpu->shape, &cpu->row, &cpu->column);
    scb_matvec_add(&cpu->matvec, row, column, product->entry);
}

/* They hold each entry in turn, and then the result. Its later rows may run on into the
 * multiplier's memory: no row is longer than its sums, so each lands on what is already spent. */
static size_t polynomials_bytes(const scb_needs *needs)
{
    const size_t rows = needs->multiplies_itself ? needs->shape.rows : needs->shape.rows > 0;
    return rows * scb_ring_stride(needs->ring) * sizeof(uint16_t);
}

static size_t multiplier_bytes(const scb_needs *needs, const scb_plan *plan)
{
    if (needs->shape.rows > 0)
        return scb_aligned(scb_plan_bytes(plan, needs->shape));
    return needs->multiplies_itself ? scb_aligned(scb_product_bytes(needs->ring)) : 0;
}

static size_t memory_bytes(const scb_run *run)
{
    const scb_needs *needs = &run->needs;
    scb_matvec matvec;
    scb_matvec_choose(&matvec, needs->ring, needs->shape.columns, needs->secret_bound);
    return sizeof(cpu_run) + polynomials_bytes(needs) + multiplier_bytes(needs, matvec.plan) +
           scb_aligned(needs->kept_bytes) + needs->scratch_bytes;
}

static void start(scb_run *run)
{
    const scb_needs *needs = &run->needs;
    cpu_run *cpu = run->memory;
    scb_matvec_choose(&cpu->matvec, needs->ring, needs->shape.columns, needs->secret_bound);
    uint16_t *polynomials = (uint16_t *)(cpu + 1);
    uint8_t *multiplier_memory = (uint8_t *)polynomials + polynomials_bytes(needs);
    uint8_t *kept = multiplier_memory + multiplier_bytes(needs, cpu->matvec.plan);
    cpu->product =
        (scb_product){begin, put_secret, polynomials, put_entry, polynomials, multiplier_memory};
    cpu->item.step = 0;
    cpu->item.kept = kept;
    cpu->item.scratch = kept + scb_aligned(needs->kept_bytes);
}

/* One step of one item, and the product that it begins. */
static scabbard_status advance(scb_run *run)
{
    cpu_run *cpu = run->memory;
    cpu->begun = false;
    scabbard_status status = scb_find_item(run, run->finished, &cpu->item);
    if (status == SCABBARD_OK)
        status = run->task->operation->step(&cpu->item, &cpu->product);
    if (status != SCABBARD_OK)
        return status;

    if (!cpu->begun) {
        run->finished++;
        cpu->item.step = 0;
        return SCABBARD_OK;
    }
    const size_t stride = scb_ring_stride(cpu->matvec.ring);
    for (unsigned row = 0; row < cpu->shape.rows; row++)
        scb_matvec_finish(&cpu->matvec, row, cpu->product.result + row * stride);
    scb_give_all_rows(run->task->operation, &cpu->item, cpu->item.step++, cpu->product.result,
                      cpu->shape.rows * stride);
    return SCABBARD_OK;
}

static void finish(scb_run *run)
{
    (void)run; /* it holds nothing but its memory */
}

const scb_backend scb_cpu_backend = {memory_bytes, start, advance, finish, NULL};
