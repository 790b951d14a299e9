//===- Attributes.cpp - What translation asks of attributes ---------------===//
//
// LLVM's queries are slow for how often calls need them. Attribute lists are
// uniqued, so each is read once for a module.
//
//===----------------------------------------------------------------------===//

#include "State.h"
#include "llvm/IR/Function.h"

using namespace riffle;
using llvm::Attribute;
using llvm::AttributeList;

/// Keeps an entry without facts from being zero.
static constexpr uint32_t Known = 1U << 31;

static unsigned readFacts(AttributeList List) {
  static constexpr Attribute::AttrKind Passing[] = {
      Attribute::SExt,         Attribute::ZExt,           Attribute::ByVal,
      Attribute::StructRet,    Attribute::StackAlignment, Attribute::Nest,
      Attribute::SwiftSelf,    Attribute::SwiftError,     Attribute::SwiftAsync,
      Attribute::Preallocated, Attribute::InAlloca};
  auto Has = [&](Attribute::AttrKind K) { return List.hasAttrSomewhere(K); };
  // The first set is the function's own.
  return (List.getNumAttrSets() > 1 && llvm::any_of(Passing, Has)) *
             ChangesPassing |
         List.hasFnAttr(Attribute::NoUnwind) * CannotThrow |
         List.hasFnAttr(Attribute::Cold) * IsCold |
         List.hasFnAttr(Attribute::NonLazyBind) * BindsEagerly |
         List.hasFnAttr(Attribute::ReturnsTwice) * ReturnsTwice;
}

unsigned riffle::attributeFacts(Translator::State &S, AttributeList List) {
  uint32_t &Facts = S.Facts.insert(FlatMap::key(List.getRawPointer()));
  if (!Facts)
    Facts = readFacts(List) | Known;
  return Facts;
}

unsigned riffle::definitionFacts(const Translator &T) {
  llvm::AttributeSet Set = T.F.IR->getAttributes().getFnAttrs();
  uint32_t &Facts = T.S.Facts.insert(FlatMap::key(Set.begin()), /*Tag=*/2);
  if (Facts)
    return Facts;
  StringRef Frame = Set.getAttribute("frame-pointer").getValueAsString();
  return Facts = Known |
                 Set.getAttribute("disable-tail-calls").getValueAsBool() *
                     NoTailCalls |
                 (Frame == "all") * AlwaysFramePointer |
                 Frame.starts_with("non-leaf") * FramePointerIfCalls |
                 (Frame == "non-leaf" || Frame == "reserved") *
                     ReservesFramePointer;
}
