// The Florete engine: a Toom-4 core for x^256 + 1, and Toom-3 round it for x^768 - x^384 + 1.
//
// scb_pkg gives the rules of the ports, and docs/engine-florete.md explains the method.
module scb_florete_engine
  import scb_pkg::*;
  import scb_job_pkg::*;
  import scb_florete_pkg::*;
#(
    parameter bit Toom3 = 1,  // without the wrapper, only RingN256 is served
    parameter int Taps = 5    // DSPs in each of the seven units
) (
    input  logic   clk_i,
    input  clear_t clear_i,
    input  logic   start_i,
    input  shape_t shape_i,
    input  logic   in_valid_i,
    output logic   in_ready_o,
    input  word_t  in_data_i,
    output logic   out_valid_o,
    input  logic   out_ready_i,
    output word_t  out_data_o
);
  localparam int Banks = int'(SpareBank);

  if (FloreteN256MaxRows > Banks || FloreteN256MaxColumns > Banks || FloreteN768MaxRows > 2 ||
      FloreteN768MaxColumns != 1 || FloreteN768ExactBits != CoefficientBits - 1)
  begin : g_bad_limits
    $error("The engine cannot serve the limits in scb_job_pkg");
  end

  if (Taps < 2 || Taps > 32) begin : g_bad_taps
    $error("Taps must be from 2 to 32");
  end

  // Toom-3 multiplies the secret by up to 7.
  localparam int SecretBound = Toom3 && 7 * FloreteN768SecretBound > FloreteN256SecretBound ?
      7 * FloreteN768SecretBound : FloreteN256SecretBound;
  localparam int SecretBits = $clog2(SecretBound + 1) + 1;

  logic large_ring, running_q, awake_q;
  logic [8:0] results_left_q;
  task_t task_q;

  assign large_ring = Toom3 && shape_i.ring == RingN768;

  function automatic logic [8:0] quads_in(logic [3:0] polynomials, logic thrice);
    return 9'({thrice ? polynomials + (polynomials << 1) : polynomials, index_t'(0)});
  endfunction

  always_ff @(posedge clk_i) begin
    awake_q <= clear_i.active || start_i || running_q;
    if (clear_i.active) {running_q, results_left_q, task_q} <= '0;
    else if (start_i) begin
      running_q <= 1'b1;
      results_left_q <= quads_in(shape_i.rows, large_ring);
      task_q <= '{
          wrapped: large_ring,
          transposed: shape_i.transposed && !large_ring,
          last_row: bank_t'(shape_i.rows - 1'b1),
          last_column: large_ring ? LastPlane : bank_t'(shape_i.columns - 1'b1)
      };
    end else if (out_valid_o && out_ready_i) begin
      running_q <= results_left_q != 1;
      results_left_q <= results_left_q - 1'b1;
    end
  end

  logic word_ready, operand_valid, operand_ready, operand_is_secret;
  quad_t operand;

  assign in_ready_o = running_q && word_ready;

  scb_florete_unpack u_unpack (
      .clk_i,
      .clear_i       (clear_i.active),
      .start_i,
      .secret_quads_i(quads_in(shape_i.columns, large_ring)),
      .valid_i       (running_q && in_valid_i),
      .ready_o       (word_ready),
      .word_i        (in_data_i),
      .valid_o       (operand_valid),
      .ready_i       (operand_ready),
      .is_secret_o   (operand_is_secret),
      .quad_o        (operand)
  );

  logic secret_valid, matrix_valid, matrix_ready, product_valid, product_lead, result_valid, room;
  quad_t secret, matrix, product, result, queued;

  scb_florete_toom4 #(.Taps(Taps), .SecretBits(SecretBits)) u_core (
      .clk_i,
      .clear_i,
      .awake_i       (awake_q),
      .start_i,
      .task_i        (task_q),
      .secret_valid_i(secret_valid),
      .secret_i      (secret),
      .matrix_valid_i(matrix_valid),
      .matrix_ready_o(matrix_ready),
      .matrix_i      (matrix),
      .result_room_i (room),
      .result_valid_o(product_valid),
      .result_lead_o (product_lead),
      .result_o      (product)
  );

  // What the core and the queue get from the wrapper, and what they get with it passed by.
  typedef struct packed {
    logic  operand_ready;
    logic  secret_valid;
    quad_t secret;
    logic  matrix_valid;
    quad_t matrix;
    logic  result_valid;
    quad_t result;
  } route_t;

  route_t direct, wrapped;

  assign direct = '{
          operand_ready: operand_is_secret || matrix_ready,
          secret_valid: operand_valid && operand_is_secret,
          secret: operand,
          matrix_valid: operand_valid && !operand_is_secret,
          matrix: operand,
          result_valid: product_valid && !product_lead,
          result: product
      };
  assign {operand_ready, secret_valid, secret, matrix_valid, matrix, result_valid, result} =
      task_q.wrapped ? wrapped : direct;

  if (Toom3) begin : g_toom3
    scb_florete_toom3 u_wrapper (
        .clk_i,
        .clear_i,
        .awake_i            (awake_q),
        .operand_valid_i    (task_q.wrapped && operand_valid),
        .operand_ready_o    (wrapped.operand_ready),
        .operand_is_secret_i(operand_is_secret),
        .operand_i          (operand),
        .result_valid_o     (wrapped.result_valid),
        .result_o           (wrapped.result),
        .secret_valid_o     (wrapped.secret_valid),
        .secret_o           (wrapped.secret),
        .matrix_valid_o     (wrapped.matrix_valid),
        .matrix_ready_i     (matrix_ready),
        .matrix_o           (wrapped.matrix),
        .product_valid_i    (task_q.wrapped && product_valid),
        .product_lead_i     (product_lead),
        .product_i          (product)
    );
  end else begin : g_core_alone
    assign wrapped = direct;
  end

  // The slack covers the quads on their way through the core's results and the wrapper.
  scb_fifo #(.Width($bits(quad_t)), .Depth(32), .Slack(20)) u_queue (
      .clk_i,
      .clear_i,
      .push_i     (result_valid),
      .push_data_i(result),
      .room_o     (room),
      .out_valid_o,
      .out_ready_i,
      .out_data_o (queued)
  );

  for (genvar i = 0; i < 4; i++) begin : g_result
    assign out_data_o[16*i+:16] = 16'(queued[i]);
  end
endmodule
