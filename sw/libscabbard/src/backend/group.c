#include "group.h"

#include "util/bytes.h"

/* The most that a group keeps between steps, unless one item needs more. It bounds the stack. */
#define MAX_KEPT_BYTES 10240

static size_t keepers(size_t kept_bytes, size_t wanted)
{
    if (wanted * kept_bytes <= MAX_KEPT_BYTES)
        return wanted;
    size_t count = 1;
    while ((count + 1) * kept_bytes <= MAX_KEPT_BYTES)
        count++;
    return count;
}

/* At least 1: opening the handle made sure of that. */
static size_t group_size(const scb_run *run, const scb_encoding *encoding, scb_job_size first_step)
{
    const scb_job_size each = {scb_max(first_step.commands, encoding->later_steps.commands),
                               scb_max(first_step.results, encoding->later_steps.results)};
    const size_t wanted = keepers(encoding->kept_bytes, run->task->count - run->started);
    return scb_core_room_for(scb_accelerator_core(run->route.accelerator), each, wanted);
}

scb_group_memory scb_group_memory_for(const scb_run *run)
{
    const scb_encoding encoding = run->backend->encoding(run);
    const size_t items =
        encoding.kept_bytes > 0 ? group_size(run, &encoding, (scb_job_size){0, 0}) : 0;
    return (scb_group_memory){items * scb_aligned(encoding.kept_bytes),
                              scb_aligned(encoding.scratch_bytes)};
}

static scabbard_status step_item(const scb_group *group, const scb_encoding *encoding,
                                 size_t member, scb_turn *turn, uint8_t *scratch)
{
    scb_item item;
    item.step = group->step;
    item.scratch = scratch;
    item.kept = group->kept + member * scb_aligned(encoding->kept_bytes);
    const scabbard_status status = scb_find_item(group->run, group->first + member, &item);
    if (status != SCABBARD_OK)
        return status;
    return encoding->step(group->run->task->operation, &item,
                          turn->results + member * group->results_len, group->results_len,
                          &turn->program);
}

/* The first item shows the most that each adds to the job, and so, at step 0, how many fit. */
scabbard_status scb_group_step(scb_group *group, scb_turn *turn, uint8_t *scratch)
{
    scb_run *run = group->run;
    const scb_encoding encoding = run->backend->encoding(run);
    turn->program.service = run->route.service;
    turn->program.item_follows = false;
    scabbard_status status = step_item(group, &encoding, 0, turn, scratch);
    const scb_job_size each = turn->program.size;
    if (group->step == 0) {
        group->count = group_size(run, &encoding, each);
        run->started += group->count;
    }
    for (size_t member = 1; member < group->count && status == SCABBARD_OK; member++) {
        turn->program.item_follows = member + 1 < group->count;
        status = step_item(group, &encoding, member, turn, scratch);
    }
    group->results_len = each.results;
    group->step++;
    return status;
}
