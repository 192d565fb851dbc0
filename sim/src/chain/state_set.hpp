#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "chain/process.hpp"

namespace dicesim::chain {

/// Numbers distinct strings of bytes in the order that they are first seen. It is a hash table with
/// linear probing over one buffer, since a node-based map would take three times the memory.
class StateSet {
 public:
  /// Gives the state's number, and whether it is new.
  std::pair<std::uint32_t, bool> insert(StateView state) {
    const std::uint32_t hash = hash_of(state);
    const std::size_t at = slot_of(state, hash);
    if (slots_[at].number != kEmpty) return {slots_[at].number, false};
    const std::uint32_t number = size();
    slots_[at] = {hash, number};
    bytes_ += state;
    ends_.push_back(bytes_.size());
    if (2 * ends_.size() > slots_.size()) grow();
    return {number, true};
  }

  [[nodiscard]] std::optional<std::uint32_t> find(StateView state) const {
    const std::uint32_t number = slots_[slot_of(state, hash_of(state))].number;
    return number == kEmpty ? std::nullopt : std::optional(number);
  }

  /// The view lasts until the next insert().
  [[nodiscard]] StateView operator[](std::uint32_t number) const {
    return {bytes_.data() + ends_[number], ends_[number + 1] - ends_[number]};
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }
  /// The bytes that it uses.
  [[nodiscard]] std::size_t memory() const {
    return bytes_.size() + sizeof(std::size_t) * ends_.size() + sizeof(Slot) * slots_.size();
  }

 private:
  static constexpr std::uint32_t kEmpty = 0xFFFFFFFF;
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = kEmpty;
  };

  static std::uint32_t hash_of(StateView state) {
    return static_cast<std::uint32_t>(std::hash<StateView>()(state));
  }

  // The one that holds the state, or else the empty one where it belongs.
  [[nodiscard]] std::size_t slot_of(StateView state, std::uint32_t hash) const {
    std::size_t at = hash & (slots_.size() - 1);
    while (slots_[at].number != kEmpty &&
           (slots_[at].hash != hash || (*this)[slots_[at].number] != state)) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return at;
  }

  void grow() {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.number == kEmpty) continue;
      std::size_t at = slot.hash & (slots_.size() - 1);
      while (slots_[at].number != kEmpty) at = (at + 1) & (slots_.size() - 1);
      slots_[at] = slot;
    }
  }

  std::string bytes_;
  std::vector<std::size_t> ends_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace dicesim::chain
