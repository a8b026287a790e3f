// The accelerator: requests in, responses out, as docs/job-format.md describes.
//
//   s_axis > request reader > operand feed > unit > sequencer > slice > m_axis
//                  +------ header and commands -------^
//
// The offload units load straight from the reader. To multiply, they are lent an engine and the
// operand feed, and take the place of both streams.
//
// Every output comes from registers. The reset is synchronous, and one cycle of it is enough.
module scb_core
  import scb_job_pkg::*;
  import scb_pkg::*;
  import scb_shell_pkg::*;
  import scb_offload_pkg::groups_t;
  import scb_offload_pkg::task_t;
#(
    // Generated from spec/engines.py: switches
    parameter bit HasSable = 1'b1,
    parameter bit HasEspada = 1'b1,
    parameter bit HasFlorete = 1'b1,
    parameter bit HasWide = 1'b0,
    // End of generated
    parameter bit HasOffload = 1'b1,
    // Generated from spec/engines.py: parameters
    parameter int EspadaDsps = 4,  // espada: DSPs in each multiplier
    parameter int EspadaMultipliers = 12,  // espada: 64x64 multipliers
    parameter bit FloreteToom3 = 1'b1,  // florete: the Toom-3 wrapper, for x^768 - x^384 + 1
    parameter int FloreteTaps = 5,  // florete: DSPs in each of seven units
    // End of generated
    parameter int ClockMhz = DesignMhz,  // what identify reports; it changes no logic
    parameter int WorkLimitBits = WorkLimitLog2
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        s_axis_tvalid,
    output logic        s_axis_tready,
    input  logic [63:0] s_axis_tdata,
    input  logic        s_axis_tlast,

    output logic        m_axis_tvalid,
    input  logic        m_axis_tready,
    output logic [63:0] m_axis_tdata,
    output logic [ 7:0] m_axis_tkeep,
    output logic        m_axis_tlast
);
  // Generated from spec/engines.py: services
  localparam service_set_t Built =
        service_set_t'(HasSable || !HasSable && HasWide) << SableN256Slot
      | service_set_t'(HasEspada) << EspadaN64Slot
      | service_set_t'(HasFlorete) << FloreteN256Slot
      | service_set_t'(HasFlorete && FloreteToom3) << FloreteN768Slot
      | service_set_t'(HasWide) << WideN64Slot
      | service_set_t'(HasWide) << WideN256Slot
      | service_set_t'(HasWide) << WideN768Slot;
  // End of generated

  // The stream registers clear a cycle ahead of the rest: the bus goes quiet as a reset begins, and
  // the engines see zero operands throughout their clear.
  clear_t clear;
  logic trailer_sent, clear_ports, clear_feed;
  assign trailer_sent = m_axis_tvalid && m_axis_tready && m_axis_tlast;
  assign clear_ports = clear.active || !rst_ni;
  assign clear_feed = clear_ports || m_axis_tvalid && m_axis_tlast;

  // verilator lint_off UNUSEDSIGNAL
  plan_t plan;  // the sequencer counts the results
  task_t offload_task;
  logic  offer;
  // verilator lint_on UNUSEDSIGNAL

  // The request

  logic word_valid, word_ready, sequencer_ready, feed_ready, load_ready, is_lending, ended;
  word_t   word;
  length_t words_left;
  status_t framing_status;

  assign word_ready = sequencer_ready || load_ready || feed_ready && !is_lending;

  scb_request_reader u_reader (
      .clk_i,
      .clear_i     (clear_ports),
      .s_axis_tvalid,
      .s_axis_tready,
      .s_axis_tdata,
      .s_axis_tlast,
      .valid_o     (word_valid),
      .ready_i     (word_ready),
      .word_o      (word),
      .words_left_o(words_left),
      .ended_o     (ended),
      .status_o    (framing_status)
  );

  // The units

  logic start, operand_valid, bad_secret, response_ready;
  logic offload_started, offload_busy, loading, inner_valid, product_ready;
  groups_t kept_groups;
  shape_t shape;
  word_t operand, inner_operand, result;
  unit_set_t running, lent, fed, operand_ready, result_valid;
  logic [NumEngines-1:0] emptied;
  word_t [NumUnits-1:0] results;

  assign fed = running | lent;
  assign emptied = (response_ready ? running[NumEngines-1:0] : '0)
      | (product_ready ? lent[NumEngines-1:0] : '0);

  scb_operand_feed u_feed (
      .clk_i,
      .clear_i        (clear_feed),
      .start_i        (start),
      .operand_words_i(plan.operand_words),
      .secret_words_i (plan.secret_words),
      .secret_bound_i (plan.secret_bound),
      .in_valid_i     (is_lending ? inner_valid : word_valid),
      .in_ready_o     (feed_ready),
      .in_data_i      (is_lending ? inner_operand : word),
      .out_valid_o    (operand_valid),
      .out_ready_i    (|(fed & operand_ready)),
      .out_data_o     (operand),
      .bad_secret_o   (bad_secret)
  );

  scb_engines #(
      // Generated from spec/engines.py: arguments
      .HasSable(HasSable),
      .HasEspada(HasEspada),
      .HasFlorete(HasFlorete),
      .HasWide(HasWide),
      .EspadaDsps(EspadaDsps),
      .EspadaMultipliers(EspadaMultipliers),
      .FloreteToom3(FloreteToom3),
      .FloreteTaps(FloreteTaps)
      // End of generated
  ) u_engines (
      .clk_i,
      .clear_i    (clear),
      .start_i    (start ? plan.unit[NumEngines-1:0] : '0),
      .shape_i    (shape),
      .in_valid_i (operand_valid ? fed[NumEngines-1:0] : '0),
      .in_ready_o (operand_ready[NumEngines-1:0]),
      .in_data_i  (operand),
      .out_valid_o(result_valid[NumEngines-1:0]),
      .out_ready_i(emptied),
      .out_data_o (results[NumEngines-1:0])
  );

  if (HasOffload) begin : g_offload
    word_t product;

    always_comb begin
      product = '0;
      for (int unit = 0; unit < NumEngines; unit++) if (lent[unit]) product |= results[unit];
    end

    scb_offload u_offload (
        .clk_i,
        .clear_i        (clear),
        .offer_i        (offer),
        .task_i         (offload_task),
        .started_o      (offload_started),
        .busy_o         (offload_busy),
        .kept_groups_o  (kept_groups),
        .loading_o      (loading),
        .in_valid_i     (word_valid),
        .in_ready_o     (load_ready),
        .in_data_i      (word),
        .out_valid_o    (result_valid[UnitOffload]),
        .out_ready_i    (response_ready),
        .out_data_o     (results[UnitOffload]),
        .operand_valid_o(inner_valid),
        .operand_ready_i(feed_ready),
        .operand_o      (inner_operand),
        .product_valid_i(|(lent & result_valid)),
        .product_ready_o(product_ready),
        .product_i      (product)
    );
  end else begin : g_no_offload
    assign offload_started           = 1'b0;
    assign offload_busy              = 1'b0;
    assign kept_groups               = '0;
    assign loading                   = 1'b0;
    assign load_ready                = 1'b0;
    assign result_valid[UnitOffload] = 1'b0;
    assign results[UnitOffload]      = '0;
    assign inner_valid               = 1'b0;
    assign inner_operand             = '0;
    assign product_ready             = 1'b0;
  end
  assign operand_ready[UnitOffload] = 1'b0;

  scb_identify #(
      .Built        (Built),
      .HasOffload   (HasOffload),
      .ClockMhz     (ClockMhz),
      .WorkLimitBits(WorkLimitBits)
  ) u_identify (
      .clk_i,
      .rst_ni,
      .rewind_i(!running[UnitIdentify]),
      .next_i  (response_ready),
      .word_o  (results[UnitIdentify])
  );
  assign operand_ready[UnitIdentify] = 1'b0;
  assign result_valid[UnitIdentify]  = 1'b1;

  scb_describe #(
      .Built     (Built),
      .HasOffload(HasOffload)
  ) u_describe (
      .clk_i,
      .rewind_i(!running[UnitDescribe]),
      .next_i  (response_ready),
      .word_o  (results[UnitDescribe])
  );
  assign operand_ready[UnitDescribe] = 1'b0;
  assign result_valid[UnitDescribe]  = 1'b1;

  assign operand_ready[UnitEcho] = response_ready;
  assign result_valid[UnitEcho] = operand_valid;
  assign results[UnitEcho] = operand;

  // Zero while no unit runs, which is the padding.
  always_comb begin
    result = '0;
    for (int unit = 0; unit < NumUnits; unit++) if (running[unit]) result |= results[unit];
  end

  // The job and its response

  logic [27:0] cycles;
  logic overworked, response_valid, response_last;
  word_t response;

  scb_job_timer #(
      .WorkLimitBits(WorkLimitBits)
  ) u_timer (
      .clk_i,
      .clear_i       (clear.active),
      .request_beat_i(s_axis_tvalid && s_axis_tready),
      .waiting_i     (s_axis_tready && !s_axis_tvalid || m_axis_tvalid && !m_axis_tready),
      .cycles_o      (cycles),
      .overworked_o  (overworked)
  );

  scb_checksum u_checksum (
      .clk_i,
      .clear_i    (clear.active),
      .read_i     (word_valid && word_ready),
      .read_word_i(word),
      .sent_i     (response_valid && response_ready),
      .sent_word_i(result),
      .running_i  (running[UnitChecksum]),
      .word_o     (results[UnitChecksum])
  );
  assign operand_ready[UnitChecksum] = 1'b0;
  assign result_valid[UnitChecksum]  = 1'b1;

  scb_sequencer #(
      .Built     (Built),
      .HasOffload(HasOffload)
  ) u_sequencer (
      .clk_i,
      .rst_ni,
      .clear_o         (clear),
      .word_valid_i    (word_valid),
      .word_ready_o    (sequencer_ready),
      .word_i          (word),
      .words_left_i    (words_left),
      .ended_i         (ended),
      .framing_status_i(framing_status),
      .start_o         (start),
      .plan_o          (plan),
      .shape_o         (shape),
      .running_o       (running),
      .lent_o          (lent),
      .is_lending_o    (is_lending),
      .offer_o         (offer),
      .task_o          (offload_task),
      .started_i       (offload_started),
      .loading_i       (loading),
      .offload_busy_i  (offload_busy),
      .kept_groups_i   (kept_groups),
      .result_valid_i  (|(running & result_valid)),
      .result_i        (result),
      .bad_secret_i    (bad_secret),
      .cycles_i        (cycles),
      .overworked_i    (overworked),
      .response_valid_o(response_valid),
      .response_ready_i(response_ready),
      .response_o      (response),
      .response_last_o (response_last),
      .response_sent_i (trailer_sent)
  );

  scb_slice #(
      .Width($bits(word_t) + 1)
  ) u_response (
      .clk_i,
      .clear_i    (clear_ports),
      .in_valid_i (response_valid),
      .in_ready_o (response_ready),
      .in_data_i  ({response_last, response}),
      .out_valid_o(m_axis_tvalid),
      .out_ready_i(m_axis_tready),
      .out_data_o ({m_axis_tlast, m_axis_tdata})
  );
  assign m_axis_tkeep = '1;
endmodule
