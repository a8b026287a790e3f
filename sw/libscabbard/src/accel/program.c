#include "program.h"

#include "arch/kernels.h"
#include "util/bytes.h"

static uint64_t words(size_t bytes)
{
    return bytes / SCB_WORD_BYTES;
}

static uint64_t address(const scb_program *program, scb_place place)
{
    return words(place < program->common_end ? place : program->base + place);
}

static uint64_t groups(size_t count)
{
    return count / SCB_GROUP_VALUES;
}

static void put(scb_program *program, uint64_t command)
{
    scb_store64(program->commands + program->size.commands, command);
    program->size.commands += SCB_WORD_BYTES;
}

scb_job_size scb_matvec_size(size_t degree, scabbard_shape shape)
{
    const size_t secret_words = degree / SCB_SECRETS_PER_WORD;
    const size_t result_words = shape.rows * (degree / SCB_COEFFICIENTS_PER_WORD);
    return (scb_job_size){(1 + shape.columns * (secret_words + result_words)) * SCB_WORD_BYTES,
                          result_words * SCB_WORD_BYTES};
}

void *scb_put_matvec(scb_program *program, scabbard_shape shape)
{
    const scb_service *service = program->service;
    const scb_job_size size = scb_matvec_size(service->ring.degree, shape);
    uint8_t *command = program->commands + program->size.commands;
    scb_store64(
        command,
        SCB_PUT(MATVEC_OPCODE, SCB_OPCODE_MATVEC) | SCB_PUT(MATVEC_ENGINE, service->engine) |
            SCB_PUT(MATVEC_RING, service->ring_code) | SCB_PUT(MATVEC_ROWS, shape.rows) |
            SCB_PUT(MATVEC_COLUMNS, shape.columns) | SCB_PUT(MATVEC_TRANSPOSED, shape.transposed));
    program->size.commands += size.commands;
    program->size.results += size.results;
    return command + SCB_WORD_BYTES;
}

static void put_transfer(scb_program *program, unsigned opcode, scb_place place, size_t len)
{
    put(program, SCB_PUT(TRANSFER_OPCODE, opcode) |
                     SCB_PUT(TRANSFER_ADDRESS, address(program, place)) |
                     SCB_PUT(TRANSFER_WORDS, words(len)));
}

void scb_put_load(scb_program *program, scb_place target, const uint8_t *bytes, size_t len)
{
    put_transfer(program, SCB_OPCODE_LOAD, target, len);
    uint8_t *operands = program->commands + program->size.commands;
    program->size.commands += len;
    if (len < SCB_COPY_STEP)
        memcpy(operands, bytes, len);
    else
        scb_cpu()->copy(operands, bytes, len);
}

void scb_put_store(scb_program *program, scb_place source, size_t len)
{
    put_transfer(program, SCB_OPCODE_STORE, source, len);
    program->size.results += len;
}

void scb_put_absorb(scb_program *program, unsigned hash, scb_place source, size_t len)
{
    put(program, SCB_PUT(ABSORB_OPCODE, SCB_OPCODE_ABSORB) |
                     SCB_PUT(ABSORB_SOURCE, address(program, source)) | SCB_PUT(ABSORB_BYTES, len) |
                     SCB_PUT(ABSORB_HASH, hash));
}

void scb_put_squeeze(scb_program *program, scb_place target, size_t len)
{
    put_transfer(program, SCB_OPCODE_SQUEEZE, target, len);
}

void scb_put_sample(scb_program *program, scb_place target, size_t count, unsigned eta)
{
    put(program, SCB_PUT(SAMPLE_OPCODE, SCB_OPCODE_SAMPLE) |
                     SCB_PUT(SAMPLE_TARGET, address(program, target)) |
                     SCB_PUT(SAMPLE_GROUPS, groups(count)) | SCB_PUT(SAMPLE_ETA, eta));
}

