// Matrix times secret vector modulo x^64 + 1, on parallel 64x64 multipliers.
//
// The matrix entries go to the multipliers in turn, whatever the shape and the order, and one
// accumulator adds each product to its row. scb_pkg gives the rules of the ports, and
// docs/engine-espada.md the design.
module scb_espada_engine
  import scb_pkg::*;
  import scb_espada_pkg::*;
#(
    parameter int DspsPerMultiplier = 4,
    parameter int Multipliers = 12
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
  // The slots must divide a pass evenly, and there must be one for each multiplier.
  if (DspsPerMultiplier != 1 && DspsPerMultiplier != 2 && DspsPerMultiplier != 4)
  begin : g_bad_parameters
    $error("DspsPerMultiplier must be 1, 2 or 4");
  end

  if (Multipliers < 4 || Multipliers > 12) begin : g_bad_multipliers
    $error("Multipliers must be from 4 to 12");
  end

  logic room, loaded;
  logic [Multipliers-1:0] load, ready, owns_slot, launch;
  part_t part;
  term_t term;
  destination_t destinations[Multipliers], destination;
  pair_t pairs[Multipliers], sum;

  scb_espada_loader #(.Multipliers(Multipliers)) u_loader (
      .clk_i,
      .clear_i,
      .start_i,
      .shape_i,
      .in_valid_i,
      .in_ready_o,
      .in_data_i,
      .room_i  (room),
      .loaded_o(loaded),
      .load_o  (load),
      .part_o  (part)
  );

  scb_espada_scheduler #(
      .Dsps       (DspsPerMultiplier),
      .Multipliers(Multipliers)
  ) u_scheduler (
      .clk_i,
      .clear_i    (clear_i.active),
      .start_i,
      .shape_i,
      .loaded_i   (loaded),
      .room_o     (room),
      .ready_i    (ready),
      .owns_slot_i(owns_slot),
      .launch_o   (launch),
      .term_o     (term)
  );

  for (genvar i = 0; i < Multipliers; i++) begin : g_multiplier
    scb_espada_multiplier #(
        .Dsps(DspsPerMultiplier)
    ) u_multiplier (
        .clk_i,
        .clear_i,
        .load_i       (load[i]),
        .part_i       (part),
        .ready_o      (ready[i]),
        .owns_slot_o  (owns_slot[i]),
        .launch_i     (launch[i]),
        .term_i       (term),
        .destination_o(destinations[i]),
        .pair_o       (pairs[i])
    );
  end

  scb_espada_accumulator #(.Multipliers(Multipliers)) u_accumulator (
      .clk_i,
      .clear_i,
      .destinations_i(destinations),
      .pairs_i       (pairs),
      .destination_o (destination),
      .sum_o         (sum)
  );

  scb_espada_sender u_sender (
      .clk_i,
      .clear_i,
      .start_i,
      .destination_i(destination),
      .sum_i        (sum),
      .out_valid_o,
      .out_ready_i,
      .out_data_o
  );
endmodule
