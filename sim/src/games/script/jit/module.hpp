// A whole program in LLVM's assembly language.
#pragma once

#include <map>
#include <optional>

#include "games/script/jit/ir.hpp"
#include "games/script/types/typed_program.hpp"

namespace dicesim::script::jit {

/// The name of its Entry.
inline constexpr const char* kEntryName = "play";

/// Nothing for a program so large that compiling it would take many seconds. An argument that is in
/// `defaults` is written into the code, and the others are read as each game starts.
std::optional<IrText> translate(const types::TypedProgram& typed,
                                const std::map<std::size_t, Value>& defaults);

}  // namespace dicesim::script::jit
