// C++ exceptions, also through frames that hold SVE state.
//
// DEFINE: %{build} = %riffle-cxx -std=c++14 -Wno-deprecated -march=armv8.2-a+sve %s -o %t
// RUN: %{build} -O2 -static -fuse-ld=lld && %each-length %t
// RUN: %{build} -O0 -static -fuse-ld=lld && %each-length --bits 256 %t
// RUN: %{build} -O2 -fomit-frame-pointer -fno-asynchronous-unwind-tables \
// RUN:   -ffunction-sections -Wl,--gc-sections -mbranch-protection=standard
// RUN: %each-length --bits 512 %t
// RUN: %{build} -O2 -S && %cxx -x assembler %t -static -fuse-ld=lld -o %t.exe
// RUN: %qemu %t.exe

// Lint: -std=c++14
#include "Inputs/check.h"
#include <arm_sve.h>
#include <exception>
#include <initializer_list>

struct Base {
  int Code;
};
struct Derived : Base {
  Derived() : Base{8} {}
};

static int Trail;
struct Step {
  int Digit;
  ~Step() { Trail = 10 * Trail + Digit; }
};

NOINLINE void raise(int Kind) {
  if (Kind == 1)
    throw 7;
  if (Kind == 2)
    throw Derived();
  if (Kind == 3)
    throw 9.0;
}

NOINLINE int classify(int Kind) {
  Step Outer{1};
  try {
    Step Inner{2};
    raise(Kind);
    return 0;
  } catch (int N) {
    return N;
  } catch (Base &B) {
    return B.Code;
  }
}

// Assembly leaves the offsets of the calls unknown until it is parsed.
NOINLINE int rethrows(int Kind) {
  try {
    __asm__ volatile("nop\nnop");
    raise(0);
    Step Inner{3};
    return classify(Kind);
  } catch (...) {
    Step Handler{4};
    throw;
  }
}

NOINLINE void onlyIntegers(int Kind) throw(int) { raise(Kind); }

NOINLINE svint32_t vectorCallee(svint32_t V, int Kind) {
  svint32_t Local = V;
  ESCAPE(&Local);
  __asm__ volatile("dup z8.b, #0; dup z9.b, #0; dup z16.b, #0; pfalse p4.b"
                   :
                   :
                   : "z8", "z9", "z16", "p4");
  raise(Kind);
  return Local;
}

// An unwinder restores only the low halves of v8 to v15.
NOINLINE long keepsValues(double D, int Kind) {
  svint32_t V = svindex_s32(Kind, 1);
  svbool_t P = svwhilelt_b32(0, (int)svcntw() - Kind);
  __asm__("" : "+w"(V), "+Upa"(P));
  try {
    vectorCallee(svdup_s32(0), Kind);
  } catch (int N) {
    return svlastb(P, V) + long(D) + N;
  }
  return 0;
}

NOINLINE svint32_t vectorCatcher(svint32_t V) {
  try {
    return vectorCallee(V, 1);
  } catch (int) {
    return V;
  }
}

int main() {
  CHECK(classify(0) == 0 && classify(1) == 7 && classify(2) == 8);
  CHECK(Trail == 212121);
  Trail = 0;
  try {
    rethrows(3);
    CHECK(false);
  } catch (double D) {
    CHECK(D == 9 && Trail == 2134);
  }

  volatile double Hundred = 100;
  CHECK(keepsValues(Hundred, 1) == long(svcntw()) - 1 + 107);
  svint32_t Kept = svindex_s32(5, 2);
  __asm__("" : "+w"(Kept));
  CHECK(svlastb(svptrue_b32(), vectorCatcher(svindex_s32(0, 1))) ==
        int(svcntw()) - 1);
  CHECK(svlastb(svptrue_b32(), Kept) == 3 + 2 * int(svcntw()));

  std::set_unexpected([] { throw 11; });
  for (int Kind : {1, 2}) {
    try {
      onlyIntegers(Kind);
      CHECK(false);
    } catch (int N) {
      CHECK(N == (Kind == 1 ? 7 : 11));
    }
  }
}
