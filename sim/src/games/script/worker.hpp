// Plays a script for one or more rows, whose outcomes are results of the same games.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "games/script/prepared_script.hpp"

namespace dicesim::script {

struct TalliedMember {
  std::size_t member = 0;
  std::optional<std::size_t> partner{};  ///< The member that it is counted in pairs with.
};

struct WorkerSetup {
  const ResultReader& reader;          ///< It outlives the worker.
  std::vector<TalliedMember> members;  ///< One for each row.
  /// Plays one game by itself, and writes each of its results, or returns false if it is set aside.
  std::function<bool(std::uint64_t seed, std::uint64_t game, std::span<GameResult>)> play_one;
  /// Without a table, or a target that has vectors, that plays every game.
  PreparedScript::Tabulated tabulated;
  chain::KernelSettings kernel;  ///< But for its replay.
};

std::unique_ptr<Worker> make_worker(WorkerSetup setup);
std::unique_ptr<GroupWorker> make_group_worker(WorkerSetup setup);

}  // namespace dicesim::script
