/* As many items as fit in a job form a *group*, and go through their steps together, one job to a
 * step. All backends that use a core work this way. */
#ifndef SCB_BACKEND_GROUP_H
#define SCB_BACKEND_GROUP_H

#include "accel/accelerator.h"
#include "backend.h"

/* How a backend puts an item into jobs. */
typedef struct scb_encoding {
    /* Reads the item's results of the last job, if there was one, and adds to the next job. None
     * adds more commands than the first, and all add equally many results. They are finished when
     * they add nothing. */
    scabbard_status (*step)(const scb_operation *operation, const scb_item *item, uint8_t *results,
                            size_t results_len, scb_program *program);
    scb_job_size later_steps; /* the most that an item adds after step 0 */
    size_t kept_bytes;
    size_t scratch_bytes;
} scb_encoding;

typedef struct scb_group {
    scb_run *run;
    uint8_t *kept; /* for all its items */
    size_t first;
    size_t count; /* known after step 0 */
    unsigned step;
    size_t results_len; /* of each item, in the last job */
} scb_group;

typedef struct scb_group_memory {
    size_t kept_bytes;
    size_t scratch_bytes;
} scb_group_memory;

/* The most that a group of the run needs. */
scb_group_memory scb_group_memory_for(const scb_run *run);

/* Reads the turn's results and writes its next job, which is empty after the last step. */
scabbard_status scb_group_step(scb_group *group, scb_turn *turn, uint8_t *scratch);

#endif
