// AMD's AXI DMA 7.1 (guide PG021) in direct register mode, with 64-bit streams and no realignment,
// wired to one core. docs/virtual-board.md says what is modelled and what is assumed.
#pragma once

#include "stream_core.h"

#include <scabbard/axi_dma_registers.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

namespace scabbard {

// What the DMA reaches through its HP port. An access gives false where there is no memory.
class Memory {
public:
    virtual ~Memory() = default;
    virtual bool read(uint32_t address, void *data, size_t size) = 0;
    virtual bool write(uint32_t address, const void *data, size_t size) = 0;
};

class AxiDma {
public:
    enum Channel : uint8_t { MM2S, S2MM };

    struct Design {
        unsigned length_bits = 23; // of the length registers, 8 to 26
        // 32 is the fault of a boot loader that set the HP port narrower than the bitstream:
        // reads repeat the low half of a beat, and writes lose the high half.
        unsigned port_bits = 64;
    };

    enum class Fault : uint8_t { InternalError, SlaveError, DecodeError, Stall, LostInterrupt };

    // Both arguments must outlive the DMA. It starts by resetting the core, as at power-up.
    AxiDma(StreamCore &core, Memory &memory);
    // Throws std::invalid_argument for a design that cannot be built.
    AxiDma(StreamCore &core, Memory &memory, Design design);

    // The AXI4-Lite port. No time passes in an access.
    uint32_t read(uint32_t offset) const;
    void write(uint32_t offset, uint32_t value);
    bool interrupt(Channel channel) const;
    // Reading there now would ask for the status of a transfer that is still under way.
    bool is_poll(uint32_t offset) const;

    // Clocks the DMA and the core until they are quiet, at most max_cycles times. Gives the count.
    uint64_t run(uint64_t max_cycles);
    // Nothing but a register write can move another beat, so the clock may as well stop.
    bool quiet() const;

    // Strikes the channel's next transfer, once it has moved `beats` beats or else before its last
    // beat. A stall lasts until a reset. A lost interrupt completes without raising the line.
    void inject(Channel channel, Fault fault, uint32_t beats = 0);

    // The channel's latest transfer, as the registers held it.
    struct Transfer {
        uint32_t address = 0;
        uint32_t length = 0;
    };
    Transfer latest(Channel channel) const { return channels_[channel].latest; }
    uint64_t transfers(Channel channel) const { return channels_[channel].transfers; }
    uint64_t resets() const { return resets_; }
    bool busy(Channel channel) const { return channels_[channel].state.active; }

private:
    struct Injection {
        Fault fault;
        uint32_t beats;
    };

    // All that a reset clears.
    struct State {
        uint32_t control = 0;
        uint32_t status = SCB_DMA_HALTED;
        uint32_t address = 0;
        uint32_t length = 0;
        bool active = false;
        bool stalled = false;
        bool muted = false;
        uint32_t bytes = 0;
        uint32_t beats = 0;
        std::optional<Injection> injection;
    };

    struct Engine {
        State state;
        std::optional<Injection> next_injection;
        Transfer latest;
        uint64_t transfers = 0;
    };

    void write_control(Channel channel, uint32_t value);
    void start(Channel channel, uint32_t length);
    void reset();

    void clock();
    void fetch();
    void store();
    void watch(const CoreInputs &inputs, const CoreOutputs &outputs);
    static bool may_move(State &channel, bool last_beat);
    static void complete(State &channel);
    static void fail(State &channel, uint32_t error);

    StreamCore &core_;
    Memory &memory_;
    Design design_;
    std::array<Engine, 2> channels_;
    Beat request_;              // offered to the core
    std::deque<Beat> received_; // taken from the core, and not yet stored
    unsigned reset_cycles_left_ = 0;
    uint64_t resets_ = 0;

    bool job_open_ = false;     // a request has begun, and its response has not ended
    bool request_sent_ = false; // and that request has ended
    bool core_owes_ = false;    // the next move is the core's
    uint64_t silent_cycles_ = 0;
};

} // namespace scabbard
