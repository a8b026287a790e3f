/* A set of one's own: a named set with some numbers changed, as in "espada,l=10,c=6". */
#ifndef SCB_KEM_OWN_SET_H
#define SCB_KEM_OWN_SET_H

#include "lwr/lwr.h"

#define SCB_OWN_NAME_BYTES 80

/* Its name has only the changes that make a difference, in a fixed order. */
typedef struct scb_own_set {
    scb_lwr lwr;
    char name[SCB_OWN_NAME_BYTES];
    char title[SCB_OWN_NAME_BYTES];
} scb_own_set;

typedef struct scb_parsed_scheme {
    const scb_scheme *scheme; /* the table's, or in `room`; NULL if there is none */
    const char *broken_rule;  /* NULL unless a known name has changes that are refused */
} scb_parsed_scheme;

scb_parsed_scheme scb_scheme_parse(scb_own_set *room, const char *text);

/* The same scheme, in `room` unless it is the table's. */
const scb_scheme *scb_scheme_keep(scb_own_set *room, const scb_scheme *scheme);

#endif
