//===- Crypto.td - Neon's ciphers and hashes ---------------*- tablegen -*-===//

class CryptoCall<string Name> {
  Intrinsic Op = !cast<Intrinsic>("int_aarch64_crypto_" # Name);
}

multiclass CryptoFamily<list<string> Names, string Suffix, int Count,
                        list<ImmFor> Immediates = []> {
  foreach Name = Names in
    defm : InOrder<CryptoCall<Name>.Op, Named<Name, Suffix>, Count, [],
                   Immediates>;
}

let Requires = [AES] in {
  defm : CryptoFamily<["aese", "aesd"], "rr", 2>;
  defm : CryptoFamily<["aesmc", "aesimc"], "rr", 1>;
  // Each starts by adding its operands.
  foreach Name = ["aese", "aesd"] in
    def : Form<(Named<Name, "rr"> $a, $b), (Named<Name, "rr"> $b, $a)>;
}

let Requires = [SHA2] in {
  defm : CryptoFamily<["sha1su0", "sha256h", "sha256h2", "sha256su1"], "rrr",
                      3>;
  defm : CryptoFamily<["sha1su1", "sha256su0"], "rr", 2>;
  foreach Name = ["sha1c", "sha1m", "sha1p"] in
    def : Rule<(CryptoCall<Name>.Op $hash, $e, $words),
               (Named<Name, "rrr"> $hash, (f32 (Bitcast $e)), $words)>;
  def : Rule<(int_aarch64_crypto_sha1h $e),
             (Bitcast (I<"SHA1Hrr"> (f32 (Bitcast $e))))>;
}

let Requires = [SHA3] in {
  defm : CryptoFamily<["sha512h", "sha512h2", "sha512su1"], "", 3>;
  defm : CryptoFamily<["sha512su0", "rax1"], "", 2>;
  defm : CryptoFamily<["xar"], "", 2, [Imm<0, 63>]>;
  foreach Name = ["bcax", "eor3"] in
    foreach Sign = ["s", "u"] in
      defm : InOrder<CryptoCall<Name # Sign>.Op, Named<Name, "">, 3,
                     NeonInts128>;
}

let Requires = [SM4] in {
  defm : CryptoFamily<["sm3partw1", "sm3partw2", "sm3ss1"], "", 3>;
  defm : CryptoFamily<["sm3tt1a", "sm3tt1b", "sm3tt2a", "sm3tt2b"], "", 3,
                      [Imm<0, 3>]>;
  defm : CryptoFamily<["sm4e"], "", 2>;
  defm : InOrder<int_aarch64_crypto_sm4ekey, I<"SM4ENCKEY">, 2, []>;
}
