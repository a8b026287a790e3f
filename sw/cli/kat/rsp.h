/* Reading NIST .rsp files. Failures are complained of, with the file's name and line. */
#ifndef CLI_RSP_H
#define CLI_RSP_H

#include "common/buffer.h"
#include "kat/case.h"

struct rsp_case {
    unsigned long count;
    uint8_t seed[KAT_SEED_BYTES];
    struct exchange exchange;
};

struct rsp {
    const char *path;
    const scabbard_scheme *scheme;
    scabbard_kem_storage own_set; /* if the header names one */
    struct buffer file;
    const char *text; /* ASCII, with the comments blanked out */
    const char *at;   /* the next field, or the end */
    struct rsp_case current;
};

/* Loads the file and checks the form of every case. With NULL for `scheme`, the header must name
 * one. Close it either way. */
bool rsp_open(struct rsp *rsp, const char *path, const scabbard_scheme *scheme);
/* Sets `current`. False at the end. */
bool rsp_next(struct rsp *rsp);
void rsp_close(struct rsp *rsp);

#endif
