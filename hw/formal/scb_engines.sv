// Generated from spec/engines.py by `make generate`.
// Stands in for the shell's scb_engines. core.sby makes its outputs free inputs.
(* blackbox *)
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
endmodule
