// The objects of one game, and the meters that bound its memory and its time. Garbage is found by
// marking and sweeping, between instructions, so cycles are no trouble and a copy costs nothing.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "dicesim/core/stop_token.hpp"
#include "games/script/vm/value.hpp"

namespace dicesim::script {

inline constexpr std::size_t kMaxItems = 1'000'000;
/// Instructions between one die and the next: some tenths of a second.
inline constexpr std::uint64_t kMaxWorkPerRoll = 100'000'000;

class Heap {
 public:
  explicit Heap(StopToken stop) : stop_(std::move(stop)) {}

  /// Frees everything, for a new game.
  void reset();

  Object& make(Type type) {
    if (free_.empty()) add_object();
    Object& object = *used_.emplace_back(std::move(free_.back()));
    free_.pop_back();
    object.type = type;
    ++items_;
    return object;
  }
  Value make(Type type, std::span<const Value> items);

  /// Accounts for `more` items, before they are added to the object.
  void grow(const Object& object, std::size_t more) {
    items_ += std::min(more, kMaxItems);
    if (more > kMaxItems || object.items.size() + more > kMaxItems || items_ > kMaxWithGarbage) {
      pass_item_limit();
    }
    spend(more);
  }
  void append(Object& object, Value item) {
    grow(object, 1);
    object.items.push_back(item);
  }

  [[nodiscard]] bool wants_collection() const { return items_ > collect_at_; }
  /// Frees what the roots don't reach.
  void collect(std::span<const Value> roots);
  /// Every object that the roots reach, but for frozen ones, each with `visit` set to last_visit().
  std::span<Object* const> reach(std::span<const Value> roots);
  /// Garbage too.
  template <class Visit>
  void for_each_object(Visit visit) {
    spend(used_.size());
    for (const std::unique_ptr<Object>& object : used_) visit(*object);
  }
  /// Starts a walk over the objects, and gives its mark.
  std::uint64_t new_visit() { return ++visit_; }
  [[nodiscard]] std::uint64_t last_visit() const { return visit_; }

  /// Counts work, in instructions, and says whether it is time for check_work().
  bool count_work(std::uint64_t work) { return (work_ += work) > check_at_; }
  void check_work();
  void spend(std::uint64_t work) {
    if (count_work(work)) check_work();
  }
  void note_roll() { work_at_roll_ = work_; }
  void limit_work(std::uint64_t most) { most_work_ = most; }
  [[nodiscard]] std::uint64_t work() const { return work_; }

  /// A set may be written out only while `print` works out its arguments.
  void begin_printing() { ++printing_; }
  void end_printing() { --printing_; }
  void stop_printing() { printing_ = 0; }
  [[nodiscard]] bool is_printing() const { return printing_ > 0; }

  /// The results of functions under @cache, by their arguments. These outlast a game.
  [[nodiscard]] const std::unordered_map<std::string, std::string>& remembered() const {
    return remembered_;
  }
  void remember(std::string arguments, std::string result);

  /// A dict that has lost a key, so that the machine can end the loops over it.
  void note_lost_key(const Object& table) {
    lost_key_ = table.type == Type::dict ? &table : nullptr;
  }
  const Object* take_dict_that_lost_key() { return std::exchange(lost_key_, nullptr); }

 private:
  // What one instruction may pile up before the next collection.
  static constexpr std::size_t kMaxWithGarbage = 6 * kMaxItems;
  // So little garbage stays in the processor's cache.
  static constexpr std::size_t kItemsBetweenCollections = 2048;
  static constexpr std::uint64_t kWorkBetweenChecks = 1U << 20U;

  void add_object();
  void release(std::unique_ptr<Object> object);
  [[noreturn]] static void pass_item_limit();

  StopToken stop_;
  std::uint64_t work_ = 0;
  std::uint64_t check_at_ = kWorkBetweenChecks;
  std::uint64_t work_at_roll_ = 0;
  std::uint64_t most_work_ = kMaxWorkPerRoll;
  std::size_t items_ = 0;  // an object counts as one, too
  std::size_t collect_at_ = kItemsBetweenCollections;
  std::uint64_t visit_ = 0;
  int printing_ = 0;
  const Object* lost_key_ = nullptr;
  std::vector<std::unique_ptr<Object>> used_, free_;
  std::vector<Object*> reached_;
  std::unordered_map<std::string, std::string> remembered_;
  std::size_t remembered_bytes_ = 0;
};

/// The object of a value that is about to change.
Object& changeable(Value value);

}  // namespace dicesim::script
