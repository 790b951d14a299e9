//===- Fields.td - Shifts and masks of whole bytes ---------*- tablegen -*-===//
//
// These reach a field that already lies in the right lane. Their rules are
// with the other generic operations.
//
//===----------------------------------------------------------------------===//

class FieldMap<string Name, int W, string Where, dag Node>
    : LaneMap<Name, W, Where, [OnVectors<Node, W>]> {
  let LaneBytes = 1;
  let Immediates = !range(1, W);
  let Pairs = WithFields;
}

foreach W = [2, 4, 8] in {
  let OnNeon = true in {
    def : FieldMap<"lsr", W, "i % w + k < w ? i + k : Zero",
                   (LShr First, VectorBits)>;
    def : FieldMap<"lsl", W, "i % w >= k ? i - k : Zero",
                   (Shl First, VectorBits)>;
  }
  def : FieldMap<"asr", W, "i % w + k < w ? i + k : sign(i | (w - 1))",
                 (AShr First, VectorBits)>;

  let Immediates = !filter(K, LaneWidths, !lt(K, W)) in {
    let Cost = !add(OneInstruction, MayNeedCopy) in
    def : FieldMap<"uxt", W, "i % w < k ? i : Zero", (And First, LowBytes)>;
    let Cost = !add(OneInstruction, NeedsConstant) in
    def : FieldMap<"sxt", W, "i % w < k ? i : sign(i / w * w + k - 1)",
                   (SExtInReg First, LiteralBits)>;
  }
}
