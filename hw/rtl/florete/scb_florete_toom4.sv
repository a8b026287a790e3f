// The core: multiplies a matrix by a secret vector, in polynomials of 256 coefficients, by Toom-4.
//
// The secret comes first and is never refused. Matrix polynomials follow whole, one after another,
// and are used as they arrive. Sums stay evaluated until their row ends. scb_florete_secrets and
// scb_florete_results give the order of the secret and of the results.
module scb_florete_toom4
  import scb_pkg::*;
  import scb_florete_pkg::*;
#(
    parameter int Taps = 5,
    parameter int SecretBits = 7
) (
    input  logic   clk_i,
    input  clear_t clear_i,
    input  logic   awake_i,
    input  logic   start_i,
    input  task_t  task_i,
    input  logic   secret_valid_i,
    input  quad_t  secret_i,
    input  logic   matrix_valid_i,
    output logic   matrix_ready_o,
    input  quad_t  matrix_i,
    input  logic   result_room_i,
    output logic   result_valid_o,
    output logic   result_lead_o,
    output quad_t  result_o
);
  // An element is a bit wider than a secret, and evaluation multiplies it by up to 15.
  localparam int SampleBits = SecretBits + 5;

  // The cycles from a step of the schedule to its sample, and from there to its sum.
  localparam int SampleCycles = SequenceCycles + EvaluateCycles;
  localparam int UnitCycles = Taps + 2;

  typedef struct packed {
    logic     accumulate;
    logic     finished;
    logic     readable;
    address_t address;
  } tag_t;

  logic taps_full, results_free, claim, first, swap, fresh, stored_is_stale;
  bank_t column;
  position_t position;
  tag_t step_tag, sample_tag, sum_tag, quad_tag;

  scb_florete_schedule #(.Taps(Taps)) u_schedule (
      .clk_i,
      .clear_i       (clear_i.active),
      .task_i,
      .taps_full_i   (taps_full),
      .results_free_i(results_free),
      .claim_o       (claim),
      .first_o       (first),
      .column_o      (column),
      .position_o    (position),
      .accumulate_o  (step_tag.accumulate),
      .address_o     (step_tag.address),
      .fresh_o       (fresh),
      .finished_o    (step_tag.finished),
      .readable_o    (step_tag.readable)
  );

  scb_florete_delay #(.Width(1 + $bits(tag_t)), .Cycles(SampleCycles)) u_to_sample (
      .clk_i, .awake_i, .data_i({first, step_tag}), .data_o({swap, sample_tag})
  );
  scb_florete_delay #(.Width(1), .Cycles(SampleCycles + 1)) u_to_stale (
      .clk_i, .awake_i, .data_i(fresh), .data_o(stored_is_stale)
  );
  scb_florete_delay #(.Width($bits(tag_t)), .Cycles(UnitCycles)) u_to_sum (
      .clk_i, .awake_i, .data_i(sample_tag), .data_o(sum_tag)
  );
  scb_florete_delay #(.Width($bits(tag_t)), .Cycles(InterpolateCycles)) u_to_quad (
      .clk_i, .awake_i, .data_i(sum_tag), .data_o(quad_tag)
  );

  // The secret becomes the samples.
  logic [3:0][SecretBits-1:0] secret;
  logic [3:0][SecretBits:0] element;
  logic [3:0][SampleBits-1:0] wide_element;
  logic [Points-1:0][SampleBits-1:0] samples;

  for (genvar i = 0; i < 4; i++) begin : g_resize
    assign secret[i] = SecretBits'(secret_i[i]);
    assign wide_element[i] = SampleBits'($signed(element[i]));
  end

  scb_florete_secrets #(.SecretBits(SecretBits)) u_secrets (
      .clk_i,
      .clear_i,
      .awake_i,
      .start_i,
      .wrapped_i (task_i.wrapped),
      .write_i   (secret_valid_i),
      .quad_i    (secret),
      .column_i  (column),
      .position_i(position),
      .element_o (element)
  );

  scb_florete_toom4_evaluate #(.Width(SampleBits)) u_samples (
      .clk_i, .awake_i, .cubic_i(wide_element), .values_o(samples)
  );

  // The matrix becomes the taps.
  logic [Taps-1:0] load;
  values_t taps;

  scb_florete_taps #(.Taps(Taps)) u_taps (
      .clk_i,
      .clear_i(clear_i.active),
      .awake_i,
      .valid_i(matrix_valid_i),
      .ready_o(matrix_ready_o),
      .quad_i (matrix_i),
      .full_o (taps_full),
      .swap_i (swap),
      .load_o (load),
      .taps_o (taps)
  );

  // Each pass takes the sums from memory, through the units, and back.
  values_t stored, earlier_q, sums;

  always_ff @(posedge clk_i) if (awake_i) earlier_q <= stored_is_stale ? '0 : stored;

  for (genvar point = 0; point < Points; point++) begin : g_point
    scb_florete_unit #(.Taps(Taps), .SampleBits(SampleBits)) u_unit (
        .clk_i,
        .awake_i,
        .load_i  (load | {Taps{clear_i.active}}),
        .tap_i   (taps[point]),
        .swap_i  (swap || clear_i.active),
        .sample_i(samples[point]),
        .sum_i   (earlier_q[point]),
        .sum_o   (sums[point])
    );
  end

  scb_ram #(.Width($bits(values_t)), .Depth(Addresses)) u_sums (
      .clk_i,
      .clear_i,
      .write_i        (sum_tag.accumulate),
      .write_address_i(sum_tag.address),
      .write_data_i   (sums),
      .read_i         (sample_tag.accumulate),
      .read_address_i (sample_tag.address),
      .read_data_o    (stored)
  );

  // The last pass of a row goes on to the results.
  quad_t quad;

  scb_florete_toom4_interpolate u_interpolate (.clk_i, .awake_i, .values_i(sums), .quad_o(quad));

  scb_florete_results u_results (
      .clk_i,
      .clear_i,
      .awake_i,
      .start_i,
      .wrapped_i (task_i.wrapped),
      .claim_i   (claim),
      .free_o    (results_free),
      .write_i   (quad_tag.accumulate && quad_tag.finished),
      .address_i (quad_tag.address),
      .quad_i    (quad),
      .readable_i(quad_tag.readable),
      .room_i    (result_room_i),
      .valid_o   (result_valid_o),
      .lead_o    (result_lead_o),
      .quad_o    (result_o)
  );
endmodule
