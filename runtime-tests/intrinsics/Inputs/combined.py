"""Cases for the rules that no call of one function reaches.

Some put a function of the header among constants and other operations. Others
are LLVM IR, for intrinsics and types that clang does not emit.
"""
import re
from dataclasses import replace

from cases import parse_type, plain_case
from headers import Function

FLOAT_IMMEDIATES = r"sv(add|subr?|mul|max|min|maxnm|minnm)_f\d+_[mxz]$"
INTEGER_IMMEDIATES = r"sv(mul|max|min|lsl|lsr|asr|q?r?shl)_[su]\d+_[mxz]$"


def suffix(type_name):
    """s32 for svint32_t or int32x2_t."""
    family, bits = re.match(r"(?:sv)?([a-z]+)(\d+)", type_name).groups()
    return {"int": "s", "bfloat": "bf"}.get(family, family[0]) + bits


def vary(f, fixed=None, around="{}", extra=(), result=None):
    """f with other arguments, inside `around`, and with more parameters."""
    case = plain_case(replace(f, params=f.params + list(extra),
                              result=result or f.result))
    case.fixed.update(fixed or {})
    case.arity, case.around = len(f.params), around
    return case


def with_constant(f, position, number, fixed=None):
    splat = f"svdup_n_{suffix(f.params[position])}({number})"
    return vary(f, {position: splat, **(fixed or {})})


def sve_arithmetic(f):
    name, params = f.name, f.params
    if "svbool_t" in params[:2] and not re.search("_n_|gather|scatter", name):
        yield vary(f, {params.index("svbool_t"): "svptrue_b8()"})
    if re.match(FLOAT_IMMEDIATES, name):
        for number in 0.0, 0.5, 1.0, 2.0:
            yield with_constant(f, 2, number)
            if name.endswith("_x"):
                yield with_constant(f, 1, number)
    if re.match(INTEGER_IMMEDIATES + r"|svcmp..(_wide)?_[suf]\d+$", name):
        for number in 0, 3, -3:
            yield with_constant(f, 2, number)
            yield with_constant(f, 1, number)
    if re.match(r"sv(lsl|lsr|asr)(_wide)?_[su]", name):
        yield with_constant(f, 2, 5)
        yield with_constant(f, 2, 5, {0: "svptrue_b8()"})
    if (name.endswith("_x") and params[:-1] == ["svbool_t", f.result]
            and not re.search("_n_|cvt", name)):
        yield vary(f, around="svsel(a0, {}, a1)")
    if re.match(r"svmul_[su]\d+_x", name):
        for outer in "svadd_x", "svsub_x":
            yield vary(f, around=outer + "(a0, a3, {})", extra=[f.result])
    if re.match(r"sv(and|or|eor|max|min)v_[su](8|16)$", name):
        yield vary(f, result="int32_t")
        bits = 8 * parse_type(f.result).size
        other = "" if f.result.startswith("u") else "u"
        yield vary(f, around=f"({other}int{bits}_t){{}}", result="int32_t")
    if re.match(r"svdup_n_s\d+_[mz]", name):
        yield vary(f, {len(params) - 1: -7})


def sve_counts(f):
    if re.match(r"svcnt([bhwd]_pat|p_b)", f.name):
        other = f"a{len(f.params)}"
        choices = [{0: 30}] if "pat" in f.name else [
            {0: "a1"}, {0: "svptrue_b8()"}]
        for fixed in choices:
            for around in other + " + {}", other + " - {}", "5 * {}", "{}":
                yield vary(f, fixed, around, ["int64_t"])


def sve_addresses(f):
    if not re.match(r"sv(ld|st|prf)", f.name) or re.search(
            "gather|scatter", f.name):
        return
    if "vnum" in f.name:
        count = re.match(r"sv..([234])", f.name)
        yield vary(f, {2: -2 * int(count[1] if count else 1)})
        return
    size = "1248"["bhwd".index(f.name[5])] if "prf" in f.name else "1"
    yield vary(f, {1: f"a1 + {size} * a{len(f.params)}"}, extra=["int64_t"])
    yield vary(f, {1: "a1 + 32"})


