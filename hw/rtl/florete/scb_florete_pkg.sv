// The sizes and types that the parts of the Florete engine share. See docs/engine-florete.md.
//
// Two ports recur. clear_i resets control and overwrites memories. awake_i enables the pipelines,
// which have no reset: it is high during a command, and during a clear, which flushes them.
package scb_florete_pkg;
  localparam int Planes = 5;  // the products of Toom-3
  localparam int Points = 7;  // the products of Toom-4
  localparam int Length = 64;  // coefficients in a unit's polynomials, and quads in the core's
  localparam int Half = Length / 2;

  // Toom-4 divides by 8 and Toom-3 by 2, and each halving costs a bit.
  localparam int CoefficientBits = scb_job_pkg::FloreteN256ExactBits;
  localparam int SumBits = CoefficientBits + 3;

  // A pass computes the sequence of a product from -Half-1 to Half-1, one element for each slot.
  localparam int Slots = Length + 1;
  localparam int ZeroSlot = Half + 1;

  // Latencies in cycles, which the core needs to keep its tags beside the data.
  localparam int SequenceCycles = 4;
  localparam int EvaluateCycles = 2;
  localparam int InterpolateCycles = 11;

  typedef logic [CoefficientBits-1:0] coefficient_t;
  typedef coefficient_t [3:0] quad_t;  // four neighbours: one power of z
  typedef logic [SumBits-1:0] sum_t;
  typedef sum_t [Points-1:0] values_t;  // one for each unit

  typedef logic [2:0] bank_t;  // a row, a column or a plane
  typedef logic [$clog2(Length)-1:0] index_t;
  typedef logic [$clog2(Slots)-1:0] slot_t;
  typedef logic [$clog2(2*Length)-1:0] position_t;  // in a sequence, from -3*Half to Half-1
  typedef logic [$bits(bank_t)+$bits(index_t)-1:0] address_t;

  localparam int Addresses = 2 ** $bits(address_t);
  localparam bank_t SpareBank = '1;
  localparam bank_t LastPlane = bank_t'(Planes - 1);

  // The order of evaluated values.
  typedef enum int {AtZero, AtOne, AtMinusOne, AtTwo, AtInfinity, AtMinusTwo, AtHalf} point_e;

  // What the core is to do. If wrapped, the columns are the planes of Toom-3: their products are
  // kept apart, and are taken modulo y^256 - y^128 + 1.
  typedef struct packed {
    logic  wrapped;
    logic  transposed;
    bank_t last_row;
    bank_t last_column;
  } task_t;

  // The last slot of every bank is kept in a spare bank, so that addresses need no adder.
  function automatic address_t slot_address(bank_t bank, slot_t slot);
    return slot >= slot_t'(Length) ? {SpareBank, index_t'(bank)} : {bank, index_t'(slot)};
  endfunction
endpackage
