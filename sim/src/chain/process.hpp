// Everything in chain/ knows a game only as a Process: it walks the states to find faults, to make
// a table for the vector kernel, and to solve the game exactly. Here faults and limits are steps,
// and only Stopped is thrown through a process.
#pragma once

#include <string>
#include <string_view>

#include "dicesim/core/process.hpp"

namespace dicesim::chain {

using dicesim::Process;
using dicesim::Step;
using dicesim::unpack;
using dicesim::wait_for_die;

/// A game that waits for a die, as Step::state holds it.
using State = std::string;
using StateView = std::string_view;

}  // namespace dicesim::chain
