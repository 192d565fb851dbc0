#include "games/script/jit/llvm.hpp"

#ifdef DICESIM_LLVM_LIBRARY

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <utility>

#include "util/shared_library.hpp"

namespace dicesim::script::jit {
namespace {

// Those of LLVM's passes that pay on a game.
constexpr const char* kPasses =
    "function(mem2reg,simplifycfg,early-cse),"
    "cgscc(inline,function(instcombine<no-verify-fixpoint>,simplifycfg)),"
    "deadargelim,globaldce,"
    "function(sroa,instcombine<no-verify-fixpoint>,sroa,early-cse<memssa>,jump-threading,"
    "correlated-propagation,simplifycfg,instcombine<no-verify-fixpoint>,"
    "loop-mssa(licm,loop-rotate,licm,simple-loop-unswitch<nontrivial>),"
    "loop(indvars,loop-unroll-full),gvn,sccp,correlated-propagation,dse,adce,"
    "instcombine<no-verify-fixpoint>,simplifycfg<bonus-inst-threshold=8>)";

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

class Llvm {
 public:
  /// Threads may share it, and it is never unloaded.
  static const Llvm& loaded() {
    static const Llvm kLlvm;
    return kLlvm;
  }

  [[nodiscard]] std::shared_ptr<void> compile(const std::string& text, const char* entry) const;

 private:
  Llvm();

  [[nodiscard]] std::string taken(char* message) const;
  void check(LLVMErrorRef error) const;
  [[nodiscard]] Owned<LLVMOpaqueTargetMachine> host_machine() const;
  [[nodiscard]] LLVMMemoryBufferRef object_file(const std::string& text) const;

  SharedLibrary<NoCompiler> library_;
};

// A function of the C interface, with the type that its header gives it.
#define DICESIM_LLVM(name) library_.find<decltype(&LLVM##name)>("LLVM" #name)
#define DICESIM_QUOTED(name) #name
#define DICESIM_NAME_OF(macro) DICESIM_QUOTED(macro)

Llvm::Llvm() : library_(DICESIM_LLVM_LIBRARY, RTLD_LOCAL, "install libllvm19") {
  for (const char* part : {"TargetInfo", "Target", "TargetMC", "AsmPrinter"})
    library_.find<void (*)()>(std::string("LLVMInitialize" DICESIM_NAME_OF(LLVM_NATIVE_ARCH)) +
                              part)();
  // Or it would split a test of `a & b` into two branches again.
  constexpr std::array kOptions{"dicesim", "-jump-is-expensive"};
  DICESIM_LLVM(ParseCommandLineOptions)(kOptions.size(), kOptions.data(), "");
}

std::string Llvm::taken(char* message) const {
  return Owned<char>(message, DICESIM_LLVM(DisposeMessage)).get();
}

void Llvm::check(LLVMErrorRef error) const {
  if (error == nullptr) return;
  throw NoCompiler(
      Owned<char>(DICESIM_LLVM(GetErrorMessage)(error), DICESIM_LLVM(DisposeErrorMessage)).get());
}

// It gets no option that would fuse or reorder floats.
Owned<LLVMOpaqueTargetMachine> Llvm::host_machine() const {
  const std::string triple = taken(DICESIM_LLVM(GetDefaultTargetTriple)());
  LLVMTargetRef target = nullptr;
  char* problem = nullptr;
  if (DICESIM_LLVM(GetTargetFromTriple)(triple.c_str(), &target, &problem) != 0)
    throw NoCompiler(taken(problem));
  return {DICESIM_LLVM(CreateTargetMachine)(
              target, triple.c_str(), taken(DICESIM_LLVM(GetHostCPUName)()).c_str(),
              taken(DICESIM_LLVM(GetHostCPUFeatures)()).c_str(), LLVMCodeGenLevelDefault,
              LLVMRelocPIC, LLVMCodeModelSmall),
          DICESIM_LLVM(DisposeTargetMachine)};
}

LLVMMemoryBufferRef Llvm::object_file(const std::string& text) const {
  const Owned<LLVMOpaqueContext> context(DICESIM_LLVM(ContextCreate)(),
                                         DICESIM_LLVM(ContextDispose));
  const auto machine = host_machine();
  const Owned<LLVMOpaqueTargetData> layout(DICESIM_LLVM(CreateTargetDataLayout)(machine.get()),
                                           DICESIM_LLVM(DisposeTargetData));
  const std::string whole =
      "target datalayout = \"" + taken(DICESIM_LLVM(CopyStringRepOfTargetData)(layout.get())) +
      "\"\ntarget triple = \"" + taken(DICESIM_LLVM(GetTargetMachineTriple)(machine.get())) +
      "\"\n" + text;
  if (const char* path = std::getenv("DICESIM_DUMP_IR")) std::ofstream(path) << whole;

  LLVMModuleRef module = nullptr;  // the context owns it
  char* problem = nullptr;
  LLVMMemoryBufferRef buffer =
      DICESIM_LLVM(CreateMemoryBufferWithMemoryRange)(whole.data(), whole.size(), "game", 1);
  if (DICESIM_LLVM(ParseIRInContext)(context.get(), buffer, &module, &problem) != 0)
    throw std::logic_error(taken(problem));
  const bool is_broken = DICESIM_LLVM(VerifyModule)(module, LLVMReturnStatusAction, &problem) != 0;
  if (const std::string complaint = taken(problem); is_broken) throw std::logic_error(complaint);

  const Owned<LLVMOpaquePassBuilderOptions> options(DICESIM_LLVM(CreatePassBuilderOptions)(),
                                                    DICESIM_LLVM(DisposePassBuilderOptions));
  check(DICESIM_LLVM(RunPasses)(module, kPasses, machine.get(), options.get()));
  if (DICESIM_LLVM(TargetMachineEmitToMemoryBuffer)(machine.get(), module, LLVMObjectFile, &problem,
                                                    &buffer) != 0) {
    throw NoCompiler(taken(problem));
  }
  return buffer;
}

std::shared_ptr<void> Llvm::compile(const std::string& text, const char* entry) const {
  LLVMOrcLLJITRef jit = nullptr;
  check(DICESIM_LLVM(OrcCreateLLJIT)(&jit, nullptr));
  const std::shared_ptr<LLVMOrcOpaqueLLJIT> owner(
      jit, [dispose = DICESIM_LLVM(OrcDisposeLLJIT),
            ignore = DICESIM_LLVM(ConsumeError)](LLVMOrcLLJITRef done) { ignore(dispose(done)); });
  check(DICESIM_LLVM(OrcLLJITAddObjectFile)(jit, DICESIM_LLVM(OrcLLJITGetMainJITDylib)(jit),
                                            object_file(text)));
  LLVMOrcExecutorAddress address = 0;
  check(DICESIM_LLVM(OrcLLJITLookup)(jit, &address, entry));
  return {owner, reinterpret_cast<void*>(address)};  // NOLINT(performance-no-int-to-ptr)
}

#undef DICESIM_LLVM
#undef DICESIM_QUOTED
#undef DICESIM_NAME_OF

}  // namespace

bool is_built_with_llvm() { return true; }

std::shared_ptr<void> compile_module(const std::string& text, const char* entry) {
  return Llvm::loaded().compile(text, entry);
}

}  // namespace dicesim::script::jit

#else

namespace dicesim::script::jit {

bool is_built_with_llvm() { return false; }

std::shared_ptr<void> compile_module(const std::string& /*text*/, const char* /*entry*/) {
  throw NoCompiler(
      "this dicesim was built without LLVM 19; install llvm-19-dev, and build it again");
}

}  // namespace dicesim::script::jit

#endif
