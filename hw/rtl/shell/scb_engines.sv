// Generated from spec/engines.py by `make generate`.
// The engines that this build has, side by side. An engine's unit is its code less one.
// An absent engine's unit may lead to another engine, so one unit runs at a time.
module scb_engines
  import scb_job_pkg::NumEngines;
  import scb_pkg::*;
#(
    parameter bit HasSable = 1'b1,
    parameter bit HasEspada = 1'b1,
    parameter bit HasFlorete = 1'b1,
    parameter bit HasWide = 1'b0,
    parameter int EspadaDsps = 4,
    parameter int EspadaMultipliers = 12,
    parameter bit FloreteToom3 = 1'b1,
    parameter int FloreteTaps = 5
) (
    // verilator lint_off UNUSEDSIGNAL
    input  logic                    clk_i,
    input  clear_t                  clear_i,
    input  logic   [NumEngines-1:0] start_i,
    input  shape_t                  shape_i,
    input  logic   [NumEngines-1:0] in_valid_i,
    output logic   [NumEngines-1:0] in_ready_o,
    input  word_t                   in_data_i,
    output logic   [NumEngines-1:0] out_valid_o,
    input  logic   [NumEngines-1:0] out_ready_i,
    output word_t  [NumEngines-1:0] out_data_o
    // verilator lint_on UNUSEDSIGNAL
);
  if (HasSable) begin : g_sable
    scb_sable_engine u_engine (
        .clk_i,
        .clear_i,
        .start_i    (start_i[0]),
        .shape_i,
        .in_valid_i (in_valid_i[0]),
        .in_ready_o (in_ready_o[0]),
        .in_data_i,
        .out_valid_o(out_valid_o[0]),
        .out_ready_i(out_ready_i[0]),
        .out_data_o (out_data_o[0])
    );
  end else if (HasWide) begin : g_sable_by_wide
    assign in_ready_o[0]  = in_ready_o[3];
    assign out_valid_o[0] = out_valid_o[3];
    assign out_data_o[0]  = out_data_o[3] & {4{16'h7FF}};
  end else begin : g_no_sable
    assign in_ready_o[0]  = 1'b0;
    assign out_valid_o[0] = 1'b0;
    assign out_data_o[0]  = '0;
  end

  if (HasEspada) begin : g_espada
    scb_espada_engine #(
        .DspsPerMultiplier(EspadaDsps),
        .Multipliers(EspadaMultipliers)
    ) u_engine (
        .clk_i,
        .clear_i,
        .start_i    (start_i[1]),
        .shape_i,
        .in_valid_i (in_valid_i[1]),
        .in_ready_o (in_ready_o[1]),
        .in_data_i,
        .out_valid_o(out_valid_o[1]),
        .out_ready_i(out_ready_i[1]),
        .out_data_o (out_data_o[1])
    );
  end else begin : g_no_espada
    assign in_ready_o[1]  = 1'b0;
    assign out_valid_o[1] = 1'b0;
    assign out_data_o[1]  = '0;
  end

  if (HasFlorete) begin : g_florete
    scb_florete_engine #(
        .Toom3(FloreteToom3),
        .Taps(FloreteTaps)
    ) u_engine (
        .clk_i,
        .clear_i,
        .start_i    (start_i[2]),
        .shape_i,
        .in_valid_i (in_valid_i[2]),
        .in_ready_o (in_ready_o[2]),
        .in_data_i,
        .out_valid_o(out_valid_o[2]),
        .out_ready_i(out_ready_i[2]),
        .out_data_o (out_data_o[2])
    );
  end else begin : g_no_florete
    assign in_ready_o[2]  = 1'b0;
    assign out_valid_o[2] = 1'b0;
    assign out_data_o[2]  = '0;
  end

  if (HasWide) begin : g_wide
    scb_wide_engine u_engine (
        .clk_i,
        .clear_i,
        .start_i    (start_i[3] || !HasSable && start_i[0]),
        .shape_i,
        .in_valid_i (in_valid_i[3] || !HasSable && in_valid_i[0]),
        .in_ready_o (in_ready_o[3]),
        .in_data_i,
        .out_valid_o(out_valid_o[3]),
        .out_ready_i(out_ready_i[3] || !HasSable && out_ready_i[0]),
        .out_data_o (out_data_o[3])
    );
  end else begin : g_no_wide
    assign in_ready_o[3]  = 1'b0;
    assign out_valid_o[3] = 1'b0;
    assign out_data_o[3]  = '0;
  end
endmodule
