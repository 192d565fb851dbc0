#include "games/script/jit/native_game.hpp"

#include <utility>

#include "games/script/jit/llvm.hpp"
#include "games/script/jit/module.hpp"

namespace dicesim::script::jit {
namespace {

constexpr double kCompilingStepsPerByte = 1500;
// A sweep may have thousands of rows, each with code of its own.
constexpr std::size_t kMostModulesKept = 64;

}  // namespace

void CodeCache::note_swept(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  swept_.insert(name);
}

std::map<std::size_t, Value> CodeCache::default_arguments(const Invocation& invocation) {
  const std::scoped_lock lock(mutex_);
  std::map<std::size_t, Value> defaults;
  const std::vector<Parameter>& parameters = invocation.script().parameters();
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    const std::string& name = parameters[at].name;
    if (!invocation.given().contains(name) && !swept_.contains(name))
      defaults[at] = invocation.values()[at];
  }
  return defaults;
}

std::shared_ptr<const NativeGame> CodeCache::compile(const Invocation& invocation,
                                                     double most_steps) {
  if (!has_plain_vectors()) throw NoCompiler("this build's standard library is a debugging one");
  const auto typed = types::infer_types(invocation.script().silent(), invocation.values());
  const std::optional<IrText> functions =
      typed ? translate(*typed, default_arguments(invocation)) : std::nullopt;
  if (!functions) return nullptr;

  const std::scoped_lock lock(mutex_);
  if (by_text_.size() == kMostModulesKept && !by_text_.contains(functions->text)) by_text_.clear();
  Compiled& known = by_text_[functions->text];
  std::vector<bool> varies = known.varies;
  varies.resize(functions->literals.size());
  for (std::size_t at = 0; at < known.literals.size(); ++at)
    varies[at] = varies[at] || known.literals[at] != functions->literals[at];
  if (!known.code || varies != known.varies) {
    if (kCompilingStepsPerByte * static_cast<double>(functions->text.size()) > most_steps)
      return nullptr;
    known = {compile_module(module_of(*functions, varies), kEntryName), functions->literals,
             varies};
    ++compilations_;
  }
  return std::make_shared<const NativeGame>(NativeGame{known.code, functions->literals});
}

// A die takes at least a byte, so a game that has had no more bytes than `max_rolls` is within it.
NativePlayer::NativePlayer(std::shared_ptr<const NativeGame> game, const Invocation& invocation,
                           std::int64_t target, std::uint64_t max_rolls,
                           std::size_t items_between_collections)
    : game_(std::move(game)),
      invocation_(invocation),
      dice_(target, max_rolls),
      runtime_(invocation.script().silent(), invocation.script().stop(), dice_,
               items_between_collections) {}

NativePlayer::End NativePlayer::play(std::uint64_t game, std::span<GameResult> results) try {
  const std::optional<Value> returned =
      runtime_.play(reinterpret_cast<Entry>(game_->code.get()), game_->literals.data(),
                    invocation_.values().data(), game);
  if (!returned) return End::gave_up;
  return invocation_.reader().read(*returned, results) ? End::kept : End::set_aside;
} catch (const Fault&) {
  return End::gave_up;
}

}  // namespace dicesim::script::jit
