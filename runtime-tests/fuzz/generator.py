"""Seeded random programs: their types, control flow, calls and pressure.

A program is `void case(ptr data, ptr out)`. It reads and writes `data`, and
stores in `out` each value that nothing else uses.
"""
import itertools
import random

import arithmetic
import memory
import permutes
from arithmetic import apply, cast, compare, with_constant
from ir import FLOATS, I1, I32, I64, PTR, Function, Machine, Type, constant

WEIGHTS = {**arithmetic.PRODUCERS, **permutes.PRODUCERS, **memory.PRODUCERS}
PRODUCERS, TOTALS = list(WEIGHTS), list(itertools.accumulate(WEIGHTS.values()))
INTEGERS = ["i8", "i16", "i32", "i64"]
ODD_INTEGERS = ["i3", "i13", "i24", "i33", "i65", "i128", "i128", "i200"]
# The features, and the values of vscale that they allow.
ANY = [1, 2, 4, 8, 16]
TARGETS = [("+neon", ANY), ("+neon,+fullfp16,+dotprod", ANY), ("+sve", ANY),
           ("+sve", ANY), ("+sve2", ANY), ("+sve2,+bf16,+i8mm", ANY),
           ("+sve2,+bf16,+i8mm", ANY), ("+sve", [2]), ("+sve2,+bf16", [4]),
           ("+sve2", [1]), ("+sve", [2, 4, 8, 16])]
NUMBERS = [0, 0, 0, 1, 1, -1, -1, 2, 3, 4, 7, 8, 15, 16, 31, 127, 128, -128,
           255, 256, 4095, 4096, 0xff00, 0xffff, 0x00ff00ff00ff00ff]
FRACTIONS = [0.0, 0.0, -0.0, 0.5, 1, 1, -1, 2, 0.1, 3.75, -31, 1e4, 1e-6]


class Program:
    """With `trace`, every value is stored, so the first wrong one shows."""
    label = ""

    def __init__(self, seed, trace=False, target=None):
        self.name, self.trace = f"case{seed}", trace
        self.rng = rng = random.Random(seed)
        self.features, self.vscales = target or rng.choice(TARGETS)
        self.elements = rng.sample(INTEGERS, 2) + rng.sample(
            [*FLOATS, *INTEGERS], 2) + ["i1"]
        self.types = [self.random_type() for _ in range(rng.randint(1, 3))]
        self.functions = []
        self.slots = []  # The offset in `out` of each value stored there.
        self.out_bytes = 0
        self.entry = self.build()

    def build(self):
        size = self.rng.choice([1, 2, 3, 5, 8, 12, 20])
        return Generator(self, []).finish(size, None)

    def random_type(self):
        rng = self.rng
        element, kind = rng.choice(self.elements), rng.random()
        if kind < 0.25:
            odd = rng.random() < 0.2
            return Type(rng.choice(ODD_INTEGERS) if odd else element)
        count = 128 // max(Type(element).bits, 8)
        if rng.random() < 0.5:
            count = rng.choice([1, 2, 2, 3, 4, 4, 5, 6, 8, 8, 12, 16, 32])
        return Type(element, count, "sve" in self.features and kind > 0.5)

    def text(self):
        attributes = f'noinline "target-features"="+neon,{self.features}"'
        if "sve" in self.features:
            least, most = self.vscales[0], self.vscales[-1]
            attributes += f" vscale_range({least},{most})"
        return "".join(f.text(attributes) for f in self.functions)

    def expected(self, vscale, data):
        """The contents of `data` and `out`, end to end, after a run."""
        machine = Machine(vscale, data + bytes(self.out_bytes))
        self.entry.run(machine, [memory.DATA_POINTER], [len(data)])
        return machine.memory


