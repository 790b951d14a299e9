// Highway's shuffles on every lane width, each checked against its definition.
#include "highway.h"

template <typename T> struct Shuffles {
  hn::ScalableTag<T> d;
  static constexpr size_t block = 16 / sizeof(T);
  // Two vectors, end to end.
  T in[512 / sizeof(T)], out[1024 / sizeof(T)];

  // Lane i of the shuffle must be lane source(i) of the two inputs.
  template <typename Shuffle, typename Source>
  HWY_NOINLINE void check(Shuffle shuffle, Source source) {
    size_t n = hn::Lanes(d);
    hn::StoreU(shuffle(hn::LoadU(d, in), hn::LoadU(d, in + n)), d, out);
    for (size_t i = 0; i < n; ++i)
      CHECK(out[i] == in[source(i)]);
  }

#define SHUFFLE(shuffle, source)                                               \
  check([&](auto a, [[maybe_unused]] auto b) { return hn::shuffle; },          \
        [&](size_t i) { return source; })

  void run(uint64_t &state) {
    size_t n = hn::Lanes(d), half = n / 2;
    for (T &lane : in)
      lane = static_cast<T>(next_random(&state));
    SHUFFLE(Reverse(d, a), n - 1 - i);
    SHUFFLE(OddEven(a, b), i % 2 ? i : n + i);
    SHUFFLE(ConcatEven(d, b, a), 2 * i);
    SHUFFLE(ConcatOdd(d, b, a), 2 * i + 1);
    SHUFFLE(ConcatLowerLower(d, b, a), i < half ? i : half + i);
    SHUFFLE(ConcatUpperUpper(d, b, a), i < half ? half + i : n + i);
    SHUFFLE(ConcatLowerUpper(d, b, a), half + i);
    SHUFFLE(ConcatUpperLower(d, b, a), i < half ? i : n + i);
    SHUFFLE(InterleaveLower(d, a, b),
            i % 2 * n + i / block * block + i % block / 2);
    SHUFFLE(InterleaveUpper(d, a, b),
            i % 2 * n + i / block * block + (i % block + block) / 2);
    SHUFFLE(OddEvenBlocks(a, b), i / block % 2 ? i : n + i);
    if constexpr (sizeof(T) > 1) {
      SHUFFLE(Reverse2(d, a), i ^ 1);
      SHUFFLE(Broadcast<1>(a), i / block * block + 1);
      checkCompress(n);
    }
    if constexpr (sizeof(T) > 2) {
      SHUFFLE(DupEven(a), i & ~size_t(1));
      SHUFFLE(DupOdd(a), i | 1);
    }
    if constexpr (sizeof(T) == 4) {
      SHUFFLE(Shuffle0123(a), i ^ 3);
      SHUFFLE(Shuffle1032(a), i ^ 2);
      SHUFFLE(Shuffle0321(a), i / 4 * 4 + (i + 1) % 4);
    }
    checkInterleave(n);
  }

  HWY_NOINLINE void checkCompress(size_t n) {
    auto v = hn::LoadU(d, in);
    size_t count = hn::CompressStore(v, hn::Gt(v, hn::Set(d, in[0])), d, out);
    size_t next = 0;
    for (size_t i = 0; i < n; ++i)
      if (in[i] > in[0])
        CHECK(out[next++] == in[i]);
    CHECK(next == count);
  }

  HWY_NOINLINE void checkInterleave(size_t n) {
    auto a = hn::LoadU(d, in), b = hn::LoadU(d, in + n);
    hn::StoreInterleaved3(a, b, a, d, out);
    for (size_t i = 0; i < 3 * n; ++i)
      CHECK(out[i] == in[i / 3 + (i % 3 == 1) * n]);
  }
};

int main() {
  uint64_t state = 1;
  for (int round = 0; round < 50; ++round) {
    Shuffles<uint8_t>().run(state);
    Shuffles<int16_t>().run(state);
    Shuffles<uint32_t>().run(state);
    Shuffles<float>().run(state);
    Shuffles<int64_t>().run(state);
  }
  puts("ok");
}
