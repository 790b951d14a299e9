"""Loads and stores of every form, all within one shared buffer."""
from arithmetic import apply, cast, with_constant, without_nan
from ir import I32, I64, PTR, Type, constant, signed
from permutes import SVE, fills_register, weave

# The program's pointer lies inside the buffer, so offsets may be negative.
DATA_BYTES, DATA_POINTER = 32768, 12288


def offset(g, base, unit, index):
    """getelementptr, with a scalar or a vector index."""
    def model(machine, pointer, indices):
        size = unit.lanes(machine.vscale) * unit.bits // 8
        return [pointer[0] + signed(i, index.type.bits) * size
                for i in indices]

    return g.f.emit(index.type.of("ptr"),
                    f"getelementptr {unit}, {base}, {index}", model, base,
                    index)


def small_index(g, ty):
    index = with_constant(g, "and", g.value(ty), 63)
    return with_constant(g, "add", index, -20) if g.chance(0.4) else index


def address(g, ty):
    unit = ty.scalar if ty.bits in (8, 16, 32, 64) else Type("i8")
    pointer = g.data
    if g.counters and g.chance(0.7):
        counter = g.pick(g.counters)
        if counter.type == PTR:
            pointer = counter
        else:
            if g.chance(0.3):
                counter = apply(g, g.pick(["add", "mul", "shl"]), counter,
                                constant(counter.type, 1), flags=" nsw")
            if g.chance(0.5):
                counter = cast(g, counter, I64, is_signed=True)
            pointer = offset(g, pointer, unit, counter)
    elif g.chance(0.3):
        pointer = offset(g, pointer, unit, small_index(g, g.pick([I32, I64])))
    if ty.min_bits in (32, 64, 128, 256) and g.chance(0.3):
        return offset(g, pointer, ty, constant(I64, g.rng.randrange(-9, 10)))
    if g.chance(0.7):
        distance = g.pick([g.rng.randrange(8), g.rng.randrange(-40, 300)])
        return offset(g, pointer, g.pick([unit, unit, Type("i8")]),
                      constant(I64, distance))
    return pointer


def in_memory(ty):
    return ty.bits in (8, 16, 32, 64) or not ty.count and ty.bits % 8 == 0


def addresses(machine, ty, pointers):
    """Of each lane, from one pointer or from a vector of them."""
    if len(pointers) > 1:
        return pointers
    return [pointers[0] + i * ty.bits // 8
            for i in range(ty.lanes(machine.vscale))]


def load(g, ty):
    return load_from(g, address(g, ty), ty) if in_memory(ty) else None


def load_from(g, pointer, ty, flags=""):
    return g.f.emit(ty, f"load {flags}{ty}, {pointer}, align 1", lambda m, p: [
        m.read(at, ty) for at in addresses(m, ty, p)], pointer)


def store_to(g, pointer, value):
    value = without_nan(g, value)
    g.f.emit(None, f"store {value}, {pointer}, align 1",
             lambda m, v, p: m.write(p[0], value.type, v), value, pointer)


def masked_target(g, ty, contiguous, scattered):
    """An intrinsic's name, and its pointer or pointers."""
    if g.chance(0.6):
        return f"llvm.masked.{contiguous}", address(g, ty)
    indices = small_index(g, ty.of(g.pick(["i32", "i64"])))
    return f"llvm.masked.{scattered}", offset(g, g.data, ty.scalar, indices)


def masked_load(g, ty):
    if not ty.count or not in_memory(ty):
        return None
    name, pointers = masked_target(g, ty, "load", "gather")
    return load_active(g, name, pointers, g.value(ty.of("i1")), g.value(ty))


def load_active(g, name, pointers, mask, others):
    ty = others.type
    return g.f.call(
        ty, name, lambda m, p, mask, rest: [
            m.read(at, ty) if active else other
            for at, active, other in zip(addresses(m, ty, p), mask, rest)],
        pointers, mask, others)


def write_active(machine, ty, places, lanes, mask):
    for at, lane, active in zip(places, lanes, mask):
        if active:
            machine.write(at, ty, [lane])


