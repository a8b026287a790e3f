#include "batch.h"

#include "pipeline.h"

/* The CPU writes or reads one while the core runs the other. */
#define JOBS_IN_FLIGHT 2

static scb_pipeline_size pipeline_size(const scb_run *run)
{
    const bool may_overlap =
        run->task->count > 1 && scb_accelerator_has_channels(run->route.accelerator);
    const scb_group_memory memory = scb_group_memory_for(run);
    return (scb_pipeline_size){may_overlap ? JOBS_IN_FLIGHT : 1, memory.kept_bytes,
                               memory.scratch_bytes};
}

size_t scb_batch_memory_bytes(const scb_run *run)
{
    return scb_aligned(sizeof(scb_pipeline)) + scb_pipeline_memory_bytes(pipeline_size(run));
}

void scb_batch_start(scb_run *run)
{
    scb_pipeline_open(run->memory, run->route.accelerator, pipeline_size(run),
                      (uint8_t *)run->memory + scb_aligned(sizeof(scb_pipeline)));
}

scabbard_status scb_batch_advance(scb_run *run)
{
    scb_pipeline *pipeline = run->memory;
    if (run->started < run->task->count && scb_pipeline_has_room(pipeline)) {
        scb_pipeline_start(pipeline, run);
        return run->status;
    }
    const scabbard_status status = scb_pipeline_collect(pipeline, true);
    return status == SCABBARD_OK ? run->status : status;
}

void scb_batch_finish(scb_run *run)
{
    scb_pipeline_close(run->memory);
}
