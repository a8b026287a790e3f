// scb_core for the block design: a module reference must be plain Verilog at its top.
// The attributes tell Vivado which clock and reset go with the two streams.
module scb_core_wrapper #(
  // Generated from spec/engines.py: parameters
  parameter integer HAS_SABLE = 1,
  parameter integer HAS_ESPADA = 1,
  parameter integer HAS_FLORETE = 1,
  parameter integer HAS_WIDE = 0,
  parameter integer HAS_OFFLOAD = 1,
  parameter integer ESPADA_DSPS = 4,
  parameter integer ESPADA_MULTIPLIERS = 12,
  parameter integer FLORETE_TOOM3 = 1,
  parameter integer FLORETE_TAPS = 5,
  parameter integer WORK_LIMIT_BITS = 24,
  parameter integer CLOCK_MHZ = 125
  // End of generated
) (
  (* X_INTERFACE_INFO = "xilinx.com:signal:clock:1.0 aclk CLK" *)
  (* X_INTERFACE_PARAMETER = "ASSOCIATED_BUSIF s_axis:m_axis, ASSOCIATED_RESET aresetn" *)
  input  wire        aclk,
  (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 aresetn RST" *)
  (* X_INTERFACE_PARAMETER = "POLARITY ACTIVE_LOW" *)
  input  wire        aresetn,

  (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 s_axis TVALID" *)
  input  wire        s_axis_tvalid,
  (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 s_axis TREADY" *)
  output wire        s_axis_tready,
  (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 s_axis TDATA" *)
  input  wire [63:0] s_axis_tdata,
  (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 s_axis TLAST" *)
  input  wire        s_axis_tlast,

  (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 m_axis TVALID" *)
  output wire        m_axis_tvalid,
  (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 m_axis TREADY" *)
  input  wire        m_axis_tready,
  (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 m_axis TDATA" *)
  output wire [63:0] m_axis_tdata,
  (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 m_axis TKEEP" *)
  output wire [7:0]  m_axis_tkeep,
  (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 m_axis TLAST" *)
  output wire        m_axis_tlast
);
  scb_core #(
    // Generated from spec/engines.py: arguments
    .HasSable(HAS_SABLE != 0),
    .HasEspada(HAS_ESPADA != 0),
    .HasFlorete(HAS_FLORETE != 0),
    .HasWide(HAS_WIDE != 0),
    .HasOffload(HAS_OFFLOAD != 0),
    .EspadaDsps(ESPADA_DSPS),
    .EspadaMultipliers(ESPADA_MULTIPLIERS),
    .FloreteToom3(FLORETE_TOOM3 != 0),
    .FloreteTaps(FLORETE_TAPS),
    .WorkLimitBits(WORK_LIMIT_BITS),
    // End of generated
    .ClockMhz(CLOCK_MHZ)
  ) u_core (
    .clk_i        (aclk),
    .rst_ni       (aresetn),
    .s_axis_tvalid(s_axis_tvalid),
    .s_axis_tready(s_axis_tready),
    .s_axis_tdata (s_axis_tdata),
    .s_axis_tlast (s_axis_tlast),
    .m_axis_tvalid(m_axis_tvalid),
    .m_axis_tready(m_axis_tready),
    .m_axis_tdata (m_axis_tdata),
    .m_axis_tkeep (m_axis_tkeep),
    .m_axis_tlast (m_axis_tlast)
  );
endmodule
