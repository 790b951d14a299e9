// The corners of the permutes and of the types that they work on, each with its
// right value.
//
// RUN: %cc -O2 -march=armv9-a+bf16 -S -emit-llvm %s -o %t.ll
// RUN: riffle-llc -filetype=obj %t.ll -o %t.o
// RUN: riffle-llc -filetype=obj %S/Inputs/traps.ll -mattr=+sve -o %t.more.o
// RUN: %link %t.o %t.more.o -o %t
// RUN: %each-length %t
#include <arm_sve.h>
#include <stdio.h>

static int Failures;
#define EXPECT(Condition)                                                      \
  (Failures += (Condition) ? 0 : printf("line %d: %s\n", __LINE__, #Condition))

// The optimiser cannot see through these.
#define OPAQUE(Name, Type)                                                     \
  __attribute__((noinline, weak)) Type Name(Type X) { return X; }
OPAQUE(bytes, svuint8_t)
OPAQUE(mask, svbool_t)
OPAQUE(number, uint64_t)

// In Inputs/traps.ll.
svbool_t reverse_words_of_mask(svbool_t);
int last_of_word_mask_under_byte_mask(uint64_t Count);
void unpacked_floats_as_halves(const float *A, const float *B, uint16_t *Out);
svuint32_t splice_right_by_all_that_is_sure(svuint32_t, svuint32_t);

static int same(svuint8_t A, svuint8_t B) {
  return !svptest_any(svptrue_b8(), svcmpne(svptrue_b8(), A, B));
}

static void predicates(void) {
  // Reversing keeps the bits between lanes, and widening must clear them.
  svbool_t All = mask(svptrue_b8());
  EXPECT(svcntp_b8(All, reverse_words_of_mask(All)) == svcntw());
  EXPECT(svcntp_b8(All, svrev_b32(All)) == svcntb());
  // The last byte lies between the lanes of a mask of words.
  EXPECT(!last_of_word_mask_under_byte_mask(1000));
  // A pattern that does not fit has no lanes.
  svuint8_t A = bytes(svindex_u8(1, 1)), B = bytes(svdup_u8(0));
  EXPECT(svlastb(svptrue_b8(), svsplice(svptrue_pat_b8(SV_VL32), A, B)) ==
         (svcntb() == 32 ? 32 : 0));
  EXPECT(svlasta(svpfalse(), svsplice(svptrue_pat_b8(SV_VL32), A, B)) ==
         (svcntb() >= 32));
  // With no active lane, lasta gives the first and lastb the last.
  EXPECT(svlasta(mask(svpfalse()), A) == 1);
  EXPECT(svlastb(mask(svpfalse()), A) == (uint8_t)svcntb());
  EXPECT(svlastb(svpfalse(), svrev(A)) == 1);
}

static void unpackedFloats(void) {
  float A[32], B[32];
  uint16_t Out[64];
  for (int I = 0; I != 32; ++I)
    A[I] = 1, B[I] = -2;
  unpacked_floats_as_halves(A, B, Out);
  EXPECT(Out[0] == 0 && Out[1] == 0x4000 && Out[2] == 0 && Out[3] == 0xc080);
}

static void slides(void) {
  svuint8_t A = bytes(svindex_u8(0, 1)), B = bytes(svdup_u8(200));
  // An offset past the end counts as none, so offsets do not add up.
  EXPECT(svlasta(svpfalse(), svext(A, B, 16)) == (svcntb() == 16 ? 0 : 16));
  svuint8_t Once = svext(A, A, 12);
  EXPECT(svlasta(svpfalse(), svext(Once, Once, 12)) == 24 % svcntb());
  svuint32_t Spliced =
      splice_right_by_all_that_is_sure(svindex_u32(0, 1), svdup_u32(99));
  EXPECT(svlasta(svpfalse(), Spliced) == svcntw() - 4);
}

static void quadwords(void) {
  svuint8_t A = bytes(svindex_u8(1, 1)), Zero = svdup_u8(0);
  EXPECT(svlasta(svpfalse(), svdupq_lane(A, 3)) == (svcntb() > 48 ? 49 : 0));
  EXPECT(svlasta(svpfalse(), svdupq_lane(A, 4)) == (svcntb() > 64 ? 65 : 0));
  EXPECT(same(svdupq_lane(A, number(16)), Zero));
  // The index is doubled, and wraps.
  EXPECT(same(svdupq_lane(A, 1ULL << 63), svdupq_lane(A, 0)));
  EXPECT(same(svdupq_lane(A, number(1ULL << 63)), svdupq_lane(A, 0)));
}

static void byteIndices(void) {
  svuint8_t A = bytes(svdup_u8(1)), B = bytes(svdup_u8(2)),
            Last = svdup_u8(255);
  EXPECT(same(svtbl(A, Last), svdup_u8(svcntb() == 256)));
  EXPECT(same(svtbl2(svcreate2(A, B), Last), svdup_u8(svcntb() == 256   ? 1
                                                      : svcntb() == 128 ? 2
                                                                        : 0)));
}

int main(void) {
  predicates();
  unpackedFloats();
  slides();
  quadwords();
  byteIndices();
  return Failures != 0;
}
