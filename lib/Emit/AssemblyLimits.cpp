//===- AssemblyLimits.cpp - Refuse assembly that asks for too much --------===//
//
// A few characters of assembly can ask MC for any amount of memory. It expands
// repetitions as it parses them, so those are counted beforehand. Padding costs
// nothing until the object is written, so is added up just before that.
//
//===----------------------------------------------------------------------===//

#include "Output.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCSection.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/MathExtras.h"

using namespace riffle;
using llvm::AsmToken;
using llvm::StringRef;

bool riffle::mayRepeat(StringRef Text) {
  return llvm::any_of(
      std::initializer_list<StringRef>{".rep", ".fill", ".dcb", ".ds"},
      [&](StringRef Name) { return Text.contains_insensitive(Name); });
}

/// The operand after the current token, or 1 if it names a symbol, whose value
/// is not known yet.
static uint64_t parseRepeatCount(llvm::MCAsmParser &Parser) {
  AsmToken Ahead[32];
  Parser.getLexer().peekTokens(Ahead);
  for (const AsmToken &Token : Ahead) {
    if (Token.is(AsmToken::Comma) || Token.is(AsmToken::EndOfStatement))
      break;
    if (Token.is(AsmToken::Identifier) || Token.is(AsmToken::String) ||
        Token.is(AsmToken::Dot))
      return 1;
  }
  Parser.getLexer().Lex();
  int64_t Count = 0;
  if (!Parser.parseAbsoluteExpression(Count))
    return std::max<int64_t>(Count, 0);
  // Assembling the text will report this, if it is no part of a macro.
  Parser.clearPendingErrors();
  return 1;
}

bool riffle::repeatsTooOften(llvm::MCAsmParser &Parser) {
  // How often each enclosing block is repeated in all.
  llvm::SmallVector<uint64_t> Blocks = {1};
  llvm::AsmLexer &Lexer = Parser.getLexer();
  for (Lexer.Lex(); Lexer.isNot(AsmToken::Eof); Lexer.Lex()) {
    std::string Word = Lexer.getTok().getString().lower();
    StringRef Name = StringRef(Word).take_front(Word.find('.', 1));
    bool Opens = Name == ".rept" || Name == ".rep";
    if (Opens || Name == ".fill" || Name == ".dcb" || Name == ".ds") {
      uint64_t Times =
          llvm::SaturatingMultiply(Blocks.back(), parseRepeatCount(Parser));
      if (Times > MaxRepeats)
        return true;
      if (Opens)
        Blocks.push_back(Times);
    } else if (Name == ".irp" || Name == ".irpc") {
      Blocks.push_back(Blocks.back());
    } else if (Name == ".endr" && Blocks.size() > 1) {
      Blocks.pop_back();
    }
  }
  return false;
}

/// The most padding that \p Section may come to hold.
static uint64_t paddingOf(const MCSection &Section) {
  auto Value = [](const MCExpr &E) -> uint64_t {
    int64_t Number;
    return E.evaluateAsAbsolute(Number) && Number > 0 ? Number : 0;
  };
  // The file holds nothing of .bss, but does align it.
  uint64_t Bytes = Section.getAlign().value();
  if (Section.isBssSection())
    return Bytes;
  for (const llvm::MCFragment &Piece : Section) {
    if (const auto *Fill = llvm::dyn_cast<llvm::MCFillFragment>(&Piece))
      Bytes = llvm::SaturatingMultiplyAdd<uint64_t>(
          Value(Fill->getNumValues()), Fill->getValueSize(), Bytes);
    else if (const auto *Origin = llvm::dyn_cast<llvm::MCOrgFragment>(&Piece))
      Bytes = std::max(Bytes, Value(Origin->getOffset()));
    else if (Piece.getKind() == llvm::MCFragment::FT_Align)
      Bytes = llvm::SaturatingAdd(Bytes, Piece.getAlignment().value());
  }
  return Bytes;
}

void Output::checkPadding() {
  if (IsAssembly || !HasDirectives)
    return;
  uint64_t Total = 0;
  for (const MCSection &Section : *Streamer->getAssemblerPtr()) {
    Total = llvm::SaturatingAdd(Total, paddingOf(Section));
    if (Total > MaxDataBytes)
      return fail("in section '" + Section.getName() +
                  "': assembly asks for over 1 GiB of padding; reserve large "
                  "areas in .bss");
  }
}
