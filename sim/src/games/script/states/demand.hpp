// Finds the values that a result depends on only linearly: a counter that is only added to and
// then returned, or a list that is only appended to and measured. Such a value need not be part of
// a state. It can be moved to the edges of the automaton as an amount, and start again from 0.
//
// This is a backward data-flow analysis, like liveness, but it keeps a coefficient where liveness
// keeps a bit. If two paths from a point disagree on the coefficient, the value is opaque there.
#pragma once

#include <string>
#include <vector>

#include "games/script/vm/bytecode.hpp"

namespace dicesim::script {

/// What the rest of a function does with a value, for one result.
struct Demand {
  enum class Kind : std::uint8_t {
    unused,
    number,  ///< If it is a number, it adds `factor` times itself, and does nothing else.
    list,    ///< If it is a list, it adds `factor` times its length and `sum_factor` times its sum.
    member,  ///< It is returned as a tuple or a dict, of which one member is the result.
    opaque,
  };
  /// Beyond this a coefficient is opaque, which ends the analysis of a loop that doubles.
  static constexpr int kMaxFactor = 1 << 14;

  Kind kind = Kind::unused;
  bool summed = false;
  std::int16_t factor = 0, sum_factor = 0;

  bool operator==(const Demand&) const = default;
};

/// The demands just before an instruction, or just after a call or a roll.
struct SiteDemands {
  Demand result{Demand::Kind::opaque};  ///< On what the call gives.
  /// Each other register that is live and isn't opaque, in rising order.
  std::vector<std::pair<Register, Demand>> linear{};
};

/// Which member of a returned tuple or dict is the result.
struct WantedMember {
  std::size_t position = 0;
  std::string key{};
};

/// Two for each instruction, before it and after it, given the demand on what the function returns.
std::vector<SiteDemands> find_demands(const Function& function, Demand returned,
                                      const WantedMember& member);

}  // namespace dicesim::script
