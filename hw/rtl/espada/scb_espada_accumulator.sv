// Adds the products of each row, one pair a cycle, and passes on each new sum.
//
//   cycle 0                  a multiplier names a destination
//   cycle PairLatency - 1    the sum so far is read
//   cycle PairLatency        the multiplier gives the pair
//   cycle PairLatency + 1    the two are added
//   cycle PairLatency + 2    the sum is written back, and is on the outputs
//
// The scheduler lets only one multiplier speak at a time, and its gap between launches keeps two
// visits to one sum further apart than the read and the write.
module scb_espada_accumulator
  import scb_pkg::*;
  import scb_espada_pkg::*;
#(
    parameter int Multipliers = 12
) (
    input  logic         clk_i,
    input  clear_t       clear_i,
    input  destination_t destinations_i[Multipliers],
    input  pair_t        pairs_i       [Multipliers],
    output destination_t destination_o,
    output pair_t        sum_o
);
  localparam int Read = PairLatency - 1;
  localparam int Add = PairLatency + 1;
  localparam int Write = PairLatency + 2;

  destination_t destination;
  destination_t [Write:1] destination_q;
  pair_t pair, pair_q, stored, stored_q;

  always_comb begin
    {destination, pair} = '0;
    for (int i = 0; i < Multipliers; i++) begin
      destination |= destinations_i[i];
      pair |= pairs_i[i];
    end
  end

  always_ff @(posedge clk_i)
    if (clear_i.active) {destination_q, pair_q, stored_q, sum_o} <= '0;
    else begin
      destination_q <= {destination_q[Write-1:1], destination};
      pair_q <= pair;
      stored_q <= destination_q[PairLatency].term.first ? '0 : stored;
      if (destination_q[Add].valid)
        sum_o <= '{high: stored_q.high + pair_q.high, low: stored_q.low + pair_q.low};
    end

  assign destination_o = destination_q[Write];

  scb_ram #(
      .Width($bits(pair_t)),
      .Depth(MaxRows * Pairs)
  ) u_sums (
      .clk_i,
      .clear_i,
      .write_i        (destination_o.valid),
      .write_address_i({destination_o.term.row, destination_o.pair}),
      .write_data_i   (sum_o),
      .read_i         (destination_q[Read].valid),
      .read_address_i ({destination_q[Read].term.row, destination_q[Read].pair}),
      .read_data_o    (stored)
  );
endmodule
