// Walks over the matrix in its order of arrival, and deals the entries to the multipliers in turn.
module scb_espada_cursor
  import scb_espada_pkg::*;
#(
    parameter int Multipliers = 12
) (
    input  logic                   clk_i,
    input  logic                   rewind_i,
    input  logic                   advance_i,
    // verilator lint_off UNUSEDSIGNAL
    input  scb_pkg::shape_t        shape_i,       // this engine has one ring
    // verilator lint_on UNUSEDSIGNAL
    output logic [3:0]             row_o,
    output logic [3:0]             column_o,
    output logic                   last_row_o,
    output logic                   last_column_o,
    output logic [Multipliers-1:0] multiplier_o   // one-hot
);
  assign last_row_o = row_o + 1'b1 == shape_i.rows;
  assign last_column_o = column_o + 1'b1 == shape_i.columns;

  always_ff @(posedge clk_i)
    if (rewind_i) begin
      {row_o, column_o} <= '0;
      multiplier_o <= 1;
    end else if (advance_i) begin
      if (shape_i.transposed || last_column_o) row_o <= last_row_o ? '0 : row_o + 1'b1;
      if (!shape_i.transposed || last_row_o) column_o <= last_column_o ? '0 : column_o + 1'b1;
      multiplier_o <= {multiplier_o[Multipliers-2:0], multiplier_o[Multipliers-1]};
    end
endmodule
