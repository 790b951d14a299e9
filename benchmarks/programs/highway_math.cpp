// Highway's vector math functions, checked against the C library's.
#include "highway.h"

#include <hwy/contrib/math/math-inl.h>

#include <cmath>
#include <limits>

template <typename T, typename Function>
static void compare(Function function, double (*exact)(double), T low, T high) {
  constexpr size_t count = 1024, stride = 13;
  static T in[count], out[count];
  for (size_t i = 0; i < count; ++i)
    in[i] = low + (high - low) * i / count;
  hn::ScalableTag<T> d;
  for (size_t i = 0; i < count; i += hn::Lanes(d))
    hn::StoreU(function(d, hn::LoadU(d, in + i)), d, out + i);
  for (size_t i = 0; i < count; i += stride) {
    double expected = exact(in[i]), epsilon = std::numeric_limits<T>::epsilon();
    CHECK(std::abs(out[i] - expected) <=
          8 * epsilon * (std::abs(expected) + 1));
  }
}

#define COMPARE(Vector, scalar, low, high)                                     \
  compare<T>([](auto d, auto v) { return hn::Vector(d, v); }, scalar, low, high)

template <typename T> static void compareAll() {
  COMPARE(Acos, acos, -1, 1);
  COMPARE(Acosh, acosh, 1, 100);
  COMPARE(Asin, asin, -1, 1);
  COMPARE(Asinh, asinh, -50, 50);
  COMPARE(Atan, atan, -50, 50);
  COMPARE(Atanh, atanh, -0.875, 0.875);
  COMPARE(Cos, cos, -30, 30);
  COMPARE(Exp, exp, -20, 20);
  COMPARE(Expm1, expm1, -20, 20);
  COMPARE(Log, log, 0.25, 1000);
  COMPARE(Log10, log10, 0.25, 1000);
  COMPARE(Log1p, log1p, 0, 1000);
  COMPARE(Log2, log2, 0.25, 1000);
  COMPARE(Sin, sin, -30, 30);
  COMPARE(Sinh, sinh, -20, 20);
  COMPARE(Tanh, tanh, -20, 20);
}

int main() {
  compareAll<float>();
  compareAll<double>();
  puts("ok");
}
