// Sizes and types of the Espada engine. See docs/engine-espada.md.
package scb_espada_pkg;
  localparam int Degree = 64;
  localparam int MaxRows = scb_job_pkg::EspadaN64MaxRows;
  localparam int MaxColumns = scb_job_pkg::EspadaN64MaxColumns;
  localparam int CoefficientBits = scb_job_pkg::EspadaN64ExactBits;
  localparam int CoefficientsPerWord = scb_job_pkg::CoefficientsPerWord;
  localparam int PolynomialWords = Degree / CoefficientsPerWord;

  // Each DSP works on coefficients k and k + Pairs of a product at once.
  localparam int Pairs = Degree / 2;

  // Cycles from a multiplier naming a destination to its giving the pair that goes there.
  localparam int PairLatency = 4;

  typedef logic [CoefficientBits-1:0] coefficient_t;
  typedef logic signed [3:0] secret_t;

  typedef struct packed {
    coefficient_t high;
    coefficient_t low;
  } pair_t;

  // Part b of the PolynomialWords parts in which a multiplier gets its operands.
  typedef struct packed {
    logic [$clog2(PolynomialWords)-1:0]     index;
    coefficient_t [CoefficientsPerWord-1:0] coefficients;  // 4b to 4b + 3 of the matrix entry
    secret_t [3:0]                          secrets;       // 2b, 2b + 1, 2b + 32 and 2b + 33
  } part_t;

  // The row that a product belongs to, and its place in that row's sum.
  typedef struct packed {
    logic [3:0] row;
    logic       first;
    logic       last;
  } term_t;

  typedef struct packed {
    logic                     valid;
    term_t                    term;
    logic [$clog2(Pairs)-1:0] pair;
  } destination_t;
endpackage