def neon_combinations(f):
    if re.match(r"vaes[ed]q", f.name):
        yield vary(f, {0: "a0 ^ a1", 1: "vdupq_n_u8(0)"})
    if re.match(r"v(qd)?m(ull|lal|lsl)_high_n", f.name):
        yield vary(f, {len(f.params) - 1: 77})
    if re.match(r"v(ab[ad]l|mull|ml[as]l|qdmull|qdml[as]l)_high_[su]", f.name):
        last, kind = len(f.params) - 1, suffix(f.params[-1])
        yield vary(f, {last: f"vdupq_n_{kind}(55)"})
        yield vary(f, {last: f"vdupq_n_{kind}(a{last + 1})"},
                   extra=["int32_t"])
    if re.match(r"v(mull|ml[as]l|qdmull|qdml[as]l|qr?dmulh)_[su](16|32)",
                f.name):
        first, kind = len(f.params) - 2, suffix(f.params[-1])
        yield vary(f, {first: f"vdup_lane_{kind}(a{first}, 1)"})
    if re.match(r"v(.?q(add|sub|r?shl))[sd]_[su]\d+$", f.name):
        yield vary(f, around=f.name + "({}, a2)", extra=f.params[1:])
    if f.name == "vmull_p64":
        yield vary(f, {0: "a2[0]", 1: "a3[0]"}, extra=["uint64x2_t"] * 2)


def ir_type(name):
    t = parse_type(name)
    if not t.bank or t.kind == "m":
        return "ptr" if t.bank else "void"
    if t.bank == "p":
        return "<vscale x 16 x i1>"
    element = {2: "half", 4: "float", 8: "double"}[t.size] \
        if t.kind == "f" else f"i{8 * t.size}"
    if not t.width:
        return f"<vscale x {16 // t.size} x {element}>"
    return f"<{t.width // t.size} x {element}>" if "x" in name else element


def ir_case(name, result, params, body):
    """The parameters are %a0 and so on, and the result is %r."""
    case = plain_case(Function(name, result, params))
    signature = ", ".join(f"{ir_type(t)} %a{i}" for i, t in enumerate(params))
    returned = "void" if result == "void" else ir_type(result) + " %r"
    case.ir = (f"define {ir_type(result)} @test_NAME({signature}) FEATURES "
               f"{{\n{body}\nret {returned}\n}}\n")
    return case


def call_case(intrinsic, result, params, more=""):
    args = ", ".join(f"{ir_type(t)} %a{i}" for i, t in enumerate(params))
    return ir_case(
        "v" + intrinsic.split(".")[-1], result, params,
        f"%r = call {ir_type(result)} @llvm.aarch64.{intrinsic}({args}{more})")


PAIRS = "<vscale x 2 x i1>"
NARROW_PREDICATE = (f"%p = call {PAIRS} @llvm.aarch64.sve.convert.from.svbool"
                    "(<vscale x 16 x i1> %a0)\n")
BYTES = "<vscale x 16 x i1>"
CLEAN_PREDICATE = (
    f"%lanes = call {BYTES} @llvm.aarch64.sve.convert.to.svbool"
    f"({PAIRS} splat (i1 1))\n%clean = and {BYTES} %a0, %lanes\n"
    + NARROW_PREDICATE.replace("%a0", "%clean"))


def unpacked_gathers():
    """32-bit offsets in 64-bit lanes."""
    wide = "<vscale x 2 x i64>"
    for letter, bits in zip("bhwd", (8, 16, 32, 64)):
        data = f"<vscale x 2 x i{bits}>"
        for sign in "su":
            for unit in ["offset"] + ["index"] * (bits > 8):
                mode = sign + "xtw" + ".index" * (unit == "index")
                start = (NARROW_PREDICATE +
                         f"%o = trunc {wide} %a2 to <vscale x 2 x i32>\n")
                where = f"{PAIRS} %p, ptr %a1, <vscale x 2 x i32> %o"
                params = ["svbool_t", "void *", "svint64_t"]
                tail = f"{sign}64{unit}_narrow"
                for load in "ld1", "ldff1":
                    for cast in ["sext", "zext"] if bits < 64 else ["bitcast"]:
                        yield ir_case(
                            f"sv{load}{letter}_gather_{tail}", "svint64_t",
                            params, start + f"%v = call {data} @llvm.aarch64."
                            f"sve.{load}.gather.{mode}({where})\n"
                            f"%r = {cast} {data} %v to {wide}")
                cast = "trunc" if bits < 64 else "bitcast"
                yield ir_case(
                    f"svst1{letter}_scatter_{tail}", "void",
                    params + ["svint64_t"],
                    start + f"%v = {cast} {wide} %a3 to {data}\ncall void @"
                    f"llvm.aarch64.sve.st1.scatter.{mode}({data} %v, {where})")


