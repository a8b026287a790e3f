// Takes the quads of the matrix that the next pass needs, and evaluates them for the units.
//
// full_o rises when Taps quads have been taken, and falls after swap_i. They reach the units
// EvaluateCycles + 1 later. The last pass of a product is filled up with zeros.
module scb_florete_taps
  import scb_florete_pkg::*;
#(
    parameter int Taps = 5
) (
    input  logic            clk_i,
    input  logic            clear_i,
    input  logic            awake_i,
    input  logic            valid_i,
    output logic            ready_o,
    input  quad_t           quad_i,
    output logic            full_o,
    input  logic            swap_i,
    output logic [Taps-1:0] load_o,
    output values_t         taps_o
);
  logic [Taps:0] next_q;  // one-hot: the tap to fill, or none
  index_t index_q;
  logic padding_q, fill;
  sum_t [3:0] cubic_q;

  assign full_o = next_q[Taps];
  assign ready_o = !full_o && !padding_q;
  assign fill = !full_o && (padding_q || valid_i);

  always_ff @(posedge clk_i) begin
    if (fill) next_q <= next_q << 1;
    if (valid_i && ready_o) {padding_q, index_q} <= {1'b0, index_q} + 1'b1;
    if (swap_i || clear_i) {padding_q, next_q} <= {1'b0, (Taps + 1)'(1)};
    if (clear_i) index_q <= '0;
    if (awake_i) for (int i = 0; i < 4; i++) cubic_q[i] <= padding_q ? '0 : sum_t'(quad_i[i]);
  end

  scb_florete_toom4_evaluate u_evaluate (.clk_i, .awake_i, .cubic_i(cubic_q), .values_o(taps_o));

  scb_florete_delay #(.Width(Taps), .Cycles(EvaluateCycles + 1)) u_load (
      .clk_i, .awake_i, .data_i(fill ? next_q[Taps-1:0] : '0), .data_o(load_o)
  );
endmodule
