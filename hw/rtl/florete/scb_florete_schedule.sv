// Steps through the passes of each product, in the order that the matrix arrives.
//
// A pass takes Slots + Taps - 1 cycles and cannot stall. It begins, straight after the one before,
// if its taps are there and, should it yield results, the buffer for them is free.
module scb_florete_schedule
  import scb_florete_pkg::*;
#(
    parameter int Taps = 5
) (
    input  logic      clk_i,
    input  logic      clear_i,
    input  task_t     task_i,
    input  logic      taps_full_i,
    input  logic      results_free_i,
    output logic      claim_o,         // the last pass of a row begins in the next cycle
    // The present step:
    output logic      first_o,         // is the first of its pass
    output bank_t     column_o,        // reads this secret
    output position_t position_o,      // at this place in its sequence
    output logic      accumulate_o,    // adds to a sum
    output address_t  address_o,       // which is kept here,
    output logic      fresh_o,         // was zero
    output logic      finished_o,      // and becomes a result
    output logic      readable_o       // gives the first result of a row
);
  localparam int Steps = Slots + Taps - 1;

  // The next pass. Its first tap is the coefficient of z to the power_q.
  index_t power_q;
  bank_t row_q, column_q;
  logic last_pass, last_row, last_column, finishes, begin_pass;

  // The present pass.
  logic active_q, last_step, ends_row_q;
  logic [$clog2(Steps)-1:0] step_q;
  bank_t bank_q;

  assign last_pass = power_q >= index_t'(Length - Taps);
  assign last_row = row_q == task_i.last_row;
  assign last_column = column_q == task_i.last_column;
  assign finishes = last_pass && (last_column || task_i.wrapped);
  assign last_step = int'(step_q) == Steps - 1;
  assign begin_pass = (!active_q || last_step) && taps_full_i && (results_free_i || !finishes);

  assign claim_o = begin_pass && last_pass && last_column;
  assign accumulate_o = active_q && int'(step_q) < Slots;
  assign address_o = slot_address(bank_q, slot_t'(step_q));
  assign readable_o = ends_row_q && int'(step_q) == ZeroSlot;

  always_ff @(posedge clk_i) begin
    first_o <= begin_pass;
    if (begin_pass) begin
      active_q <= 1'b1;
      step_q <= '0;
      column_o <= column_q;
      position_o <= position_t'(-ZeroSlot - (Taps - 1)) - position_t'(power_q);
      bank_q <= task_i.wrapped ? column_q : row_q;
      fresh_o <= power_q == 0 && (column_q == 0 || task_i.wrapped);
      finished_o <= finishes;
      ends_row_q <= claim_o;

      power_q <= last_pass ? '0 : power_q + index_t'(Taps);
      if (last_pass && (task_i.transposed || last_column)) row_q <= last_row ? '0 : row_q + 1'b1;
      if (last_pass && (!task_i.transposed || last_row))
        column_q <= last_column ? '0 : column_q + 1'b1;
    end else if (active_q) begin
      active_q <= !last_step;
      step_q <= step_q + 1'b1;
      position_o <= position_o + 1'b1;
    end

    if (clear_i) begin
      {power_q, row_q, column_q, active_q, ends_row_q, step_q, bank_q} <= '0;
      {first_o, column_o, position_o, fresh_o, finished_o} <= '0;
    end
  end
endmodule
