/* The multiplier: it walks a plan's layers down to the leaves, and back.
 *
 * Each set of kernels compiles it, over its own `vec` and the macros that portable.c shows. */
#ifndef SCB_POLY_WALK_H
#define SCB_POLY_WALK_H

#include "arch/kernels.h"
#include "layers.h"
#include "matvec.h"
#include "plain_leaves.h"
#include "plan_table.h"
#include "reduce.h"

/* The last layer is so short that it pays to compile it for each tile. */
typedef struct leaf_kernels {
    void (*split_matrices)(ptrdiff_t count, uint16_t *diagonals);
    scb_multiply_leaves *multiply[2]; /* by form, as is the next */
    void (*join[2])(ptrdiff_t count, uint16_t *sums);
} leaf_kernels;

#define DEFINE_LEAF_LAYER(name, formula, tile)                                                     \
    static void leaf_##name##_##tile(ptrdiff_t count, uint16_t *operands)                          \
    {                                                                                              \
        LAYER(name, formula, 2, tile, count, operands);                                            \
    }
#define DEFINE_LEAF(tile)                                                                          \
    static SCB_DEFINE_LEAVES(plain_leaves, multiply_plain_leaves, tile)                            \
        DEFINE_LEAF_LAYER(split_matrices, combine, tile)                                           \
            DEFINE_LEAF_LAYER(join_results, join, tile)                                            \
                DEFINE_LEAF_LAYER(join_products, interpolate, tile)
FOR_EACH_TILE(DEFINE_LEAF)

#define LEAF_KERNELS(tile)                                                                         \
    [(tile) / SCB_TILE_STEP] = {leaf_split_matrices_##tile,                                        \
                                {TOEPLITZ_LEAVES(tile), plain_leaves_##tile},                      \
                                {leaf_join_results_##tile, leaf_join_products_##tile}},
static const leaf_kernels leaves_by_tile[] = {FOR_EACH_TILE(LEAF_KERNELS)};

static const leaf_kernels *kernels_of(const scb_layer *leaves)
{
    return &leaves_by_tile[leaves->part_size / SCB_TILE_STEP];
}

static const scb_layer *leaf_layer(const scb_plan *plan)
{
    return &plan->layers[plan->depth - 1];
}

/* Down to the leaves, whose own split is left to their kernel. */
static void split_polynomial(const scb_matvec *matvec, uint16_t *to, const uint16_t *from)
{
    const scb_plan *plan = matvec->plan;
    const size_t n = matvec->ring.degree;
    if (plan->size > n || plan->depth == 1) {
        memset(to + n, 0, (plan->size - n) * sizeof *to);
        from = memcpy(to, from, n * sizeof *to);
    }
    for (const scb_layer *layer = plan->layers; layer < leaf_layer(plan); layer++, from = to)
        split_into[layer->parts].split_polynomials(layer->part_size, layer->count, to, from);
}

/* The padding's diagonals meet only zeros, or give results that are dropped. */
static void split_matrix(const scb_matvec *matvec, uint16_t *diagonals, const uint16_t *secret)
{
    const scb_plan *plan = matvec->plan;
    const size_t padding = plan->size - matvec->ring.degree;
    if (padding > 0) {
        memset(diagonals, 0, padding * sizeof *diagonals);
        memset(diagonals + 2 * plan->size - padding, 0, padding * sizeof *diagonals);
    }
    write_diagonals(matvec->ring, diagonals + padding, secret);
    const scb_layer *leaves = leaf_layer(plan);
    for (const scb_layer *layer = plan->layers; layer < leaves; layer++)
        split_into[layer->parts].split_matrices(layer->part_size, layer->count, diagonals);
    kernels_of(leaves)->split_matrices(leaves->count, diagonals);
}

static void set_secret(const scb_matvec *matvec, unsigned column, const uint16_t *secret)
{
    uint16_t *split = matvec->secrets + column * matvec->plan->secret_count;
    switch (matvec->plan->form) {
    case SCB_TOEPLITZ:
        split_matrix(matvec, split, secret);
        break;
    case SCB_TOOM_COOK:
        split_polynomial(matvec, split, secret);
        break;
    case SCB_NTT:
        __builtin_trap(); /* such a plan goes to a multiplier of its own */
    }
}

static void add_split(const scb_matvec *matvec, unsigned row, unsigned column,
                      const uint16_t *split_entry)
{
    const scb_plan *plan = matvec->plan;
    matvec->multiply_leaves(matvec->sums + row * plan->sums_count,
                            matvec->secrets + column * plan->secret_count, split_entry,
                            matvec->leaves);
}

static void split_and_add(const scb_matvec *matvec, unsigned row, unsigned column,
                          const uint16_t *entry)
{
    split_polynomial(matvec, matvec->split_entry, entry);
    add_split(matvec, row, column, matvec->split_entry);
}

static void finish(const scb_matvec *matvec, unsigned row, uint16_t *result)
{
    const scb_plan *plan = matvec->plan;
    uint16_t *sums = matvec->sums + row * plan->sums_count;
    const scb_layer *layer = leaf_layer(plan);
    kernels_of(layer)->join[plan->form](layer->count, sums);
    while (layer > plan->layers) {
        layer--;
        split_into[layer->parts].join[plan->form](layer->part_size, layer->count, sums);
    }
    switch (plan->form) {
    case SCB_TOEPLITZ:
        read_toeplitz_product(matvec->ring, result, sums, plan->bits_lost);
        break;
    case SCB_TOOM_COOK:
        reduce_plain_product(matvec->ring, result, sums, plan->bits_lost);
        break;
    case SCB_NTT:
        __builtin_trap();
    }
}

static void start(scb_matvec *matvec, scabbard_shape shape, void *memory)
{
    const scb_plan *plan = matvec->plan;
    const scb_layer *leaves = leaf_layer(plan);
    const size_t sums_len = scb_matvec_lay_out(matvec, shape, memory);
    matvec->multiply_leaves = kernels_of(leaves)->multiply[plan->form];
    matvec->leaves = leaves->count;
    const bool is_one_leaf = plan->depth == 1 && plan->size == matvec->ring.degree;
    matvec->add = is_one_leaf ? add_split : split_and_add;
    WIPE(matvec->sums, sums_len);
}

static const scb_named_plan named_plans[] = NAMED_PLANS;
static const scb_plan general_plans[] = GENERAL_PLANS;

#define MULTIPLIER                                                                                 \
    {                                                                                              \
        start, set_secret, finish, named_plans, sizeof named_plans / sizeof *named_plans,          \
            general_plans                                                                          \
    }

#endif
