//===- Contract.td - Fuse multiplies and adds --------------*- tablegen -*-===//

defvar Fusable = [f16, f32, f64, v1f64] # NeonFloats # NeonHalves # SveFloats;
defvar Product = (Contract (FMul $a, $b));

def : Rule<(Contract (FAdd Product, $c)), (Fma $a, $b, $c), Fusable>;
def : Rule<(Contract (FSub $c, Product)), (Fma (FNeg $a), $b, $c), Fusable>;
def : Rule<(Contract (FSub Product, $c)), (Fma $a, $b, (FNeg $c)), Fusable>;
def : Rule<(Contract (FSub (FNeg Product), $c)),
           (Fma (FNeg $a), $b, (FNeg $c)), Fusable>;
