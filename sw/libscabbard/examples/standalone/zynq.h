/* The Scabbard core under Xilinx's standalone or FreeRTOS BSP. */
#ifndef ZYNQ_H
#define ZYNQ_H

#include <scabbard/transport.h>

/* The core behind the design's first AXI DMA. Close it before opening it again. */
scabbard_status zynq_open_accelerator(scabbard_accelerator **accelerator);

/* One line on the status that a call has just given. */
const char *zynq_explain(scabbard_status status);

#endif
