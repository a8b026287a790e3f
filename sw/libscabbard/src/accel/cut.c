#include "cut.h"

#include "services.h"
#include "util/bytes.h"

typedef struct pace {
    unsigned engine;
    unsigned ring_code;
    unsigned command; /* cycles for each */
    unsigned row;
    unsigned column;
    unsigned entry;
} pace;

#define PACE(...) {__VA_ARGS__},

static const pace *pace_of(const scb_service *service)
{
    static const pace paces[] = {SCB_FOR_EACH_PACE(PACE)};
    for (size_t i = 0; i < sizeof paces / sizeof *paces; i++)
        if (paces[i].engine == service->engine && paces[i].ring_code == service->ring_code)
            return &paces[i];
    return NULL;
}

bool scb_takes_blocks(const scb_service *service)
{
    return pace_of(service) != NULL;
}

/* total / each, rounded up; both are positive. The library calls no division routine. */
static size_t pieces(size_t total, size_t each)
{
    size_t rest = total - 1;
    size_t quotient = 0;
    for (int bit = __builtin_clz((unsigned)each) - __builtin_clz((unsigned)total); bit >= 0;
         bit--) {
        if (rest >= each << bit) {
            rest -= each << bit;
            quotient += (size_t)1 << bit;
        }
    }
    return quotient + 1;
}

scb_strip scb_strip_from(const scb_cut *cut, size_t first_column)
{
    const size_t columns = scb_min(cut->columns - first_column, cut->service->max_columns);
    if (columns == 0)
        return (scb_strip){first_column, 0, 0};
    const size_t growth = cut->ring.kind == SCB_PLAIN ? (columns - 1) * cut->secret_piece : 0;
    return (scb_strip){first_column, columns, pieces(cut->ring.degree + growth, cut->entry_piece)};
}

scabbard_shape scb_command_shape(const scb_cut *cut, const scb_strip *strip, size_t first_row)
{
    const size_t rows = scb_min(strip->rows - first_row, cut->service->max_rows);
    return (scabbard_shape){(unsigned)rows, (unsigned)strip->columns, 0};
}

scb_cost scb_cost_of(const scb_cut *cut)
{
    const pace *each = pace_of(cut->service);
    scb_cost cost = {{0, 0}, 0};
    SCB_FOR_EACH_STRIP (strip, cut) {
        for (size_t row = 0; row < strip.rows; row += cut->service->max_rows) {
            const scabbard_shape shape = scb_command_shape(cut, &strip, row);
            const scb_job_size size = scb_matvec_size(cut->service->ring.degree, shape);
            cost.size.commands += size.commands;
            cost.size.results += size.results;
            cost.cycles += each->command + shape.rows * each->row +
                           shape.columns * (each->column + shape.rows * each->entry);
        }
    }
    return cost;
}

/* Those that cross the bus, if the strips are as high as a ring's: the entries and the results. */
static size_t polynomials_moved(const scb_cut *cut)
{
    const size_t strips = pieces(cut->columns, cut->service->max_columns);
    return pieces(cut->ring.degree, cut->entry_piece) * (cut->columns + strips);
}

/* Pieces of half the service's degree need the fewest blocks but for rounding, so this looks only
 * at a few counts of columns near that. */
static scb_cut cut_into_runs(const scb_service *service, scb_ring ring)
{
    const size_t room = service->ring.degree;
    const size_t halves = pieces(ring.degree, room / 2);
    scb_cut best = {0};
    size_t least = SIZE_MAX;
    for (size_t columns = halves > 2 ? halves - 2 : 1; columns <= halves + 1; columns++) {
        const size_t piece = pieces(ring.degree, columns);
        if (piece > room || (columns - 1) * piece >= ring.degree)
            continue;
        const scb_cut cut = {service, ring, false, columns, piece, room + 1 - piece};
        const size_t moved = polynomials_moved(&cut);
        if (moved < least) {
            least = moved;
            best = cut;
        }
    }
    return best;
}

scb_cut scb_cut_for(const scb_service *service, scb_ring ring)
{
    const size_t room = service->ring.degree;
    const size_t stride = pieces(ring.degree, room);
    const bool is_module = ring.kind == SCB_NEGACYCLIC && service->ring.kind == SCB_NEGACYCLIC &&
                           stride * room == ring.degree;
    if (is_module || scb_ring_is_like(ring, service->ring))
        return (scb_cut){service, ring, true, stride, room, room};
    return cut_into_runs(service, ring);
}

scb_cost scb_cost_on(const scb_service *service, const scb_demand *demand)
{
    if (!scb_is_cut(demand))
        return (scb_cost){scb_matvec_size(demand->ring.degree, demand->shape), 0};
    const scb_cut cut = scb_cut_for(service, demand->ring);
    return scb_cost_of(&cut);
}
