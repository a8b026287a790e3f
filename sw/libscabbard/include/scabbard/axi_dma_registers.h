/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The AXI DMA's registers in direct register mode, from AMD's guide PG021. */
#ifndef SCABBARD_AXI_DMA_REGISTERS_H
#define SCABBARD_AXI_DMA_REGISTERS_H

/* Where each channel's registers start, in bytes. MM2S carries requests, and S2MM responses. */
#define SCB_DMA_MM2S 0x00
#define SCB_DMA_S2MM 0x30

/* A channel's registers. Writing the length starts a transfer. */
#define SCB_DMA_CONTROL 0x00
#define SCB_DMA_STATUS 0x04
#define SCB_DMA_ADDRESS 0x18
#define SCB_DMA_LENGTH 0x28

/* In the control register. Either channel's reset bit resets both, and the core. */
#define SCB_DMA_RUN 0x0001
#define SCB_DMA_RESET 0x0004

/* In the status register. Only a reset clears an error. */
#define SCB_DMA_HALTED 0x0001
#define SCB_DMA_IDLE 0x0002
#define SCB_DMA_SCATTER_GATHER 0x0008
#define SCB_DMA_INTERNAL_ERROR 0x0010
#define SCB_DMA_SLAVE_ERROR 0x0020
#define SCB_DMA_DECODE_ERROR 0x0040
#define SCB_DMA_ERRORS (SCB_DMA_INTERNAL_ERROR | SCB_DMA_SLAVE_ERROR | SCB_DMA_DECODE_ERROR)
#define SCB_DMA_STOPPED (SCB_DMA_HALTED | SCB_DMA_ERRORS)

/* Enables in the control register, and flags in the status register, which writing 1 clears. */
#define SCB_DMA_DONE_IRQ 0x1000
#define SCB_DMA_DELAY_IRQ 0x2000
#define SCB_DMA_ERROR_IRQ 0x4000

#endif
