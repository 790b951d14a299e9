//===- Type.h - Register types ----------------------------------*- C++ -*-===//

#ifndef RIFFLE_MIR_TYPE_H
#define RIFFLE_MIR_TYPE_H

#include "riffle/MIR/Register.h"
#include <iterator>

namespace riffle {

enum class Ty : uint8_t {
#define RIFFLE_TYPE(Name, ...) Name,
#include "riffle/MIR/Types.def"
};

enum class Shape : uint8_t { None, Scalar, Neon, Sve, Predicate };
enum class Element : uint8_t { Int, Float, BFloat };

struct TypeInfo {
  const char *Name;
  Shape Form;
  Element Kind;
  uint8_t Bits;
  uint8_t Lanes;
  RegKind Home;
};

constexpr RegKind homeOf(Shape S, Element E, unsigned TotalBits) {
  if (S == Shape::Predicate)
    return RegKind::P;
  if (S == Shape::Sve)
    return RegKind::Z;
  if (S != Shape::Neon && E == Element::Int)
    return RegKind::X;
  return TotalBits <= 64 ? RegKind::D : RegKind::Q;
}

inline constexpr TypeInfo TypeInfos[] = {
#define RIFFLE_TYPE(Name, S, E, Bits, Lanes)                                   \
  {#Name, Shape::S, Element::E,                                                \
   Bits,  Lanes,    homeOf(Shape::S, Element::E, (Bits) * (Lanes))},
#include "riffle/MIR/Types.def"
};
inline constexpr unsigned NumTypes = std::size(TypeInfos);

constexpr const TypeInfo &info(Ty T) { return TypeInfos[unsigned(T)]; }
constexpr Shape shape(Ty T) { return info(T).Form; }
constexpr Element element(Ty T) { return info(T).Kind; }
constexpr unsigned elementBits(Ty T) { return info(T).Bits; }
constexpr unsigned lanes(Ty T) { return info(T).Lanes; }
constexpr RegKind regKind(Ty T) { return info(T).Home; }
constexpr bool isScalar(Ty T) { return shape(T) == Shape::Scalar; }
constexpr bool isNeon(Ty T) { return shape(T) == Shape::Neon; }
constexpr bool isSve(Ty T) { return shape(T) == Shape::Sve; }
constexpr bool isPredicate(Ty T) { return shape(T) == Shape::Predicate; }
constexpr bool isScalable(Ty T) { return isSve(T) || isPredicate(T); }
constexpr bool isInteger(Ty T) { return element(T) == Element::Int; }
constexpr bool isBFloat(Ty T) { return element(T) == Element::BFloat; }

/// The distance between lanes. For a predicate, that of the data it governs.
constexpr unsigned containerBits(Ty T) {
  return isScalable(T) ? 128 / lanes(T) : elementBits(T);
}

/// The type with these properties, or Ty::None.
constexpr Ty findType(Shape S, Element E, unsigned Bits, unsigned Lanes) {
  for (unsigned I = 0; I != NumTypes; ++I) {
    const TypeInfo &T = TypeInfos[I];
    if (T.Form == S && T.Kind == E && T.Bits == Bits && T.Lanes == Lanes)
      return Ty(I);
  }
  return Ty::None;
}

/// The SVE integer vector whose lanes have \p Bits bits.
constexpr Ty sveIntegerType(unsigned Bits) {
  return Ty(unsigned(Ty::nxv16i8) + std::countr_zero(Bits / 8));
}

/// The predicate that governs lanes of \p Bits bits.
constexpr Ty predicateType(unsigned Bits) {
  return Ty(unsigned(Ty::nxv16i1) + std::countr_zero(Bits / 8));
}

/// The type in which one lane of \p T is held as a scalar.
constexpr Ty scalarType(Ty T) {
  if (isInteger(T))
    return elementBits(T) == 64 ? Ty::i64 : Ty::i32;
  return findType(Shape::Scalar, element(T), elementBits(T), 1);
}

/// The integer type with the same lanes and containers as \p T.
constexpr Ty integerType(Ty T) {
  if (isScalable(T))
    return sveIntegerType(containerBits(T));
  if (isScalar(T))
    return elementBits(T) == 64 ? Ty::i64 : Ty::i32;
  return findType(Shape::Neon, Element::Int, elementBits(T), lanes(T));
}

/// The type that comparing two values of type \p T gives: 0 or 1 for scalars,
/// lanes of all zeros or all ones for Neon, and a predicate for SVE.
constexpr Ty maskType(Ty T) {
  if (isScalable(T))
    return predicateType(containerBits(T));
  return isScalar(T) ? Ty::i32 : integerType(T);
}

} // namespace riffle

#endif