def masked_store(g, ty):
    name, pointers = masked_target(g, ty, "store", "scatter")
    store_active(g, name, without_nan(g, g.value(ty)), pointers,
                 g.value(ty.of("i1")))


def store_active(g, name, value, pointers, mask):
    ty = value.type
    g.f.call(None, name, lambda m, v, p, on: write_active(
        m, ty, addresses(m, ty, p), v, on), value, pointers, mask)


def tuple_load(g, ty):
    if not fills_register(ty) or ty.element == "bfloat":
        return None
    ways, zero = g.pick([2, 3, 4]), 0.0 if ty.is_float else 0

    def model(machine, mask, pointer):
        places = addresses(machine, ty.resized(ty.count * ways), pointer)
        return [[machine.read(at, ty) if active else zero
                 for at, active in zip(places[i::ways], mask)]
                for i in range(ways)]

    return g.offer_all_but_one(g.call_for_fields(
        [ty] * ways, f"{SVE}ld{ways}.sret", model, g.value(ty.of("i1")),
        address(g, ty)))


def tuple_store(g, ty):
    ways = g.pick([2, 3, 4])

    def model(machine, *operands):
        *vectors, mask, pointer = operands
        places = addresses(machine, ty.resized(ty.count * ways), pointer)
        write_active(machine, ty, places, weave(*vectors),
                     weave(*[mask] * ways))

    g.f.call(None, f"{SVE}st{ways}", model,
             *(without_nan(g, g.value(ty)) for _ in range(ways)),
             g.value(ty.of("i1")), address(g, ty))


def neighbours(g, ty):
    """Loads and stores side by side, which may be paired but not reordered."""
    base = address(g, ty)
    for _ in range(g.rng.randint(2, 6)):
        unit = ty if g.chance(0.8) else Type("i8")
        pointer = offset(g, base, unit, constant(I64, g.rng.randrange(-1, 3)))
        if g.chance(0.5):
            store_to(g, pointer, g.value(ty))
        else:
            g.offer(load_from(g, pointer, ty))


def block_operation(g):
    """memset or memmove, short enough to be expanded or else not."""
    byte, size = Type("i8"), g.rng.randrange(g.pick([20, 70, 300]))
    rest = constant(I64, size), constant(Type("i1"), 0)
    if g.chance(0.5):
        g.f.call(None, "llvm.memset",
                 lambda m, p, x, *_: m.write(p[0], byte, x * size),
                 address(g, byte), g.value(byte), *rest)
    else:
        g.f.call(None, "llvm.memmove", lambda m, p, q, *_: m.write(
            p[0], byte, m.memory[q[0]:q[0] + size]),
            address(g, byte), address(g, byte), *rest)


def store(g, ty):
    if g.chance(0.1):
        block_operation(g)
    elif in_memory(ty) and ty.min_bits in (32, 64, 128) and g.chance(0.3):
        neighbours(g, ty)
    elif fills_register(ty) and ty.element != "bfloat" and g.chance(0.4):
        tuple_store(g, ty)
    elif ty.count and in_memory(ty) and g.chance(0.4):
        masked_store(g, ty)
    elif in_memory(ty):
        store_to(g, address(g, ty), g.value(ty))


def through_stack(g, ty):
    """A volatile round trip through a stack slot."""
    if ty.bits == 1 and ty.count or ty.min_bits > 256:
        return None
    value, slot = g.value(ty), g.f.new_value(PTR)
    line = (f"{slot.name} = alloca {ty}, i32 {g.pick([1, 1, 1, 40, 300])}, "
            f"align {16 if ty.scalable else g.pick([16, 16, 16, 64])}")
    # Outside the entry block, an alloca moves the stack pointer.
    (g.f.block if g.chance(0.2) else g.f.blocks[0]).lines.insert(0, line)
    g.f.block.lines.append(f"store volatile {value}, {slot}, align 16")
    return g.f.emit(ty, f"load volatile {ty}, {slot}, align 16",
                    lambda m, v: v, value)


PRODUCERS = {load: 3, masked_load: 2, tuple_load: 3, through_stack: 0.7}
