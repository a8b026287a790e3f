#ifndef SCB_ARCH_INLINE_H
#define SCB_ARCH_INLINE_H

/* Callers pass constants that select code, so inlining is not left to the compiler's judgement. */
#ifdef __OPTIMIZE__
#define SCB_INLINE static inline __attribute__((always_inline))
#else
#define SCB_INLINE static inline
#endif
#define UNROLLED _Pragma("GCC unroll 32")

/* In the body of a loop that the compiler would make several times longer by vectorising it. */
#define SCB_KEEP_SCALAR() __asm__ volatile("")

#endif
