#ifndef XIL_CACHE_H
#define XIL_CACHE_H

#include <stdint.h>

typedef intptr_t INTPTR;
typedef uint32_t u32;

void Xil_DCacheFlushRange(INTPTR address, u32 len);
void Xil_DCacheInvalidateRange(INTPTR address, u32 len);

#endif
