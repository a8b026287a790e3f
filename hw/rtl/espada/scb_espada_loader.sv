// Stores the secret vector, then hands each matrix entry, with a copy of the secret polynomial of
// its column, to the next multiplier. A matrix word becomes a part in the cycle after it is taken.
module scb_espada_loader
  import scb_pkg::*;
  import scb_espada_pkg::*;
#(
    parameter int Multipliers = 12
) (
    input  logic                   clk_i,
    input  clear_t                 clear_i,
    input  logic                   start_i,
    input  shape_t                 shape_i,
    input  logic                   in_valid_i,
    output logic                   in_ready_o,
    input  word_t                  in_data_i,
    input  logic                   room_i,    // the next multiplier has a free buffer
    output logic                   loaded_o,  // the last word of an entry is being taken
    output logic [Multipliers-1:0] load_o,
    output part_t                  part_o
);
  typedef enum logic [1:0] {
    Idle,
    Secret,
    Matrix
  } state_e;

  typedef struct packed {
    logic [3:0] column;
    logic       upper_half;
    logic       word;
  } secret_place_t;

  state_e state_q;
  secret_place_t secret_place_q;
  logic [$clog2(PolynomialWords)-1:0] word_q, part_index_q;
  coefficient_t [CoefficientsPerWord-1:0] coefficients_q;
  logic take_secret, take_matrix, last_secret, last_row, last_column;
  logic [3:0] column, unused_row;
  logic [Multipliers-1:0] multiplier;

  assign in_ready_o = state_q == Secret || state_q == Matrix && room_i;
  assign take_secret = in_valid_i && state_q == Secret;
  assign take_matrix = in_valid_i && state_q == Matrix && room_i;
  assign last_secret = secret_place_q == {shape_i.columns - 1'b1, 2'b11};
  assign loaded_o = take_matrix && &word_q;

  scb_espada_cursor #(.Multipliers(Multipliers)) u_cursor (
      .clk_i,
      .rewind_i     (clear_i.active || start_i),
      .advance_i    (loaded_o),
      .shape_i,
      .row_o        (unused_row),
      .column_o     (column),
      .last_row_o   (last_row),
      .last_column_o(last_column),
      .multiplier_o (multiplier)
  );

  always_ff @(posedge clk_i)
    if (clear_i.active) begin
      state_q <= Idle;
      {secret_place_q, word_q, load_o, part_index_q, coefficients_q} <= '0;
    end else begin
      if (start_i) begin
        state_q <= Secret;
        secret_place_q <= '0;
      end
      if (take_secret) begin
        secret_place_q <= secret_place_q + 1'b1;
        if (last_secret) state_q <= Matrix;
      end
      load_o <= take_matrix ? multiplier : '0;
      if (take_matrix) begin
        word_q <= word_q + 1'b1;
        part_index_q <= word_q;
        for (int i = 0; i < CoefficientsPerWord; i++)
          coefficients_q[i] <= in_data_i[16*i+:CoefficientBits];
      end
      if (loaded_o && last_row && last_column) state_q <= Idle;
    end

  assign part_o.index = part_index_q;
  assign part_o.coefficients = coefficients_q;

  // A part needs secrets from both halves of a polynomial, so each half has its own memory.
  for (genvar half = 0; half < 2; half++) begin : g_half
    secret_t [7:0][1:0] secrets;

    scb_ram #(
        .Width($bits(word_t)),
        .Depth(2 * MaxColumns)
    ) u_secret (
        .clk_i,
        .clear_i,
        .write_i        (take_secret && secret_place_q.upper_half == half),
        .write_address_i({secret_place_q.column, secret_place_q.word}),
        .write_data_i   (in_data_i),
        .read_i         (take_matrix),
        .read_address_i ({column, word_q[3]}),
        .read_data_o    (secrets)
    );

    assign part_o.secrets[2*half+:2] = secrets[part_index_q[2:0]];
  end
endmodule