def sve_ir():
    yield from unpacked_gathers()
    yield ir_case("svrdffr", "svbool_t", [],
                  f"%r = call {BYTES} @llvm.aarch64.sve.rdffr()")
    for name in "sxtb", "uxtb", "sxth", "uxth", "sxtw", "uxtw":
        for old in "%a2", "poison":
            t = "<vscale x 2 x i64>"
            yield ir_case(
                f"sv{name}_x", "svint64_t", ["svbool_t"] + ["svint64_t"] * 2,
                NARROW_PREDICATE + f"%r = call {t} @llvm.aarch64.sve.{name}"
                f"({t} {old}, {PAIRS} %p, {t} %a1)")
    for name in "faddv", "fmaxv", "fminv", "fmaxnmv", "fminnmv", "fadda":
        t = "<vscale x 2 x float>"
        start = "float 1.0, " if name == "fadda" else ""
        case = ir_case(
            "sv" + name, "float32_t", ["svbool_t", "svint64_t"],
            NARROW_PREDICATE + f"%v = sitofp <vscale x 2 x i64> %a1 to {t}\n"
            f"%r = call float @llvm.aarch64.sve.{name}({PAIRS} %p, {start}"
            f"{t} %v)")
        # llc lets the bits between the predicate's lanes count.
        case.for_llc = (NARROW_PREDICATE, CLEAN_PREDICATE)
        yield case


def neon_ir():
    for vector in "int8x8_t", "int16x8_t", "int32x2_t", "int32x4_t":
        for name in "saddv", "uaddv", "smaxv", "umaxv", "sminv", "uminv":
            # LLVM leaves the bits above the lane open.
            case = call_case("neon." + name, "int32_t", [vector])
            case.function.result = re.sub(r"x\d+", "", vector)
            yield case
    for name in "saddv", "uaddv":
        yield call_case("neon." + name, "int64_t", ["int64x2_t"])
    for vector in "float16x4_t", "float16x8_t":
        # llc cannot select this, but adds neighbours for the generic sum.
        case = call_case("neon.faddv", "float16_t", [vector])
        case.for_llc = ("half @llvm.aarch64.neon.faddv(",
                        "reassoc half @llvm.vector.reduce.fadd(half -0.0, ")
        yield case
    for name in "addhn", "subhn":
        yield call_case("neon." + name, "int8x8_t", ["int16x8_t"] * 2)
        yield ir_case(
            "v" + name, "int8x16_t", ["int8x8_t"] + ["int16x8_t"] * 2,
            f"%n = call <8 x i8> @llvm.aarch64.neon.{name}(<8 x i16> %a1, "
            "<8 x i16> %a2)\n%r = shufflevector <8 x i8> %a0, <8 x i8> %n, "
            f"<16 x i32> <{', '.join(f'i32 {i}' for i in range(16))}>")
    for name in "frint32x", "frint32z", "frint64x", "frint64z":
        for t in "float32_t", "float64_t":
            yield call_case(name, t, [t])
    for stem in "crc32", "crc32c":
        for size in "bhwx":
            data = "int64_t" if size == "x" else "int32_t"
            yield call_case(stem + size, "int32_t", ["int32_t", data])
        for size, mask in ("b", 255), ("h", 65535):
            yield ir_case(
                "v" + stem, "int32_t", ["int32_t"] * 2,
                f"%d = and i32 %a1, {mask}\n%r = call i32 "
                f"@llvm.aarch64.{stem}{size}(i32 %a0, i32 %d)")
    for t in "int32_t", "int64_t":
        yield call_case("cls" + "64" * ("64" in t), "int32_t", [t])
        yield call_case("sdiv", t, [t, t])
        yield call_case("udiv", t, [t, t])
    yield call_case("fjcvtzs", "int32_t", ["float64_t"])


def combined_cases(header, functions):
    if header == "neon":
        chosen = [c for f in functions for c in neon_combinations(f)]
        chosen += neon_ir()
    else:
        # Signed and unsigned lanes, and those that are only moved, mostly
        # share their rules.
        functions = [f for f in functions if not re.search(
            r"(mf8|bf16|ld\w*_[uf]\d+|st\w*_[uf]\d+|[su]16_[mxz])$", f.name)
            or "cvt" in f.name or re.match(r"svld\w*u[bhw]", f.name)]
        chosen = [c for f in functions
                  for kind in (sve_arithmetic, sve_counts, sve_addresses)
                  for c in kind(f)]
        chosen += sve_ir()
    for number, case in enumerate(chosen):
        case.name += f"_{number}"
    return chosen
