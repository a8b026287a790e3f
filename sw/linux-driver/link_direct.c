// SPDX-License-Identifier: GPL-2.0
/*
 * The link that owns the AXI DMA's registers, in the direct register mode of
 * AMD's guide PG021. Between transfers both channels run, with their interrupts
 * masked. A transfer polls for a while, and only then unmasks one and sleeps.
 */
#include <linux/clk.h>
#include <linux/completion.h>
#include <linux/dma-mapping.h>
#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/iopoll.h>
#include <linux/ktime.h>

#include "axi_dma_registers.h"
#include "link.h"

#define SCB_DMA_ENDED		(SCB_DMA_DONE_IRQ | SCB_DMA_STOPPED)

/* A reset waits for the bursts that are under way, which take microseconds. */
#define SCB_DMA_RESET_US	10000
#define SCB_DMA_RESET_POLL_US	10

/**
 * struct scb_direct - a direct link
 * @link:	what its users see
 * @tx:		the registers of the channel that carries requests
 * @rx:		and of the one that carries responses
 * @wake:	completes at each interrupt
 * @broken:	the latest reset failed
 */
struct scb_direct {
	struct scb_link link;
	void __iomem *tx;
	void __iomem *rx;
	struct completion wake;
	bool broken;
};

static const struct {
	u32 bit;
	int err;
	const char *cause;
} scb_dma_errors[] = {
	{ SCB_DMA_DECODE_ERROR, -ENXIO, "decode error: the buffer is outside its address map" },
	{ SCB_DMA_SLAVE_ERROR, -EREMOTEIO, "slave error: the memory port refused an access" },
	{ SCB_DMA_INTERNAL_ERROR, -EBADMSG, "internal error: a packet does not fit its length" },
};

static struct scb_direct *to_direct(struct scb_link *link)
{
	return container_of(link, struct scb_direct, link);
}

/* Waits until a bit of one of a channel's registers is clear. */
static int scb_direct_settle(void __iomem *reg, u32 bit)
{
	u32 value;

	return readl_poll_timeout(reg, value, !(value & bit),
				  SCB_DMA_RESET_POLL_US, SCB_DMA_RESET_US);
}

/* Either channel's reset bit resets both, and the core. */
static int scb_direct_stop(struct scb_direct *direct)
{
	writel(SCB_DMA_RESET, direct->tx + SCB_DMA_CONTROL);
	return scb_direct_settle(direct->tx + SCB_DMA_CONTROL, SCB_DMA_RESET);
}

static int scb_direct_run(void __iomem *channel)
{
	writel(SCB_DMA_RUN, channel + SCB_DMA_CONTROL);
	return scb_direct_settle(channel + SCB_DMA_STATUS, SCB_DMA_HALTED);
}

static int scb_direct_reset(struct scb_link *link)
{
	struct scb_direct *direct = to_direct(link);

	direct->broken = scb_direct_stop(direct) || scb_direct_run(direct->rx) ||
			 scb_direct_run(direct->tx);
	if (!direct->broken)
		return 0;

	dev_err_ratelimited(link->dev, "the DMA does not come out of reset: check the bitstream and its clock\n");
	return -EIO;
}

/* Serves both lines. The sleeper reads the status and clears the flags. */
static irqreturn_t scb_direct_interrupt(int irq, void *data)
{
	struct scb_direct *direct = data;
	bool ours = readl(direct->rx + SCB_DMA_CONTROL) & SCB_DMA_ERROR_IRQ;

	writel_relaxed(SCB_DMA_RUN, direct->tx + SCB_DMA_CONTROL);
	writel_relaxed(SCB_DMA_RUN, direct->rx + SCB_DMA_CONTROL);
	readl(direct->rx + SCB_DMA_CONTROL); /* the line has fallen before we return */
	complete(&direct->wake);

	return IRQ_RETVAL(ours);
}

