#include "axi_dma.h"

#include <algorithm>
#include <stdexcept>

namespace scabbard {
namespace {

constexpr uint32_t BEAT_BYTES = 8;
constexpr unsigned RESET_CYCLES = 8;
constexpr size_t UNARMED_BEATS = 4; // what S2MM takes from the stream with nowhere to put it

constexpr uint32_t IRQ_BITS = SCB_DMA_DONE_IRQ | SCB_DMA_DELAY_IRQ | SCB_DMA_ERROR_IRQ;
// Reserved bit 1 reads as one, and so does the threshold, which only scatter-gather uses.
constexpr uint32_t CONTROL_FIXED = 1U << 1 | 1U << 16;

// How many cycles without a beat count as quiet: between jobs; in a job that waits for the DMA;
// and in one that waits for the core, which gives up by itself after 2^24.
constexpr uint64_t PATIENCE_IDLE = 16, PATIENCE_BLOCKED = 4096, PATIENCE_WORKING = 1U << 25;

AxiDma::Channel channel_at(uint32_t offset)
{
    return offset < SCB_DMA_S2MM ? AxiDma::MM2S : AxiDma::S2MM;
}

uint32_t register_at(uint32_t offset)
{
    return offset < SCB_DMA_S2MM ? offset : offset - SCB_DMA_S2MM;
}

// Without the realignment engine, the low bits of an address have no effect.
uint32_t aligned(uint32_t address)
{
    return address & ~(BEAT_BYTES - 1);
}

} // namespace

AxiDma::AxiDma(StreamCore &core, Memory &memory) : AxiDma(core, memory, Design{}) {}

AxiDma::AxiDma(StreamCore &core, Memory &memory, Design design)
    : core_(core), memory_(memory), design_(design)
{
    if (design.length_bits < 8 || design.length_bits > 26)
        throw std::invalid_argument("the length registers have 8 to 26 bits");
    if (design.port_bits != 32 && design.port_bits != 64)
        throw std::invalid_argument("the HP port has 32 or 64 bits");
    reset_cycles_left_ = RESET_CYCLES;
    while (reset_cycles_left_)
        clock();
}

uint32_t AxiDma::read(uint32_t offset) const
{
    const State &channel = channels_[channel_at(offset)].state;
    switch (register_at(offset)) {
    case SCB_DMA_CONTROL:
        return channel.control | CONTROL_FIXED | (reset_cycles_left_ ? uint32_t{SCB_DMA_RESET} : 0);
    case SCB_DMA_STATUS:
        return channel.status;
    case SCB_DMA_ADDRESS:
        return channel.address;
    case SCB_DMA_LENGTH:
        return channel.length;
    default:
        return 0;
    }
}

void AxiDma::write(uint32_t offset, uint32_t value)
{
    if (reset_cycles_left_)
        return;
    const Channel channel = channel_at(offset);
    State &state = channels_[channel].state;
    switch (register_at(offset)) {
    case SCB_DMA_CONTROL:
        write_control(channel, value);
        break;
    case SCB_DMA_STATUS:
        state.status &= ~(value & IRQ_BITS);
        break;
    case SCB_DMA_ADDRESS:
        state.address = value;
        break;
    case SCB_DMA_LENGTH:
        start(channel, value & ((1U << design_.length_bits) - 1));
        break;
    default:
        break;
    }
}

bool AxiDma::interrupt(Channel channel) const
{
    const State &state = channels_[channel].state;
    return !state.muted && (state.status & state.control & IRQ_BITS) != 0;
}

bool AxiDma::is_poll(uint32_t offset) const
{
    return register_at(offset) == SCB_DMA_STATUS && busy(channel_at(offset));
}

void AxiDma::inject(Channel channel, Fault fault, uint32_t beats)
{
    channels_[channel].next_injection = Injection{fault, beats};
}

void AxiDma::write_control(Channel channel, uint32_t value)
{
    State &state = channels_[channel].state;
    if (value & SCB_DMA_RESET)
        return reset();
    if (state.status & SCB_DMA_ERRORS) // only a reset clears an error
        value &= ~uint32_t{SCB_DMA_RUN};
    state.control = value & (SCB_DMA_RUN | IRQ_BITS);

    if (value & SCB_DMA_RUN) {
        state.status &= ~uint32_t{SCB_DMA_HALTED};
    } else if (channel == MM2S || !state.active) { // S2MM halts only after its packet ends
        state.active = false;
        state.status = (state.status | SCB_DMA_HALTED) & ~uint32_t{SCB_DMA_IDLE};
    }
}

void AxiDma::start(Channel channel, uint32_t length)
{
    Engine &engine = channels_[channel];
    State &state = engine.state;
    if (state.active)
        return;
    state.length = length;
    if (!(state.control & SCB_DMA_RUN) || length == 0)
        return;

    state.active = true;
    state.muted = false;
    state.bytes = state.beats = 0;
    state.status &= ~uint32_t{SCB_DMA_IDLE};
    state.injection = engine.next_injection;
    engine.next_injection.reset();
    engine.latest = {state.address, length};
    engine.transfers++;
    silent_cycles_ = 0;
}

// Either channel's reset bit resets both, and both reset outputs.
void AxiDma::reset()
{
    for (Engine &engine : channels_)
        engine.state = {};
    request_ = {};
    received_.clear();
    job_open_ = request_sent_ = false;
    silent_cycles_ = 0;
    reset_cycles_left_ = RESET_CYCLES;
    resets_++;
}

uint64_t AxiDma::run(uint64_t max_cycles)
{
    uint64_t cycles = 0;
    for (; cycles < max_cycles && !quiet(); cycles++)
        clock();
    return cycles;
}

bool AxiDma::quiet() const
{
    if (core_owes_)
        return silent_cycles_ >= PATIENCE_WORKING;
    return silent_cycles_ >= (job_open_ ? PATIENCE_BLOCKED : PATIENCE_IDLE);
}

void AxiDma::clock()
{
    CoreInputs inputs;
    if (reset_cycles_left_) {
        reset_cycles_left_--;
        inputs.reset = true;
        return core_.clock(inputs);
    }

    store();
    fetch();
    const CoreOutputs outputs = core_.outputs();
    inputs.request = request_;
    inputs.response_ready = received_.size() < UNARMED_BEATS;
    core_.clock(inputs);
    watch(inputs, outputs);

    if (inputs.response_ready && outputs.response.valid)
        received_.push_back(outputs.response);
    if (request_.valid && outputs.request_ready) {
        State &mm2s = channels_[MM2S].state;
        if (request_.last && mm2s.active && mm2s.bytes == mm2s.length)
            complete(mm2s);
        request_ = {};
    }
}

// Reads the next beat of the request from memory.
void AxiDma::fetch()
{
    State &mm2s = channels_[MM2S].state;
    const uint32_t left = mm2s.length - mm2s.bytes;
    if (request_.valid || !may_move(mm2s, left <= BEAT_BYTES))
        return;

    const uint32_t size = std::min(left, BEAT_BYTES);
    std::array<uint8_t, BEAT_BYTES> bytes{};
    if (!memory_.read(aligned(channels_[MM2S].latest.address) + mm2s.bytes, bytes.data(), size))
        return fail(mm2s, SCB_DMA_DECODE_ERROR);
    request_ = {true, size == left, static_cast<uint8_t>((1U << size) - 1), 0};
    for (unsigned i = 0; i < BEAT_BYTES; i++)
        request_.data |= uint64_t{bytes[i % (design_.port_bits / 8)]} << 8 * i;
    mm2s.bytes += size;
    mm2s.beats++;
}

// Writes the kept bytes of the oldest received beat to memory.
void AxiDma::store()
{
    State &s2mm = channels_[S2MM].state;
    if (received_.empty() || !may_move(s2mm, received_.front().last))
        return;
    const Beat beat = received_.front();
    received_.pop_front();

    std::array<uint8_t, BEAT_BYTES> bytes{};
    uint32_t kept = 0;
    for (unsigned i = 0; i < BEAT_BYTES; i++)
        if (beat.keep >> i & 1)
            bytes[kept++] = static_cast<uint8_t>(beat.data >> 8 * i);

    const uint32_t fits = std::min(kept, s2mm.length - s2mm.bytes);
    const uint32_t landing = std::min(fits, design_.port_bits / 8);
    const uint32_t address = aligned(channels_[S2MM].latest.address) + s2mm.bytes;
    if (landing && !memory_.write(address, bytes.data(), landing))
        return fail(s2mm, SCB_DMA_DECODE_ERROR);
    s2mm.bytes += fits;
    s2mm.beats++;

    if (fits < kept || (!beat.last && s2mm.bytes == s2mm.length)) {
        fail(s2mm, SCB_DMA_INTERNAL_ERROR); // the packet is longer than the buffer
    } else if (beat.last) {
        s2mm.length = s2mm.bytes;
        complete(s2mm);
    }
}

// Follows the job from the pins alone, for quiet().
void AxiDma::watch(const CoreInputs &inputs, const CoreOutputs &outputs)
{
    const bool sent = inputs.request.valid && outputs.request_ready;
    const bool received = outputs.response.valid && inputs.response_ready;
    if (sent) {
        job_open_ = true;
        request_sent_ = inputs.request.last;
    }
    if (received && outputs.response.last)
        job_open_ = request_sent_ = false;

    const bool owed = core_owes_;
    core_owes_ = !outputs.response.valid && (request_sent_ || !outputs.request_ready);
    silent_cycles_ = sent || received || owed != core_owes_ ? 0 : silent_cycles_ + 1;
}

// Applies an injected fault that has fallen due.
bool AxiDma::may_move(State &channel, bool last_beat)
{
    if (channel.active && channel.injection &&
        (last_beat || channel.beats >= channel.injection->beats)) {
        const Fault fault = channel.injection->fault;
        channel.injection.reset();
        switch (fault) {
        case Fault::InternalError:
            fail(channel, SCB_DMA_INTERNAL_ERROR);
            break;
        case Fault::SlaveError:
            fail(channel, SCB_DMA_SLAVE_ERROR);
            break;
        case Fault::DecodeError:
            fail(channel, SCB_DMA_DECODE_ERROR);
            break;
        case Fault::Stall:
            channel.stalled = true;
            break;
        case Fault::LostInterrupt:
            channel.muted = true;
            break;
        }
    }
    return channel.active && !channel.stalled;
}

void AxiDma::complete(State &channel)
{
    channel.active = false;
    channel.status |=
        SCB_DMA_DONE_IRQ | (channel.control & SCB_DMA_RUN ? SCB_DMA_IDLE : SCB_DMA_HALTED);
}

void AxiDma::fail(State &channel, uint32_t error)
{
    channel.active = false;
    channel.control &= ~uint32_t{SCB_DMA_RUN};
    channel.status |= error | SCB_DMA_ERROR_IRQ | SCB_DMA_HALTED;
}

} // namespace scabbard
