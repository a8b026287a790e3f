/* The backend that has the core multiply in a ring that no engine need have. A step's one product
 * goes into the job as the blocks of accel/cut.h, and the next step gets their results joined. */
#include "accel/cut.h"
#include "arch/kernels.h"
#include "batch.h"
#include "poly/multiplier.h"
#include "product_check.h"

typedef struct cutter {
    scb_product product; /* first, so that its calls find the rest */
    scb_program *program;
    scb_cut cut;
    uint16_t *secret;
    uint16_t *piece; /* of the secret, with zeros up to the service's degree */
} cutter;

/* Where the memory after the item's scratch is used, in bytes. */
typedef struct layout {
    size_t secret; /* until `begin`, the operation's own memory is here, up to the entry */
    size_t piece;
    size_t entry; /* or the result. The stretch below it is free for the entry to grow into */
    size_t end;
} layout;

static layout layout_of(const scb_needs *needs, const scb_service *service)
{
    const size_t polynomial = scb_aligned(needs->ring.degree * sizeof(uint16_t));
    const size_t own = needs->multiplies_itself ? scb_aligned(scb_product_bytes(needs->ring)) : 0;
    layout at = {.secret = scb_aligned(needs->scratch_bytes)};
    at.piece = at.secret + polynomial;
    at.entry = at.piece + service->ring.degree * sizeof(uint16_t) + 2 * polynomial;
    at.entry = scb_max(at.entry, at.secret + own);
    at.end = at.entry + scb_max(2 * polynomial, scb_ring_stride(needs->ring) * sizeof(uint16_t));
    return at;
}

/* ---- Polynomials ---- */

static void add(uint16_t *restrict sum, const uint16_t *restrict terms, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] = (uint16_t)(sum[i] + terms[i]);
}

static void subtract(uint16_t *restrict sum, const uint16_t *restrict terms, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] = (uint16_t)(sum[i] - terms[i]);
}

/* Reduces a polynomial that has `excess` coefficients past the ring's n, and fewer than n. */
static void reduce(scb_ring ring, uint16_t *polynomial, size_t excess)
{
    const size_t n = ring.degree;
    const size_t half = n / 2;
    switch (ring.kind) {
    case SCB_CYCLIC:
        add(polynomial, polynomial + n, excess);
        return;
    case SCB_NEGACYCLIC:
        subtract(polynomial, polynomial + n, excess);
        return;
    case SCB_TRINOMIAL: /* x^n = x^half - 1, and so x^(n + half) = -1 */
        if (excess > half)
            subtract(polynomial, polynomial + n + half, excess - half);
        subtract(polynomial, polynomial + n, scb_min(excess, half));
        add(polynomial + half, polynomial + n, scb_min(excess, half));
        return;
    case SCB_PLAIN:
        return;
    }
}

typedef struct run {
    const uint16_t *first;
    size_t count;
} run;

/* Up to `count` of a polynomial's `total` coefficients, from `start`. */
static run run_of(const uint16_t *polynomial, size_t total, size_t start, size_t count)
{
    return start < total ? (run){polynomial + start, scb_min(count, total - start)}
                         : (run){polynomial, 0};
}

static void copy(uint16_t *to, run from)
{
    memcpy(to, from.first, from.count * sizeof *to);
}

/* On ARM this takes far fewer instructions than memset(). */
static void clear(uint16_t *coefficients, size_t count)
{
    scb_cpu()->wipe(coefficients, count * sizeof *coefficients);
}

static void gather(uint16_t *restrict to, const uint16_t *restrict from, size_t count,
                   size_t stride)
{
    for (size_t i = 0; i < count; i++)
        to[i] = from[i * stride];
}

/* ---- Cutting ---- */

static void take_secret_piece(const cutter *self, size_t column)
{
    const scb_cut *cut = &self->cut;
    const size_t room = cut->service->ring.degree;
    const size_t count = cut->secret_piece;
    if (cut->is_strided) {
        gather(self->piece, self->secret + column, count, cut->columns);
        return;
    }
    clear(self->piece, room);
    copy(self->piece, run_of(self->secret, cut->ring.degree, column * count, count));
}

/* The entry times the power of x of one column. */
typedef struct multiple {
    uint16_t *first;
    size_t count;
    size_t column;
} multiple;

/* A strided entry is sorted into its pieces, below where it was. Before each goes its last
 * coefficient negated, so that the piece times the service's x starts one place earlier. */
static multiple first_multiple(const cutter *self)
{
    const scb_cut *cut = &self->cut;
    const size_t n = cut->ring.degree;
    uint16_t *entry = self->product.entry;
    if (!cut->is_strided) {
        clear(entry - n, n);
        return (multiple){entry, n, 0};
    }

    const size_t room = cut->entry_piece;
    uint16_t *sorted = entry - n - cut->columns;
    for (size_t i = 0; i < cut->columns; i++) {
        uint16_t *piece = sorted + i * (room + 1);
        gather(piece + 1, entry + i, room, cut->columns);
        piece[0] = (uint16_t)-piece[room];
    }
    return (multiple){sorted, n, 0};
}

/* Starting earlier, among the zeros below, multiplies by a power of x. */
static void next_multiple(const scb_cut *cut, multiple *entry)
{
    entry->column++;
    if (cut->is_strided)
        return;
    entry->first -= cut->secret_piece;
    reduce(cut->ring, entry->first, cut->secret_piece);
    if (cut->ring.kind == SCB_PLAIN)
        entry->count += cut->secret_piece;
}

