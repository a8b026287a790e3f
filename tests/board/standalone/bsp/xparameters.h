/* The virtual board, under the names that each generation of Xilinx's BSP gives. QEMU's timers tick
 * at 100 MHz, as those of a CPU at twice that would. */
#ifndef XPARAMETERS_H
#define XPARAMETERS_H

#ifdef SDT
#define XPAR_XAXIDMA_0_BASEADDR 0x40400000
#define XPAR_CPU_CORE_CLOCK_FREQ_HZ 200000000
#else
#define XPAR_AXIDMA_0_BASEADDR 0x40400000
#define XPAR_CPU_CORTEXA9_0_CPU_CLK_FREQ_HZ 200000000
#endif

#endif