/* Gives the channel's status, as soon as that says that its transfer has ended. */
static u32 scb_direct_spin(void __iomem *channel, unsigned int spin_us)
{
	u32 status = readl(channel + SCB_DMA_STATUS);
	ktime_t give_up;

	if (status & SCB_DMA_ENDED)
		return status;

	give_up = ktime_add_us(ktime_get(), spin_us);
	do {
		cpu_relax();
		status = readl(channel + SCB_DMA_STATUS);
	} while (!(status & SCB_DMA_ENDED) && ktime_before(ktime_get(), give_up));

	return status;
}

/*
 * Sleeps until @channel is done or either has an error, and gives the jiffies
 * that are left. A flag that is already set raises its line when it is enabled.
 */
static unsigned long scb_direct_sleep(struct scb_direct *direct, void __iomem *channel,
				      void __iomem *other, unsigned long left)
{
	const u32 on_error = SCB_DMA_RUN | SCB_DMA_ERROR_IRQ;

	reinit_completion(&direct->wake);
	writel(on_error, other + SCB_DMA_CONTROL);
	writel_relaxed(on_error | SCB_DMA_DONE_IRQ, channel + SCB_DMA_CONTROL);

	return wait_for_completion_timeout(&direct->wake, left);
}

/* Logs the channel's error, if it has one, and gives its errno. */
static int scb_direct_error(struct scb_direct *direct, void __iomem *channel)
{
	u32 status = readl(channel + SCB_DMA_STATUS);
	size_t i;

	for (i = 0; i < ARRAY_SIZE(scb_dma_errors); i++) {
		if (!(status & scb_dma_errors[i].bit))
			continue;
		dev_err_ratelimited(direct->link.dev, "%s DMA %s\n",
				    channel == direct->tx ? "tx" : "rx",
				    scb_dma_errors[i].cause);
		return scb_dma_errors[i].err;
	}
	return 0;
}

/* Gives -ESTALE if a channel has halted without an error. */
static int scb_direct_await(struct scb_direct *direct, void __iomem *channel,
			    unsigned int spin_us, unsigned long *left)
{
	void __iomem *other = channel == direct->tx ? direct->rx : direct->tx;
	u32 status = spin_us ? scb_direct_spin(channel, spin_us) : 0;

	while (!(status & SCB_DMA_ENDED)) {
		*left = scb_direct_sleep(direct, channel, other, *left);
		if (!*left)
			break;
		status = readl(channel + SCB_DMA_STATUS);
		status |= readl(other + SCB_DMA_STATUS) & SCB_DMA_STOPPED;
	}

	if ((status & SCB_DMA_ENDED) == SCB_DMA_DONE_IRQ) {
		writel_relaxed(SCB_DMA_DONE_IRQ, channel + SCB_DMA_STATUS);
		return 0;
	}
	return scb_direct_error(direct, direct->tx) ?:
	       scb_direct_error(direct, direct->rx) ?:
	       *left ? -ESTALE : -ETIMEDOUT;
}

static int scb_direct_attempt(struct scb_direct *direct, struct scb_packet *tx,
			      struct scb_packet *rx, unsigned int spin_us,
			      unsigned long *left)
{
	int err;

	/*
	 * A length starts its channel. Receive goes first, since the core answers
	 * while it is still reading. The last write waits for the request's stores.
	 */
	writel_relaxed(lower_32_bits(rx->addr), direct->rx + SCB_DMA_ADDRESS);
	writel_relaxed(rx->len, direct->rx + SCB_DMA_LENGTH);
	writel_relaxed(lower_32_bits(tx->addr), direct->tx + SCB_DMA_ADDRESS);
	writel(tx->len, direct->tx + SCB_DMA_LENGTH);

	err = scb_direct_await(direct, direct->rx, spin_us, left);
	rx->finished = !err;
	if (err) {
		tx->finished = readl(direct->tx + SCB_DMA_STATUS) & SCB_DMA_DONE_IRQ;
		return err;
	}

	/* The trailer follows the request's last word, so this is seldom a wait. */
	err = scb_direct_await(direct, direct->tx, spin_us, left);
	tx->finished = !err;
	return err;
}

