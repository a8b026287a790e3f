/* The places where operations run, behind one seam. */
#ifndef SCB_BACKEND_BACKEND_H
#define SCB_BACKEND_BACKEND_H

#include "operation.h"

/* A caller's items, `stride` bytes apart. With a stride of 0 they are all the same one. */
typedef struct scb_buffer {
    const void *first;
    size_t stride;
} scb_buffer;

/* An operation on `count` items, whose buffers have been checked. */
typedef struct scb_task {
    const scb_operation *operation;
    const void *scheme;
    const void *shared; /* the operation says what, if anything */
    size_t count;
    scb_buffer out[SCB_OUTPUTS];
    scb_buffer in[SCB_INPUTS];
    scb_buffer coins; /* with only a stride, that many are drawn for each item */
} scb_task;

/* Where a handle's jobs go, and what multiplies there. Both are NULL on the CPU. */
typedef struct scb_route {
    scabbard_accelerator *accelerator;
    const scb_service *service;
} scb_route;

typedef struct scb_backend scb_backend;

/* A task on its way. */
typedef struct scb_run {
    const scb_backend *backend;
    const scb_task *task;
    scb_route route;
    scb_needs needs;
    size_t started; /* items */
    size_t finished;
    scabbard_status status; /* the first error on a core, or in a queue */
    int cause;              /* errno at that time */
    uint8_t *drawn_coins;
    void *memory; /* the backend's, which is wiped after `finish` */
} scb_run;

struct scb_backend {
    size_t (*memory_bytes)(const scb_run *run);
    void (*start)(scb_run *run);
    /* Does some work: a step, or a group. Called until every item is finished or it fails. */
    scabbard_status (*advance)(scb_run *run);
    /* Gives back whatever the run holds, also after a failure. */
    void (*finish)(scb_run *run);
    struct scb_encoding (*encoding)(const scb_run *run); /* only for group.h */
};

extern const scb_backend scb_cpu_backend;      /* all on the CPU */
extern const scb_backend scb_heap_backend;     /* the same, with its memory on the heap */
extern const scb_backend scb_small_backend;    /* the same in little memory; needs `take_rows` */
extern const scb_backend scb_multiply_backend; /* the products in the core */
extern const scb_backend scb_blocks_backend;   /* the same, for a demand that scb_is_cut() */
extern const scb_backend scb_full_backend;     /* all in the core; needs the operation's program */

/* The profile's choice for the CPU, where an operation takes rows. */
#ifdef SCB_SMALL
#define SCB_CPU_BACKEND_FOR_ROWS (&scb_small_backend)
#else
#define SCB_CPU_BACKEND_FOR_ROWS (&scb_cpu_backend)
#endif

static inline const scb_backend *scb_cpu_backend_for(const scb_operation *operation)
{
    if (operation->take_rows)
        return SCB_CPU_BACKEND_FOR_ROWS;
    return &scb_cpu_backend;
}

/* Whether the operation is better run on scb_heap_backend than on scb_cpu_backend. */
bool scb_is_large_for_a_stack(const scb_operation *operation, const void *scheme);

/* Runs a task to its end, with its memory on the stack, and leaves no secret there. It stops at the
 * first error, and leaves the outputs for the caller to zero. */
scabbard_status scb_run_task(const scb_backend *backend, scb_route route, const scb_task *task);

void scb_zero_outputs(const scb_task *task);

/* ---- For the backends and the queue ---- */

/* A run that has not begun, and has no memory yet. */
scb_run scb_new_run(const scb_backend *backend, scb_route route, const scb_task *task);

scb_task scb_item_as_task(const scb_task *task, size_t index);

/* A run's memory starts at a multiple of this, and so should each part of it. */
#ifdef SCB_CORTEX_M4
#define SCB_MEMORY_ALIGNMENT 8
#else
#define SCB_MEMORY_ALIGNMENT 32
#endif

static inline size_t scb_aligned(size_t len)
{
    return (len + SCB_MEMORY_ALIGNMENT - 1) & ~(size_t)(SCB_MEMORY_ALIGNMENT - 1);
}

/* Points `item` at the buffers of the task's item `index`, and draws its coins if it is at step 0
 * and has none. The caller sets the step and the memory. */
scabbard_status scb_find_item(const scb_run *run, size_t index, scb_item *item);

/* Moves to the entry that is put next. */
static inline void scb_next_entry(const scabbard_shape *shape, unsigned *row, unsigned *column)
{
    if (shape->transposed) {
        if (++*row == shape->rows) {
            *row = 0;
            ++*column;
        }
    } else if (++*column == shape->columns) {
        *column = 0;
        ++*row;
    }
}

/* Gives a whole product of `count` coefficients to an operation that takes rows. */
static inline void scb_give_all_rows(const scb_operation *operation, const scb_item *item,
                                     unsigned step, uint16_t *values, size_t count)
{
    if (operation->take_rows && count > 0)
        operation->take_rows(item, &(scb_rows){values, 0, count, step});
}

#endif
