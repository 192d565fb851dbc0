#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "games/script/vm/heap.hpp"

namespace dicesim::script {

/// The frozen objects that all games share: literals, and what a file's top level has made.
class Constants {
 public:
  /// It adds to `base`, if there is one, which must outlive it and grow no more.
  explicit Constants(const Constants* base = nullptr)
      : base_(base), first_id_(base != nullptr ? base->objects_.size() : 0) {}
  Constants(const Constants&) = delete;
  Constants& operator=(const Constants&) = delete;

  /// The one object for this string.
  Value string(std::string_view text);
  /// The items must be numbers, None or frozen.
  Value tuple(std::vector<Value> items) { return sequence(Type::tuple, std::move(items)); }
  /// The same, as a list or a tuple.
  Value sequence(Type type, std::vector<Value> items);
  /// Freezes all that the roots reach. The heap must outlive this, and is never used again.
  void freeze(Heap& heap, std::span<const Value> roots);

  [[nodiscard]] Object& with_id(std::size_t id) const {
    return id < first_id_ ? base_->with_id(id) : *objects_[id - first_id_];
  }

 private:
  Value add(Object& object);

  const Constants* base_;
  std::size_t first_id_;
  std::deque<Object> owned_;
  std::vector<Object*> objects_;
  std::map<std::string, Value, std::less<>> strings_;
};

}  // namespace dicesim::script
