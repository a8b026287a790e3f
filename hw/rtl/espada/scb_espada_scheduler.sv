// Launches the loaded products, in order, at moments when their results cannot meet.
//
// A running multiplier uses the accumulator for Dsps cycles in every Degree: its slot. The
// scheduler decides once a slot, and launch_o follows a cycle later.
module scb_espada_scheduler
  import scb_pkg::*;
  import scb_espada_pkg::*;
#(
    parameter int Dsps = 4,
    parameter int Multipliers = 12
) (
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  logic                   start_i,
    input  shape_t                 shape_i,
    input  logic                   loaded_i,
    output logic                   room_o,
    input  logic [Multipliers-1:0] ready_i,
    input  logic [Multipliers-1:0] owns_slot_i,
    output logic [Multipliers-1:0] launch_o,
    output term_t                  term_o
);
  // The least time between launches. A multiplier's next product takes the slot after its last one,
  // and this spacing, unlike the shorter ones that loading allows, leaves that slot free.
  localparam int LaunchGap = PolynomialWords + Dsps;

  logic active_q, launch, last_row, last_column;
  logic [$clog2(Multipliers+1)-1:0] waiting_q;
  logic [$clog2(LaunchGap)-1:0] timer_q;
  logic [3:0] row, column;
  logic [Multipliers-1:0] multiplier;

  assign room_o = int'(waiting_q) != Multipliers;
  assign launch = timer_q == 0 && waiting_q != 0 && |(multiplier & ready_i) && owns_slot_i == 0;

  scb_espada_cursor #(.Multipliers(Multipliers)) u_cursor (
      .clk_i,
      .rewind_i     (clear_i || start_i),
      .advance_i    (|launch_o),
      .shape_i,
      .row_o        (row),
      .column_o     (column),
      .last_row_o   (last_row),
      .last_column_o(last_column),
      .multiplier_o (multiplier)
  );

  assign term_o = '{row: row, first: column == 0, last: last_column};

  // The slots are counted from the first entry loaded, so that it never waits for one.
  always_ff @(posedge clk_i)
    if (clear_i || start_i) {active_q, waiting_q, timer_q, launch_o} <= '0;
    else if (active_q || loaded_i) begin
      active_q <= !(|launch_o && last_row && last_column);
      launch_o <= launch ? multiplier : '0;
      if (loaded_i != launch) waiting_q <= loaded_i ? waiting_q + 1'b1 : waiting_q - 1'b1;
      if (timer_q != 0) timer_q <= timer_q - 1'b1;
      else if (active_q) timer_q <= $bits(timer_q)'(launch ? LaunchGap - 1 : Dsps - 1);
    end
endmodule
