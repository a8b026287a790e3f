/* Ordering between memory and a device's registers. */
#ifndef SCB_ARCH_BARRIER_H
#define SCB_ARCH_BARRIER_H

/* Every access before it ends before any after it begins. On ARM, C's fence orders them only among
 * the CPUs, which a DMA is not one of. */
static inline void scb_device_barrier(void)
{
#if defined(__ARM_ARCH) && __ARM_ARCH >= 7
    __asm__ volatile("dsb sy" : : : "memory");
#else
    __sync_synchronize(); /* ThreadSanitizer refuses atomic_thread_fence() */
#endif
}

#endif
