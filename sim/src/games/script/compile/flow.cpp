#include "games/script/compile/flow.hpp"

#include <algorithm>
#include <utility>

namespace dicesim::script {

LiveRegisters find_live_registers(const Function& function) {
  LiveRegisters live(function.code.size(), function.registers);
  const std::size_t words = live.words();
  std::vector<std::uint64_t> before(words), after(words);
  const auto bit = [](Register which) { return std::uint64_t{1} << (which % 64U); };
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t at = function.code.size(); at-- > 0;) {
      const Instruction& in = function.code[at];
      std::ranges::fill(before, 0);
      for_each_successor(function, at, [&](std::size_t next, bool jumping) {
        std::copy_n(live.row(next), words, after.begin());
        for_each_written(in, jumping, [&](Register which) { after[which / 64U] &= ~bit(which); });
        for (std::size_t word = 0; word < words; ++word) before[word] |= after[word];
      });
      for_each_read(in, [&](Register which) { before[which / 64U] |= bit(which); });
      changed = changed || !std::equal(before.begin(), before.end(), live.row(at));
      std::ranges::copy(before, live.row(at));
    }
  }
  return live;
}

}  // namespace dicesim::script
