// A 64x64 multiplier: a transposed FIR filter whose taps are Taps coefficients of the matrix, and
// whose samples are the secret's sequence. Each tap is one DSP with all its registers in use.
//
//   sum_o[n + Taps + 2] = sum_i[n + 2] + the sum over t of tap[t] * sample_i[n + Taps - 1 - t]
//
// load_i stores tap_i for the next pass. swap_i comes with the first sample of that pass.
module scb_florete_unit
  import scb_florete_pkg::*;
#(
    parameter int Taps = 5,
    parameter int SampleBits = 12
) (
    input  logic                  clk_i,
    input  logic                  awake_i,
    input  logic [      Taps-1:0] load_i,
    input  sum_t                  tap_i,
    input  logic                  swap_i,
    input  logic [SampleBits-1:0] sample_i,
    input  sum_t                  sum_i,
    output sum_t                  sum_o
);
  logic signed [SampleBits-1:0] sample_q;
  sum_t [Taps:0] chain;

  assign chain[Taps] = sum_i;
  assign sum_o = chain[0];

  always_ff @(posedge clk_i) if (awake_i) sample_q <= sample_i;

  for (genvar t = 0; t < Taps; t++) begin : g_tap
    logic signed [SumBits-1:0] next_tap_q, tap_q, product_q, sum_q;

    assign chain[t] = sum_q;

    always_ff @(posedge clk_i) begin
      if (load_i[t]) next_tap_q <= tap_i;
      if (swap_i) tap_q <= next_tap_q;
      if (awake_i) begin
        product_q <= tap_q * SumBits'(sample_q);
        sum_q <= $signed(chain[t+1]) + product_q;
      end
    end
  end
endmodule
