/* Generated from spec/ by `make generate`. */
#ifndef SCB_ACCEL_SERVICES_H
#define SCB_ACCEL_SERVICES_H
/* clang-format off */

/* code, degree, kind */
#define SCB_FOR_EACH_RING_CODE(X) \
    X(SCB_RING_N64, 64, SCB_NEGACYCLIC) \
    X(SCB_RING_N256, 256, SCB_NEGACYCLIC) \
    X(SCB_RING_N768, 768, SCB_TRINOMIAL)

/* What identify says of the services of the default core. */
#define SCB_DEFAULT_SERVICE_WORDS { \
    0x10B040521, /* SABLE_N256 */ \
    0x70F0C0D12, /* ESPADA_N64 */ \
    0x50D040523, /* FLORETE_N256 */ \
    0x50C010233, /* FLORETE_N768 */ \
}

/* What describe says of those of a core with every engine. */
#define SCB_ALL_SERVICE_WORDS { \
    0x30F0C0D14, /* WIDE_N64 */ \
    0x50D040524, /* WIDE_N256 */ \
    0x20C010234, /* WIDE_N768 */ \
    0x10B040521, /* SABLE_N256 */ \
    0x70F0C0D12, /* ESPADA_N64 */ \
    0x50D040523, /* FLORETE_N256 */ \
    0x50C010233, /* FLORETE_N768 */ \
}

/* engine, ring, and the cycles for each command, row, column and entry */
#define SCB_FOR_EACH_PACE(X) \
    X(SCB_ENGINE_SABLE, SCB_RING_N256, 20, 128, 16, 128) \
    X(SCB_ENGINE_ESPADA, SCB_RING_N64, 500, 0, 4, 43) \
    X(SCB_ENGINE_FLORETE, SCB_RING_N256, 78, 0, 64, 897) \
    X(SCB_ENGINE_FLORETE, SCB_RING_N768, 386, 0, 320, 4485) \
    X(SCB_ENGINE_WIDE, SCB_RING_N64, 48, 0, 4, 16) \
    X(SCB_ENGINE_WIDE, SCB_RING_N256, 108, 0, 16, 64) \
    X(SCB_ENGINE_WIDE, SCB_RING_N768, 124, 0, 48, 576)

/* clang-format on */
#endif