static run entry_piece(const scb_cut *cut, const multiple *entry, size_t row)
{
    const size_t count = cut->entry_piece;
    if (!cut->is_strided)
        return run_of(entry->first, entry->count, row * count, count);
    const bool wraps = row < entry->column;
    const size_t piece = (wraps ? row + cut->columns : row) - entry->column;
    return (run){entry->first + piece * (count + 1) + !wraps, count};
}

/* Fills in one column of each of the strip's commands, which have their operands from `operands`.
 */
static void put_column(const cutter *self, const scb_strip *strip, size_t column,
                       const multiple *entry, uint8_t *operands)
{
    const scb_cut *cut = &self->cut;
    const size_t room = cut->service->ring.degree;
    const size_t secret_len = SCB_PACKED_BYTES(room, SCB_CORE_SECRET_BITS);
    take_secret_piece(self, strip->first_column + column);
    for (size_t first = 0; first < strip->rows; first += cut->service->max_rows) {
        const scabbard_shape shape = scb_command_shape(cut, strip, first);
        scb_cpu()->pack(operands + column * secret_len, self->piece, room, SCB_CORE_SECRET_BITS);
        uint16_t *matrix = (uint16_t *)(operands + shape.columns * secret_len);
        for (size_t row = 0; row < shape.rows; row++)
            copy(matrix + (row * shape.columns + column) * room,
                 entry_piece(cut, entry, first + row));
        operands += scb_matvec_size(room, shape).commands;
    }
}

/* Their operands are zero. Gives the place of the first one's. */
static uint8_t *put_commands(const cutter *self, const scb_strip *strip)
{
    const scb_service *service = self->cut.service;
    uint8_t *first = NULL;
    for (size_t row = 0; row < strip->rows; row += service->max_rows) {
        const scabbard_shape shape = scb_command_shape(&self->cut, strip, row);
        uint8_t *operands = scb_put_matvec(self->program, shape);
        scb_cpu()->wipe(operands,
                        scb_matvec_size(service->ring.degree, shape).commands - SCB_WORD_BYTES);
        first = first ? first : operands;
    }
    return first;
}

static void begin(scb_product *product, scabbard_shape shape)
{
    (void)product, (void)shape; /* it is 1 x 1 */
}

static void put_secret(scb_product *product, const int16_t *secret)
{
    const cutter *self = (cutter *)product;
    memcpy(self->secret, secret, self->cut.ring.degree * sizeof *secret);
}

static void put_entry(scb_product *product)
{
    const cutter *self = (cutter *)product;
    const scb_cut *cut = &self->cut;
    multiple entry = first_multiple(self);
    SCB_FOR_EACH_STRIP (strip, cut) {
        uint8_t *operands = put_commands(self, &strip);
        for (size_t column = 0; column < strip.columns; column++) {
            if (cut->ring.kind == SCB_PLAIN && column == 0)
                entry = first_multiple(self);
            else if (strip.first_column + column > 0)
                next_multiple(cut, &entry);
            put_column(self, &strip, column, &entry, operands);
        }
    }
}

/* ---- Joining ---- */

static void add_strided(uint16_t *restrict sum, const uint16_t *restrict terms, size_t count,
                        size_t stride)
{
    for (size_t i = 0; i < count; i++)
        sum[i * stride] = (uint16_t)(sum[i * stride] + terms[i]);
}

static void join(const scb_cut *cut, uint16_t *result, const uint16_t *rows)
{
    const size_t room = cut->service->ring.degree;
    const bool is_plain = cut->ring.kind == SCB_PLAIN;
    const size_t excess = cut->is_strided || is_plain ? 0 : cut->secret_piece - 1;
    const size_t count = scb_ring_results(cut->ring) + excess;
    clear(result, count);
    SCB_FOR_EACH_STRIP (strip, cut) {
        size_t start = is_plain ? strip.first_column * cut->secret_piece : 0;
        for (size_t row = 0; row < strip.rows; row++, rows += room, start += cut->entry_piece) {
            if (cut->is_strided)
                add_strided(result + row, rows, room, cut->columns);
            else
                add(result + start, rows, scb_min(room, count - start));
        }
    }
    reduce(cut->ring, result, excess);
}

/* ---- The backend ---- */

static scabbard_status step(const scb_operation *operation, const scb_item *item, uint8_t *results,
                            size_t results_len, scb_program *program)
{
    const scb_service *service = program->service;
    const uint16_t *rows = (const uint16_t *)results;
    const scabbard_status status =
        scb_check_product(operation, item, rows, results_len / sizeof *rows, service->ring.bits);
    if (status != SCABBARD_OK)
        return status;

    const scb_needs needs = operation->needs(item->scheme);
    const layout at = layout_of(&needs, service);
    uint8_t *memory = item->scratch;
    uint16_t *entry = (uint16_t *)(memory + at.entry);
    cutter self = {.product = {begin, put_secret, entry, put_entry, entry, memory + at.secret},
                   .program = program,
                   .cut = scb_cut_for(service, needs.ring),
                   .secret = (uint16_t *)(memory + at.secret),
                   .piece = (uint16_t *)(memory + at.piece)};
    if (results_len > 0) {
        join(&self.cut, entry, rows);
        scb_give_all_rows(operation, item, item->step - 1, entry, needs.ring.degree);
    }
    return operation->step(item, &self.product);
}

static scb_encoding encoding_of(const scb_run *of)
{
    const scb_cut cut = scb_cut_for(of->route.service, of->needs.ring);
    return (scb_encoding){step, scb_cost_of(&cut).size, of->needs.kept_bytes,
                          layout_of(&of->needs, cut.service).end};
}

const scb_backend scb_blocks_backend = SCB_BATCHING_BACKEND(encoding_of);
