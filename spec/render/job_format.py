"""The job format in C, SystemVerilog, Python and Markdown."""

from collections.abc import Iterator

from spec import job_format as fmt
from spec.engines import FURTHER_SERVICES
from spec.markdown import table

BANNER = "Generated from spec/job_format.py by `make generate`. See docs/job-format.md."
CONSTANTS = {k: v for k, v in vars(fmt).items() if k.isupper() and isinstance(v, int)}
SERVICE_LIMITS = ("max_rows", "max_columns", "exact_bits", "secret_bound")
SLOTS = fmt.SERVICES + FURTHER_SERVICES  # the RTL numbers the further services on from identify's


def camel(name: str) -> str:
    return "".join(part.capitalize() for part in name.split("_"))


def service_word(service: fmt.Service) -> int:
    return fmt.SERVICE.pack(**vars(service))


def service_limits(service: fmt.Service) -> list[int]:
    return [getattr(service, limit) for limit in SERVICE_LIMITS]


def c_header() -> Iterator[str]:
    def macro(name: str, value: object) -> str:
        return f"#define SCB_{name} {value}"

    def define(name: str, value: object) -> str:
        return macro(name.upper(), value)

    yield "/* SPDX-License-Identifier: GPL-2.0 OR MIT */"
    yield f"/* {BANNER} */"
    yield "#ifndef SCABBARD_JOB_FORMAT_H\n#define SCABBARD_JOB_FORMAT_H\n"
    yield "/* SCB_GET(TRAILER_TAG, word) reads a field; SCB_PUT(HEADER_TAG, 7) places one. */"
    yield macro("MASK(field)", "((1ULL << SCB_##field##_BITS) - 1)")
    yield macro("GET(field, word)", "(((word) >> SCB_##field##_SHIFT) & SCB_MASK(field))")
    yield macro("PUT(field, value)", "(((value) & SCB_MASK(field)) << SCB_##field##_SHIFT)")
    yield ""
    for name, value in CONSTANTS.items():
        yield define(name, f"0x{value:X}" if name.endswith("MAGIC") else value)
    for codes in fmt.CODES:
        yield ""
        for code in codes:
            yield define(f"{codes.__name__}_{code.name}", f"{code:d} /* {code.meaning} */")
    for word in fmt.WORDS:
        yield ""
        for field in word.fields.values():
            yield define(f"{word.name}_{field.name}_SHIFT", field.shift)
            yield define(f"{word.name}_{field.name}_BITS", field.bits)
        yield define(f"{word.name}_USED_BITS", word.used_bits)
    for slot, service in enumerate(SLOTS):
        yield ""
        if service in fmt.SERVICES:
            yield define(f"{service.name}_SLOT", slot)
        for limit in SERVICE_LIMITS:
            yield define(f"{service.name}_{limit}", getattr(service, limit))
    yield "\n/* The features of today's cores, as bits. */"
    yield define("FEATURES_WITHOUT_OFFLOAD", f"0x{fmt.features(offload=False):X}")
    yield define("FEATURES_WITH_OFFLOAD", f"0x{fmt.features(offload=True):X}")
    features = {feature.value: feature for feature in fmt.Feature}
    yield "\n/* Initialisers for arrays of strings, indexed by code. */"
    for name, texts in (
        ("STATUS_MEANINGS", [status.meaning for status in fmt.Status]),
        ("ENGINE_NAMES", ["", *(engine.name.lower() for engine in fmt.Engine)]),
        ("FEATURE_NAMES", [features[bit].name.lower() for bit in range(len(features))]),
    ):
        yield define(name, "{ \\\n" + "".join(f'\t"{text}", \\\n' for text in texts) + "}")
    yield "\n#endif"


def secret_words_function() -> Iterator[str]:
    """In shifts and sums, since a product would take a DSP."""
    yield "\n  // The words in `count` secret polynomials of a ring; 0 for an unknown code."
    yield "  function automatic logic [15:0] secret_words(logic [3:0] ring, logic [15:0] count);"
    yield "    secret_words = '0;"
    for ring in fmt.Ring:
        words = ring.degree // fmt.SECRETS_PER_WORD
        shifts = [bit for bit in reversed(range(words.bit_length())) if words >> bit & 1]
        total = " + ".join(f"(count << {shift})" for shift in shifts)
        yield f"    if (ring == Ring{camel(ring.name)}) secret_words |= {total};"
    yield "  endfunction"