/* The fields that multiply and product share. */
static uint64_t operands(const scb_program *program, scb_place secret, scabbard_shape shape,
                         unsigned matrix_bits, bool stored_row)
{
    const scb_service *service = program->service;
    return SCB_PUT(MULTIPLY_ENGINE, service->engine) | SCB_PUT(MULTIPLY_RING, service->ring_code) |
           SCB_PUT(MULTIPLY_ROWS, shape.rows) | SCB_PUT(MULTIPLY_COLUMNS, shape.columns) |
           SCB_PUT(MULTIPLY_TRANSPOSED, shape.transposed) |
           SCB_PUT(MULTIPLY_STORED_ROW, (unsigned)stored_row) |
           SCB_PUT(MULTIPLY_MATRIX_WIDTH, matrix_bits) |
           SCB_PUT(MULTIPLY_SOURCE, address(program, secret));
}

void scb_put_multiply(scb_program *program, scb_place target, scb_place secret,
                      scabbard_shape shape, unsigned matrix_bits, bool stored_row)
{
    put(program, SCB_PUT(MULTIPLY_OPCODE, SCB_OPCODE_MULTIPLY) |
                     operands(program, secret, shape, matrix_bits, stored_row) |
                     SCB_PUT(MULTIPLY_TARGET, address(program, target)));
}

void scb_put_kept_product(scb_program *program, scb_place secret, scabbard_shape shape,
                          unsigned matrix_bits, unsigned row_bits)
{
    put(program, SCB_PUT(PRODUCT_OPCODE, SCB_OPCODE_PRODUCT) |
                     operands(program, secret, shape, matrix_bits, row_bits != 0) |
                     SCB_PUT(PRODUCT_ROW_WIDTH, row_bits));
}

void scb_put_kept_finish(scb_program *program, scb_packed target, scb_packed source, size_t count,
                         unsigned addend, unsigned down)
{
    put(program, SCB_PUT(FINISH_OPCODE, SCB_OPCODE_FINISH) | SCB_PUT(FINISH_GROUPS, groups(count)) |
                     SCB_PUT(FINISH_TARGET, address(program, target.at)) |
                     SCB_PUT(FINISH_TARGET_WIDTH, target.bits) |
                     SCB_PUT(FINISH_SOURCE, address(program, source.at)) |
                     SCB_PUT(FINISH_SOURCE_WIDTH, source.bits) | SCB_PUT(FINISH_ADDEND, addend) |
                     SCB_PUT(FINISH_SHIFT, down));
}

static uint64_t repack(const scb_program *program, scb_packed target, scb_packed source,
                       size_t count)
{
    return SCB_PUT(REPACK_OPCODE, SCB_OPCODE_REPACK) | SCB_PUT(REPACK_GROUPS, groups(count)) |
           SCB_PUT(REPACK_TARGET, address(program, target.at)) |
           SCB_PUT(REPACK_TARGET_WIDTH, target.bits) |
           SCB_PUT(REPACK_SOURCE, address(program, source.at)) |
           SCB_PUT(REPACK_SOURCE_WIDTH, source.bits);
}

void scb_put_repack(scb_program *program, scb_packed target, scb_packed source, size_t count,
                    unsigned up)
{
    put(program, repack(program, target, source, count) | SCB_PUT(REPACK_SHIFT, up));
}

void scb_put_repack_signed(scb_program *program, scb_packed target, scb_packed source, size_t count)
{
    put(program, repack(program, target, source, count) | SCB_PUT(REPACK_SIGN_EXTEND, 1));
}

void scb_put_round(scb_program *program, scb_packed target, scb_place source, size_t count,
                   unsigned addend, unsigned down)
{
    put(program, SCB_PUT(ROUND_OPCODE, SCB_OPCODE_ROUND) | SCB_PUT(ROUND_GROUPS, groups(count)) |
                     SCB_PUT(ROUND_TARGET, address(program, target.at)) |
                     SCB_PUT(ROUND_TARGET_WIDTH, target.bits) |
                     SCB_PUT(ROUND_SOURCE, address(program, source)) |
                     SCB_PUT(ROUND_ADDEND, addend) | SCB_PUT(ROUND_SHIFT, down));
}

void scb_put_combine(scb_program *program, unsigned opcode, scb_place target, scb_place source,
                     size_t len)
{
    put(program,
        SCB_PUT(COMBINE_OPCODE, opcode) | SCB_PUT(COMBINE_TARGET, address(program, target)) |
            SCB_PUT(COMBINE_SOURCE, address(program, source)) | SCB_PUT(COMBINE_WORDS, words(len)));
}
