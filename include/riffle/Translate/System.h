//===- System.h - IR that the platform gives a meaning ----------*- C++ -*-===//
//
// Inline assembly, atomics, thread-local storage, exceptions, the stack pointer
// and hardening. A function that takes an instruction sets its parts.
//
//===----------------------------------------------------------------------===//

#ifndef RIFFLE_TRANSLATE_SYSTEM_H
#define RIFFLE_TRANSLATE_SYSTEM_H

#include "riffle/MIR/Node.h"
#include "llvm/Support/Alignment.h"

namespace llvm {
class BasicBlock;
class AllocaInst;
class CallBase;
class Function;
class GlobalValue;
class Instruction;
class LandingPadInst;
class ResumeInst;
} // namespace llvm

namespace riffle {

class Translator;
struct Subtarget;

/// A call, invoke or callbr of inline assembly. For the last two it also ends
/// the block and sets its edges.
void translateInlineAsm(Translator &T, const llvm::CallBase &Call);

/// An atomic load or store, atomicrmw, cmpxchg or fence. Fails for those that
/// expandRareAtomics rewrites.
void translateAtomic(Translator &T, const llvm::Instruction &I);
/// Rewrites atomics that have no instruction or sequence of their own as casts
/// and loops over cmpxchg. Returns whether there were any.
bool expandRareAtomics(llvm::Function &F, const Subtarget &Target);

/// The address of \p GV in the running thread, computed in the current block.
Value threadLocalAddress(Translator &T, const llvm::GlobalValue &GV);

/// Says that the address of \p BB, wherever the module takes it, is \p B's.
void defineBlockAddress(Translator &T, const llvm::BasicBlock &BB, BlockId B);

/// Must make the first node of its block.
void translateLandingPad(Translator &T, const llvm::LandingPadInst &Pad);
/// Ends the block.
void translateResume(Translator &T, const llvm::ResumeInst &Resume);

/// Translates \p Call and returns true if it is one of llvm.stacksave,
/// stackrestore, frameaddress, returnaddress, addressofreturnaddress,
/// sponentry, eh.dwarf.cfa, eh.typeid.for, eh.unwind.init, thread.pointer,
/// threadlocal.address, stackguard, read_register, read_volatile_register,
/// write_register and get.dynamic.area.offset.
bool translateSystemIntrinsic(Translator &T, const llvm::CallBase &Call);

/// Takes \p Bytes, an i64, from the stack, with probes if the function asks for
/// them, and returns their address. Sets what FrameInfo needs for that.
Value allocateDynamically(Translator &T, Value Bytes, llvm::Align Alignment);

/// The value that stack protectors store.
Value loadStackGuard(Translator &T);
/// Call once in the entry block, after its Entry node. Stores the guard if the
/// function's attributes and allocas ask for one.
void setUpStackProtector(Translator &T);
/// Whether \p Object is or holds an array.
bool mayOverflow(const llvm::AllocaInst &Object);
/// Call before each Return and TailCall. Does nothing without a guard; else it
/// leaves \p T appending to a new block.
void checkStackProtector(Translator &T);

} // namespace riffle

#endif
