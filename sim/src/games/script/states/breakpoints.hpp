// Stops a game before each of its tests, and measures how far the test is from going the other way.
#pragma once

#include "games/script/vm/machine.hpp"

namespace dicesim::script {

struct Reading {
  bool truth = false;
  double distance = 0;
};

/// The function with a breakpoint before each test: a branch, or arithmetic with a turning point.
Function with_breakpoints(const Function& plain);
/// For the last frame of a machine that waits. At a breakpoint, the test is the next instruction,
/// and any face lets it go on.
bool is_at_breakpoint(const Frame& frame);

bool is_branch(const Instruction& in);
/// `r` are the registers of the test's frame.
Reading read_test(Heap& heap, const Instruction& in, const Value* r);

}  // namespace dicesim::script
