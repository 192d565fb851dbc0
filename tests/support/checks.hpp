#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

#include "dicesim/core/game.hpp"

namespace dicesim::testing {

using ::testing::HasSubstr;
using ::testing::Not;

std::string data_path(const std::string& name);

/// The message of the InputError that the job throws, as the program spells it; or "accepted".
std::string refusal(const std::function<void()>& job);

/// `reference`, and every instruction set present.
std::vector<std::string> all_kernels();

Tally play(const Game& game, std::string_view kernel, std::uint64_t seed, GameRange games);

/// All of a tally, so that two compare and print.
std::string tally_text(const Tally& tally);

/// Whether a game's vector code is meant to play its rules, or to leave them to the reference.
enum class VectorCode { runs, declines };

/// On every instruction set present, the game's worker must be of the `expected` kind, and equal
/// the reference on the whole range, and on its first games one by one.
void expect_kernels_match_reference(const Game& game, std::uint64_t seed, GameRange games,
                                    VectorCode expected = VectorCode::runs);

/// The same check for a property, which needs a value: the first fault, or "" if there is none.
std::string kernel_mismatch(const Game& game, std::uint64_t seed, GameRange games,
                            VectorCode expected = VectorCode::runs);

/// A chi-square test, at a significance of 0.001 over all of the `cases` together.
void expect_fits(const Tally& tally, const Exact& exact, int cases);

}  // namespace dicesim::testing