def systemverilog_package() -> Iterator[str]:
    yield f"// {BANNER}"
    yield "package scb_job_pkg;"
    yield "  // verilator lint_off UNUSEDPARAM"
    for name, value in CONSTANTS.items():
        literal = f"'h{value:X}" if name.endswith("MAGIC") else value
        yield f"  localparam int {camel(name)} = {literal};"
    features = f"logic [{fmt.DESCRIPTION.fields['features'].bits - 1}:0]"
    yield f"  localparam {features} FeaturesWithoutOffload = 'h{fmt.features(offload=False):X};"
    yield f"  localparam {features} FeaturesWithOffload = 'h{fmt.features(offload=True):X};"
    for codes in (codes for codes in fmt.CODES if codes is not fmt.Feature):
        kind = codes.__name__
        bits = next(w.fields[kind.lower()].bits for w in fmt.WORDS if kind.lower() in w.fields)
        yield ""
        for code in codes:
            yield f"  localparam logic [{bits - 1}:0] {kind}{camel(code.name)} = {code:d};"
    for word in fmt.WORDS:
        yield "\n  typedef struct packed {"
        if word.used_bits < 64:
            yield f"    logic [{63 - word.used_bits}:0] reserved;"
        for field in reversed(word.fields.values()):
            span = f" [{field.bits - 1}:0]" if field.bits > 1 else ""
            yield f"    logic{span} {field.name};"
        yield f"  }} {word.name}_t;"
    for slot, service in enumerate(SLOTS):
        yield f"\n  localparam int {camel(service.name)}Slot = {slot};"
        for limit in SERVICE_LIMITS:
            name = camel(f"{service.name}_{limit}")
            yield f"  localparam int {name} = {getattr(service, limit)};"
    yield f"\n  localparam int NumEngines = {len(fmt.Engine)};"
    yield f"  localparam int NumServices = {len(SLOTS)};"
    yield f"  localparam int NumIdentifiedServices = {len(fmt.SERVICES)};"
    yield "  localparam service_t [NumServices-1:0] Services = {"
    yield ",\n".join(f"    /* {s.name} */ 64'h{service_word(s):X}" for s in reversed(SLOTS))
    yield "  };"
    yield "  // verilator lint_on UNUSEDPARAM"
    yield from secret_words_function()
    yield "endpackage"


def python_module() -> Iterator[str]:
    yield f"# {BANNER}"
    yield '"""The numbers, codes and words of the job format, for Accelerator.run()."""\n'
    yield "from enum import IntEnum\n\nfrom ._words import Word\n"
    for name, value in CONSTANTS.items():
        yield f"{name} = 0x{value:X}" if name.endswith("MAGIC") else f"{name} = {value}"
    for codes in fmt.CODES:
        yield f"\n\nclass {codes.__name__}(IntEnum):"
        yield from (f"    {code.name} = {code:d}" for code in codes)
    yield "\n"
    for word in fmt.WORDS:
        yield f"{word.name.upper()} = Word("
        yield from (f"    {field.name}={field.bits}," for field in word.fields.values())
        yield ")"


def tables() -> dict[str, str]:
    def span(field: fmt.Field) -> str:
        return (
            f"{field.shift + field.bits - 1}:{field.shift}" if field.bits > 1 else f"{field.shift}"
        )

    by_name = {
        word.name: table(
            ("Bits", "Field", "Meaning"),
            ((span(f), f"`{f.name}`", f.meaning) for f in word.fields.values()),
        )
        for word in fmt.WORDS
    }
    for codes in fmt.CODES:
        by_name[codes.__name__.lower()] = table(
            ("Code", codes.__name__, "Meaning"),
            ((c.value, f"`{c.name}`", c.meaning) for c in codes),
        )
    slots = {service: str(slot) for slot, service in enumerate(fmt.SERVICES)}
    by_name["services"] = table(
        ("Slot", "Engine", "Ring", "Most rows", "Most columns", "Exact bits", "Secret bound"),
        (
            (slots.get(s, "none"), s.engine.folder, s.ring.meaning, *service_limits(s))
            for s in fmt.ALL_SERVICES
        ),
    )
    return by_name


def files() -> dict[str, Iterator[str]]:
    return {
        "sw/libscabbard/include/scabbard/job_format.h": c_header(),
        "hw/rtl/common/scb_job_pkg.sv": systemverilog_package(),
        "sw/pynq/scabbard/job_format.py": python_module(),
    }
