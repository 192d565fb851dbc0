// Measures how far a test is from going the other way.
#pragma once

#include "games/script/vm/machine.hpp"

namespace dicesim::script {

struct Reading {
  bool truth = false;
  double distance = 0;
};

/// A branch, or arithmetic with a turning point.
bool is_test(const Instruction& in);

bool is_branch(const Instruction& in);
/// `r` are the registers of the test's frame.
Reading read_test(Heap& heap, const Instruction& in, const Value* r);

}  // namespace dicesim::script
