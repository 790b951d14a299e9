//===- Memory.td - Neon's lists of registers --------------*- tablegen -*-===//

// With one lane in each register there is nothing to interleave.
defvar OneLaneTypes = [v1i64, v1f64];
defvar ManyLaneTypes = !listremove(NeonTypes, OneLaneTypes);

foreach Count = 2...4 in {
  defvar List = NeonListNames[Count] # "v{A}";
  defvar Names = !foreach(Member, !range(Count), "v" # Member);
  defvar Members = !dag(Same, ?, Names);
  defvar Typed = !con((Same T:$v0), !dag(Same, ?, !tail(Names)));

  defvar Load = NeonCall<"ld" # Count>.Op;
  defm : InOrder<Load, I<"LD" # Count # List>, 1, ManyLaneTypes>;
  defm : InOrder<Load, I<"LD1" # List>, 1, OneLaneTypes>;
  defm : InOrder<NeonCall<"ld1x" # Count>.Op, I<"LD1" # List>, 1, NeonTypes>;
  defm : NeonFamily<["ld" # Count # "r"], "v{A}", 1, NeonTypes>;

  defvar From = !con(Typed, (Same $address));
  defvar To = !con(Members, (Same $address));
  defvar Store = !setdagop(From, NeonCall<"st" # Count>.Op);
  def : Rule<Store, !setdagop(To, I<"ST" # Count # List>), ManyLaneTypes>;
  def : Rule<Store, !setdagop(To, I<"ST1" # List>), OneLaneTypes>;
  def : Rule<!setdagop(From, NeonCall<"st1x" # Count>.Op),
             !setdagop(To, I<"ST1" # List>), NeonTypes>;

  foreach Name = ["ld" # Count, "st" # Count] in
    def : Rule<!setdagop(!con(Typed,
                              (Same ImmFor<"0", "lanes-1">:$i, $address)),
                         NeonCall<Name # "lane">.Op),
               !setdagop(!con(Members, (Same $i, $address)),
                         Named<Name, "i{bits}">), NeonTypes>, Needs<[Neon]>;
}
