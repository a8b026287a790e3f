#include "secure.h"

#include "bytes.h"

#ifdef SCB_TRACK_SECRETS
#include <valgrind/memcheck.h>
#endif

void scabbard_wipe(void *memory, size_t len)
{
    if (!memory)
        return;
    memset(memory, 0, len);
    __asm__ volatile("" : : "r"(memory) : "memory");
}

scabbard_status scb_zero_on_error(scabbard_status status, void *output, size_t len)
{
    /* No buffer is longer than PTRDIFF_MAX: such a length is a negative number gone astray. */
    if (status != SCABBARD_OK && len <= PTRDIFF_MAX)
        scabbard_wipe(output, len);
    return status;
}

/* Hides a value's range from the compiler, which could otherwise turn a mask into a branch. */
static uint32_t opaque(uint32_t value)
{
    __asm__ volatile("" : "+r"(value));
    return value;
}

static uint32_t is_nonzero(uint32_t value)
{
    return opaque(value | (0U - opaque(value))) >> 31;
}

uint8_t scb_any_mask(uint32_t flags)
{
    return (uint8_t)(0U - opaque(is_nonzero(flags)));
}

uint8_t scb_differ_mask(const uint8_t *a, const uint8_t *b, size_t len)
{
    uint32_t difference = 0;
    for (size_t words = len / sizeof difference; words > 0; words--) {
        difference |= scb_load32(a) ^ scb_load32(b);
        a += sizeof difference;
        b += sizeof difference;
    }
    for (size_t i = 0; i < len % sizeof difference; i++)
        difference |= a[i] ^ b[i];
    return scb_any_mask(difference);
}

uint32_t scb_within_mask(uint32_t value, uint32_t low, uint32_t high)
{
    return opaque(opaque((value - low) | (high - value)) >> 31) - 1;
}

void scb_copy_if(uint8_t *to, const uint8_t *from, size_t len, uint8_t mask)
{
    const uint8_t hidden = (uint8_t)opaque(mask);
    for (size_t i = 0; i < len; i++)
        to[i] ^= hidden & (to[i] ^ from[i]);
}

bool scb_reveal_any(uint32_t flags)
{
    uint32_t any = is_nonzero(flags);
#ifdef SCB_TRACK_SECRETS
    VALGRIND_MAKE_MEM_DEFINED(&any, sizeof any);
#endif
    return any;
}