static int scb_direct_transfer(struct scb_link *link, struct scb_packet *tx,
			       struct scb_packet *rx, unsigned int spin_us)
{
	unsigned long left = msecs_to_jiffies(SCB_TIMEOUT_MS);
	struct scb_direct *direct = to_direct(link);
	int err = -ESTALE;

	if (!direct->broken)
		err = scb_direct_attempt(direct, tx, rx, spin_us, &left);

	/* Loading a bitstream leaves the DMA halted. That is not this job's fault. */
	if (err == -ESTALE)
		err = scb_direct_reset(link) ?:
		      scb_direct_attempt(direct, tx, rx, spin_us, &left);

	return err == -ESTALE ? -EIO : err;
}

static void scb_direct_clock_off(void *clk)
{
	clk_disable_unprepare(clk);
}

/* devm_clk_get_enabled() came with 6.0. */
static int scb_direct_clock_on(struct device *dev)
{
	struct clk *clk = devm_clk_get(dev, NULL);

	if (IS_ERR(clk)) {
		if (PTR_ERR(clk) != -EPROBE_DEFER)
			dev_err(dev, "cannot get the fabric's clock (%ld): check clocks\n",
				PTR_ERR(clk));
		return PTR_ERR(clk);
	}
	return clk_prepare_enable(clk) ?:
	       devm_add_action_or_reset(dev, scb_direct_clock_off, clk);
}

static int scb_direct_request_irq(struct scb_direct *direct,
				  struct platform_device *pdev, const char *name)
{
	int irq = platform_get_irq_byname(pdev, name);

	if (irq < 0)
		return irq;

	return devm_request_irq(&pdev->dev, irq, scb_direct_interrupt, 0,
				KBUILD_MODNAME, direct);
}

static void scb_direct_close(void *direct)
{
	scb_direct_stop(direct);
}

static struct scb_link *scb_direct_open(struct platform_device *pdev)
{
	struct device *dev = &pdev->dev;
	struct scb_direct *direct;
	void __iomem *registers;
	int err;

	direct = devm_kzalloc(dev, sizeof(*direct), GFP_KERNEL);
	if (!direct)
		return ERR_PTR(-ENOMEM);
	registers = devm_platform_ioremap_resource(pdev, 0);
	if (IS_ERR(registers))
		return ERR_CAST(registers);

	direct->link = (struct scb_link){ .ops = &scb_direct_ops, .dev = dev, .dma_dev = dev };
	direct->tx = registers + SCB_DMA_MM2S;
	direct->rx = registers + SCB_DMA_S2MM;
	init_completion(&direct->wake);

	/* Without its clock, the DMA would hang the bus at the first access. */
	err = dma_set_mask_and_coherent(dev, DMA_BIT_MASK(32)) ?: scb_direct_clock_on(dev);
	if (err)
		return ERR_PTR(err);

	if (readl(direct->tx + SCB_DMA_STATUS) & SCB_DMA_SCATTER_GATHER) {
		dev_err(dev, "the DMA was built with scatter-gather, which this link cannot drive\n");
		return ERR_PTR(-ENODEV);
	}

	/* The reset masks whatever interrupts the last user left enabled. */
	err = devm_add_action_or_reset(dev, scb_direct_close, direct) ?:
	      scb_direct_reset(&direct->link) ?:
	      scb_direct_request_irq(direct, pdev, "tx") ?:
	      scb_direct_request_irq(direct, pdev, "rx");

	return err ? ERR_PTR(err) : &direct->link;
}

const struct scb_link_ops scb_direct_ops = {
	.open = scb_direct_open,
	.transfer = scb_direct_transfer,
	.reset = scb_direct_reset,
};
