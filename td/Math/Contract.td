//===- Contract.td - Fuse multiplies and adds --------------*- tablegen -*-===//

defvar Fusable = [f16, f32, f64, v1f64] # NeonFloats # NeonHalves # SveFloats;
defvar Product = (Contract (FMul $a, $b));

def : Rule<(Contract (FAdd Product, $c)), (Fma $a, $b, $c), Fusable>;
def : Rule<(Contract (FSub $c, Product)), (Fma (FNeg $a), $b, $c), Fusable>;
def : Rule<(Contract (FSub Product, $c)), (Fma $a, $b, (FNeg $c)), Fusable>;
def : Rule<(Contract (FSub (FNeg Product), $c)),
           (Fma (FNeg $a), $b, (FNeg $c)), Fusable>;

// A sum of products that is added to something needs no multiply of its own.
defvar XTimesY = (Contract (FMul $x, $y));
defvar UTimesV = (Contract (FMul $u, $v));
class Loose<dag Sum> { dag Node = (Relaxed (Contract Sum)); }
def : Rule<Loose<(FAdd Loose<(FAdd XTimesY, Product)>.Node, $c)>.Node,
           (Fma $a, $b, (Fma $x, $y, $c)), Fusable>;
def : Rule<Loose<(FAdd Loose<(FSub XTimesY, Product)>.Node, $c)>.Node,
           (Fma (FNeg $a), $b, (Fma $x, $y, $c)), Fusable>;
def : Rule<Loose<(FAdd Loose<(Fma $a, $b, XTimesY)>.Node, $c)>.Node,
           (Fma $a, $b, (Fma $x, $y, $c)), Fusable>;
defvar TwoProducts = Loose<(FAdd XTimesY, UTimesV)>.Node;
def : Rule<Loose<(FAdd Loose<(FAdd TwoProducts, Product)>.Node, $c)>.Node,
           (Fma $a, $b, (Fma $u, $v, (Fma $x, $y, $c))), Fusable>;

// Neon has no such instruction.
def : Rule<(Relaxed (FNeg (Fma $a, $b, $c))), (Fma (FNeg $a), $b, (FNeg $c)),
           [f16, f32, f64] # SveFloats>;
