#ifndef XIL_PRINTF_H
#define XIL_PRINTF_H

__attribute__((format(printf, 1, 2))) void xil_printf(const char *format, ...);

#endif
