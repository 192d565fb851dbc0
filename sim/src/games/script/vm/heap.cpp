#include "games/script/vm/heap.hpp"

#include "dicesim/core/game.hpp"

namespace dicesim::script {
namespace {

// An object keeps room for this many items when it is freed, which spares most allocations.
constexpr std::size_t kKeptCapacity = 16;

}  // namespace

void Heap::reset() {
  for (; !used_.empty(); used_.pop_back()) release(std::move(used_.back()));
  work_ = work_at_roll_ = 0;
  check_at_ = kWorkBetweenChecks;
  items_ = 0;
  collect_at_ = kItemsBetweenCollections;
  printing_ = 0;
  lost_key_ = nullptr;
}

void Heap::add_object() { free_.push_back(std::make_unique<Object>()); }

void Heap::release(std::unique_ptr<Object> object) {
  if (object->items.capacity() > kKeptCapacity || object->slots.capacity() > 0) *object = {};
  object->items.clear();
  object->of_class = nullptr;
  object->mark = 0;
  free_.push_back(std::move(object));
}

Value Heap::make(Type type, std::span<const Value> items) {
  Object& object = make(type);
  grow(object, items.size());
  object.items.assign(items.begin(), items.end());
  return Value::of(object);
}

std::span<Object* const> Heap::reach(std::span<const Value> roots) {
  const std::uint64_t mark = new_visit();
  reached_.clear();
  const auto visit = [&](std::span<const Value> values) {
    for (const Value& value : values) {
      if (!value.is_object() || value.object->frozen || value.object->visit == mark) continue;
      value.object->visit = mark;
      reached_.push_back(value.object);
    }
  };
  visit(roots);
  for (std::size_t done = 0; done < reached_.size();) visit(reached_[done++]->items);
  return reached_;
}

void Heap::collect(std::span<const Value> roots) {
  std::size_t live = 0;
  for (Object* object : reach(roots)) {
    live += object->items.size();
    if (object->items.capacity() > 4 * object->items.size() + kKeptCapacity) {
      object->items.shrink_to_fit();
      object->slots.shrink_to_fit();
    }
  }
  if (live > kMaxItems) pass_item_limit();
  std::size_t kept = 0;
  for (std::unique_ptr<Object>& object : used_) {
    if (object->visit == visit_) {
      used_[kept++].swap(object);
    } else {
      release(std::move(object));
    }
  }
  used_.resize(kept);
  items_ = live + kept;
  // Near the limit collections come sooner, so that passing it is noticed, but never so soon
  // that they take all the time.
  const std::size_t room = std::max(kMaxItems - live, kMaxItems / 16);
  collect_at_ = items_ + std::min(items_ + roots.size() + kItemsBetweenCollections, room);
  spend(items_ + roots.size());
}

void Heap::remember(std::string arguments, std::string result) {
  constexpr std::size_t kMostBytes = 100'000'000, kBytesOfAnEntry = 100;
  if (remembered_bytes_ > kMostBytes) {
    remembered_.clear();
    remembered_bytes_ = 0;
  }
  remembered_bytes_ += arguments.size() + result.size() + kBytesOfAnEntry;
  remembered_.emplace(std::move(arguments), std::move(result));
}

void Heap::pass_item_limit() { pass_limit("the game's values hold more than 1,000,000 items"); }

void Heap::check_work() {
  stop_.throw_if_stopped();
  check_at_ = work_ + kWorkBetweenChecks;
  if (work_ - work_at_roll_ > most_work_) {
    pass_limit("this has run for 100 million steps without a roll; does the loop ever end?");
  }
}

Object& changeable(Value value) {
  if (value.object->frozen) {
    fault(
        "this changes a top-level value or a default, so one game would affect the next; "
        "if each should start afresh, make that value inside the function");
  }
  return *value.object;
}

}  // namespace dicesim::script
