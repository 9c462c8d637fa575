// What runs after main: the destructors of static locals, and the functions given to atexit. Their
// order is known only at run time, so the program keeps a list of them, the latest first.

#include "Frontend/FunctionLowering.h"
#include "IR/Limits.h"

using namespace clang;

namespace memspace::frontend {

constexpr int64_t ExitAction = 0, EarlierAction = WordSize;

Operand ModuleBuilder::exitList() {
  if (!ExitList)
    ExitList = addWords(1, "memspace.exit-list");
  return *ExitList;
}

void FunctionLowering::runAtExit(Operand Function) {
  Operand Entry = Builder.addWords(2);
  Code.storeWord(Entry, ExitAction, Function);
  Code.storeWord(Entry, EarlierAction, Code.loadWord(Builder.exitList()));
  Code.storeWord(Builder.exitList(), 0, Entry);
}

void FunctionLowering::destroyAtExit(const VarDecl *Variable) {
  QualType Type = Variable->getType();
  const CXXRecordDecl *Class = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (InLibrary || !Type.isDestructedType() || !Class || !holdsPointers(Type) || isString(Type) ||
      Variable->getTLSKind() != VarDecl::TLS_None)
    return;
  runAtExit(Builder.makeFunction(
      0, [&](FunctionLowering &Inner) { Inner.destroy(Builder.global(Variable), Type); }));
}

void FunctionLowering::runExitList() {
  for (unsigned I = 0; I < limits::ExitActions; ++I)
    fullExpression([&] {
      Operand Entry = Code.loadWord(Builder.exitList());
      Code.ifThen(intrinsic(ir::Intrinsic::Certain, Entry), [&] {
        Code.storeWord(Builder.exitList(), 0, Code.loadWord(Entry, EarlierAction));
        Code.call(ir::Opcode::Call, Code.loadWord(Entry, ExitAction), unknown(), {}, {});
      });
    });
}

} // namespace memspace::frontend