class Generator:
    """Builds one function of a program."""

    def __init__(self, program, parameters):
        self.program, self.rng = program, program.rng
        self.features = program.features
        self.has_sve = "sve" in self.features
        number = len(program.functions)
        self.f = Function(program.name + f".{number}" * (number > 0),
                          [PTR, PTR, *parameters])
        program.functions.append(self.f)
        # `values` holds those that dominate the point of insertion.
        self.data, self.out, *self.values = self.f.arguments
        self.counters = []
        self.depth = 0

    def pick(self, options):
        return options[int(self.rng.random() * len(options))]

    def chance(self, probability):
        return self.rng.random() < probability

    def sibling(self, ty):
        """A type with as many lanes as `ty`."""
        kin = [t for t in self.program.types if t[1:] == ty[1:]]
        if kin and self.chance(0.5):
            return self.pick(kin)
        return ty.of(self.pick(self.program.elements))

    def vector_of(self, ty):
        """A vector of the scalar `ty`, if the program has such shapes."""
        shape = self.pick(self.program.types)
        if shape.count and not ty.count and ty.bits in (1, 8, 16, 32, 64):
            return shape.of(ty.element)
        return None

    def any_type(self):
        ty = self.pick(self.program.types)
        return self.sibling(ty) if self.chance(0.3) else ty

    def offer(self, value):
        """Lets later instructions use `value`."""
        self.values.append(value)
        if self.program.trace:
            used = value.used
            self.observe(value)
            value.used = used
        return value

    def offer_all_but_one(self, values):
        chosen = values.pop(self.rng.randrange(len(values)))
        for value in values:
            self.offer(value)
        return chosen

    def call_for_fields(self, types, name, model, *operands):
        """Calls a function that returns a structure, and takes it apart."""
        whole = self.f.call(f"{{{', '.join(map(str, types))}}}", name, model,
                            *operands)
        return [self.f.emit(ty, f"extractvalue {whole}, {i}",
                            lambda m, fields, i=i: fields[i], whole)
                for i, ty in enumerate(types)]

    def constant(self, ty):
        def lane():
            if ty.is_float:
                return self.pick(FRACTIONS)
            top = 1 << ty.bits - 1
            return self.pick(NUMBERS if self.chance(0.75) else
                             [top, top - 1, self.rng.getrandbits(ty.bits)])

        varied = ty.count and not ty.scalable and self.chance(0.3)
        count = ty.count if varied else 1
        return constant(ty, *(lane() for _ in range(count)))

    def value(self, ty):
        """An operand: a constant, an earlier value or a new expression."""
        if self.chance(0.15):
            return self.constant(ty)
        known = [v for v in self.values if v.type == ty]
        if known and (self.depth > 1 or self.chance(0.75)):
            return self.pick(known[-3:] if self.chance(0.5) else known)
        if self.depth > 1 or self.chance(0.4):
            return self.offer(self.leaf(ty))
        return self.produce(ty)

    def leaf(self, ty):
        self.depth += 2
        if ty.bits == 1:
            filling = {1: "i64", 2: "i64", 8: "i16", 16: "i8", 32: "i8"}
            source = ty.of(filling.get(ty.count, "i32"))
            value = compare(self, "slt", memory.load(self, source),
                            constant(source, self.pick([0, 0, 1, 100])))
        elif not memory.in_memory(ty):
            whole_bytes = ty.of(f"i{(ty.bits + 7) // 8 * 8}")
            value = cast(self, memory.load(self, whole_bytes), ty)
        elif ty.is_float and self.chance(0.5):
            value = cast(self, memory.load(self, ty.of("i8")), ty, True)
        else:
            value = memory.load(self, ty)
        self.depth -= 2
        return value

    def produce(self, ty):
        self.depth += 1
        value = None
        while not value:
            producer, = self.rng.choices(PRODUCERS, cum_weights=TOTALS)
            value = producer(self, ty)
        self.depth -= 1
        return self.offer(value)

    def observe(self, value):
        program, ty = self.program, value.type
        stored = value if ty.bits % 8 == 0 else cast(
            self, value, ty.of(f"i{(ty.bits + 7) // 8 * 8}"))
        slot = memory.offset(self, self.out, Type("i8"),
                             constant(I64, program.out_bytes))
        memory.store_to(self, slot, stored)
        program.slots.append((program.out_bytes, stored.type, value, self.f))
        size = stored.type.lanes(program.vscales[-1]) * stored.type.bits // 8
        program.out_bytes += (size + 15) // 16 * 16

    def observe_unused(self, start):
        for value in self.values[start:]:
            if not value.used:
                self.observe(value)

    def statements(self, size):
        while size > 0:
            kind, inner = self.rng.random(), self.rng.randint(1, size)
            if kind < 0.2 and size > 1:
                self.pick([self.counted_loop, self.counted_loop, self.graph,
                           self.graph, self.predicated_loop])(inner - 1)
            elif kind < 0.25 and size > 2:
                self.pressure(inner - 1)
            elif kind < 0.31 and len(self.program.functions) < 4:
                self.call(inner - 1)
            else:
                inner = 1
                if kind < 0.35:
                    self.f.call(None, "clobber", lambda machine: None)
                elif kind < 0.47:
                    memory.store(self, self.any_type())
                else:
                    self.produce(self.any_type())
            size -= inner

    def pressure(self, size):
        """Keeps more values alive than there are registers."""
        ty = self.any_type()
        count = self.rng.randint(8, 40) // max(1, ty.min_bits // 256)
        live = [self.offer(self.leaf(ty)) for _ in range(count)]
        self.statements(size)
        self.rng.shuffle(live)
        for value in live:
            self.observe(value)

    def call(self, size):
        types = [self.any_type()
                 for _ in range(self.pick([0, 1, 2, 3, 5, 11]))]
        result = self.any_type()
        callee = Generator(self.program, types).finish(size, result)
        self.offer(self.f.call(result, callee.name, callee.run, self.data,
                               self.out, *map(self.value, types)))

    def add_phis(self, block):
        return [self.f.phi(block, self.any_type())
                for _ in range(self.pick([0, 1, 1, 2, 3, 6]))]

    def jump(self, targets, selector=None, given=None):
        """Ends the block, with `given` or random values for the phis."""
        for target in dict.fromkeys(targets):
            for phi, incoming in target.phis.items():
                value = (given or {}).get(phi) or self.value(phi.type)
                value.used = True
                incoming[self.f.block] = value
        self.f.branch(targets, selector)

    def counted_loop(self, size):
        """A loop whose counter, and maybe a pointer, feed its addresses."""
        f, ty = self.f, self.pick([I32, I64, I64])
        start = constant(ty, self.pick([0, 0, 0, 1, 5, -3]))
        stride = self.pick([1, 1, 2, 4, -1, -2])
        step = constant(ty, stride)
        if self.has_sve and self.chance(0.4):
            step = apply(self, "mul", self.vscale(ty), step)
        trips = with_constant(self, "and", self.value(ty), 3)
        trips = with_constant(self, "add", trips, 1)
        end = apply(self, "add", apply(self, "mul", trips, step), start)
        body, after = f.new_block(), f.new_block()
        carried = self.add_phis(body)
        counter, pointer = f.phi(body, ty), f.phi(body, PTR)
        self.jump([body], given={counter: start, pointer: self.data})

        f.block, first = body, len(self.values)
        for phi in carried + [counter] * self.chance(0.3):
            self.offer(phi)
        self.counters += [counter, counter, pointer]
        self.statements(size + 1)
        following = {
            counter: apply(self, "add", counter, step, flags=" nsw"),
            pointer: memory.offset(self, pointer, self.pick([I32, I64]), step),
            **{phi: self.value(phi.type) for phi in carried}}
        if self.chance(0.5):
            self.observe_unused(first)
        test = self.pick(["eq", "ne", "slt" if stride > 0 else "sgt"])
        self.jump([body, after] if test == "eq" else [after, body],
                  compare(self, test, following[counter], end), following)
        f.block = after
        if self.chance(0.7):
            del self.counters[-3:]

    def predicated_loop(self, size):
        """A loop that runs while the first lane of its mask is active."""
        if not self.has_sve:
            return self.counted_loop(size)
        f, mask = self.f, Type("i1", self.pick([2, 4, 8, 16]), True)
        zero, name = constant(I64, 0), self.pick(permutes.WHILE_BELOW)
        end = with_constant(self, "and", self.value(I64), 3 * mask.count)
        step = with_constant(self, "mul", self.vscale(I64), mask.count)
        body, after = f.new_block(), f.new_block()
        carried = self.add_phis(body)
        counter, active = f.phi(body, I64), f.phi(body, mask)
        self.jump([body], given={counter: zero, active: permutes.while_below(
            self, name, mask, zero, end)})

        f.block = body
        for phi in *carried, active:
            self.offer(phi)
        self.counters += [counter]
        self.statements(size + 1)
        start = apply(self, "add", counter, step, flags=" nuw")
        more = permutes.while_below(self, name, mask, start, end)
        self.jump([after, body], permutes.extract(self, more, zero),
                  {counter: start, active: more})
        f.block = after
        self.counters.remove(counter)

    def vscale(self, ty):
        return self.f.call(ty, "llvm.vscale", lambda m: [m.vscale])

    def graph(self, size):
        """Blocks with arbitrary edges, so that loops may be irreducible.

        Every block but the last goes on to the next one or beyond. An edge
        that goes back is taken only while there is fuel left.
        """
        f, count = self.f, self.rng.randint(3, 7)
        edges = [[i + 1, *(self.rng.randrange(1 if self.chance(0.3) else i + 1,
                                              count)
                           for _ in range(self.pick([0, 1, 1, 1, 1, 2, 6])))]
                 for i in range(count - 1)]
        blocks = [f.block, *(f.new_block() for _ in range(count - 1))]
        phis = [[], *map(self.add_phis, blocks[1:])]
        fuel = [constant(I32, 8), *(f.phi(b, I32) for b in blocks[1:])]
        outer, counters, defined = self.values, self.counters, []
        for i, above in enumerate(dominators(edges)):
            f.block = blocks[i]
            self.values = outer + [v for j in above for v in defined[j]]
            self.counters, first = list(counters), len(self.values)
            for phi in phis[i]:
                self.offer(phi)
            self.statements((size + self.rng.randrange(count)) // count)
            if i < len(edges):
                left = with_constant(self, "add", fuel[i], -1)
                selector = self.selector(len(edges[i]), left
                                         if min(edges[i]) <= i else None)
                self.observe_unused(first)
                self.jump([blocks[j] for j in edges[i]], selector,
                          dict.fromkeys(fuel, left))
            defined.append(self.values[first:])

    def selector(self, ways, fuel):
        """Chooses among `ways` edges, and the first once `fuel` is spent."""
        if ways == 1:
            return None
        choice = self.value(I1) if ways == 2 else with_constant(
            self, "and", self.value(Type(self.pick(INTEGERS))), 7)
        if not fuel:
            return choice
        more = compare(self, "sgt", fuel, constant(I32, 0))
        return arithmetic.select(self, more, choice, constant(choice.type, 0))

    def finish(self, size, result):
        self.statements(size)
        if result:
            self.f.result = self.value(result)
            self.f.result.used = True
        self.observe_unused(0)
        return self.f


def dominators(edges):
    """For each block, the earlier blocks that every path to it crosses."""
    def reachable(without):
        seen, work = {without}, [0]
        while work:
            if (block := work.pop()) not in seen:
                seen.add(block)
                work += edges[block] if block < len(edges) else []
        return seen

    reached = [reachable(block) for block in range(len(edges))]
    return [[j for j in range(i) if i not in reached[j]]
            for i in range(len(edges) + 1)]
