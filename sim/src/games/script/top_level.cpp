#include "games/script/top_level.hpp"

#include "dicesim/core/error.hpp"
#include "games/script/compile/definitions.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

// Past so many items, every object is taken to be shared throughout.
constexpr std::size_t kMostItemsSeen = 20 * kMaxItems;
// Each check reads the file again, and runs what it needs. These keep all of them to a fraction of
// a second: thousands of checks in a file of the usual size.
constexpr std::size_t kMostBytesRead = 8 * kMaxScriptBytes;
constexpr std::uint64_t kWorkOfACheck = 5'000'000;
constexpr std::uint64_t kLongChecks = 4;

template <class Test>
bool has_part(const Node& code, Test test) {
  return !code.is(Syntax::def) && !code.is(Syntax::class_) &&
         (test(code) || std::ranges::any_of(
                            code.children, [&](const Node& part) { return has_part(part, test); }));
}

// The skipped statements that may stop Python: first those that mean to, and then those that call.
std::vector<std::size_t> checks_in_file(const Node& file, const Reach& reach) {
  const std::set<const Node*> needed(reach.statements.begin(), reach.statements.end());
  const auto asserts = [](const Node& code) {
    return code.is(Syntax::assert_) || (code.is(Syntax::foreign) && code.word == "raise");
  };
  const auto calls = [](const Node& code) {
    return code.is(Syntax::expression) && code[0].is(Syntax::call) && code[0][0].is(Syntax::name);
  };
  std::vector<std::size_t> first, second;
  for (std::size_t index = 0; index < file.size(); ++index) {
    if (needed.contains(&file[index]) || is_main_guard(file[index])) continue;
    if (has_part(file[index], asserts)) {
      first.push_back(index);
    } else if (has_part(file[index], calls)) {
      second.push_back(index);
    }
  }
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// Runs one statement after those that it needs, and gives the fault that Python would meet too.
std::optional<Fault> fault_in_check(const Source& source, const Node& file, std::size_t index,
                                    std::uint64_t most_work, std::uint64_t& spent,
                                    const StopToken& stop) try {
  const Reach reach = find_reach_of_statement(source, file, index);
  Constants constants;
  Notes ignored;
  Definitions definitions(source, reach, constants);
  TopLevel top_level({source, reach, constants, ignored, definitions}, Purpose::check, stop);
  Heap& heap = top_level.machine().heap();
  heap.limit_work(most_work);
  std::optional<Fault> found;
  try {
    top_level.run(reach);
  } catch (const Fault& failure) {
    if (!failure.is_limit && !failure.is_beyond_subset) found = failure;
  }
  spent += heap.work();
  if (found) check_skipped_code(source, file, reach, top_level.shared());
  return found;
} catch (const InputError&) {
  return std::nullopt;  // it is outside the subset, or skipped code may have changed its values
}

}  // namespace

std::optional<Position> TopLevel::run(const Reach& reach) {
  machine_.globals().resize(std::max<std::size_t>(program_.globals.size(), 1));
  for (std::size_t at = 0; at < reach.statements.size(); ++at) {
    if (machine_.run_statement(at) != 0) {
      const Frame& outermost = machine_.frames().front();
      return outermost.function->positions[outermost.function->index_of(outermost.at)];
    }
    const bool is_last = at + 1 == reach.statements.size();
    const bool skipped_code_follows =
        is_last || reach.statements[at] + 1 != reach.statements[at + 1];
    if (skipped_code_follows && items_seen_ <= kMostItemsSeen) note_shared(reach);
  }
  if (items_seen_ > kMostItemsSeen) note_shared(reach);
  return std::nullopt;
}

// The objects that count are those which the heap's last walk has met.
Sharing TopLevel::sharing_of(Value value, int depth) {
  if (!value.is_object() || value.is(Type::text) || value.is(Type::range) ||
      value.is(Type::class_) || is_enum_member(value)) {
    return 0;
  }
  items_seen_ += value.items().size();
  if (depth == kLevels || items_seen_ > kMostItemsSeen || value.is_view()) return kAllShared;

  const Class* type = class_of(value);
  const std::size_t stride = value.is(Type::dict) ? 2 : 1;
  Sharing items = 0, mask = kAllShared;
  for (std::size_t at = stride - 1; at < value.items().size(); at += stride) {
    const Sharing item = sharing_of(value.items()[at], depth + 1);
    if (type != nullptr && at < type->slots.size()) shared_[{&kAnyObject, type->slots[at]}] |= item;
    items |= item;
    if (value.items()[at].is_number()) mask = ~kNoNumber;
  }
  if (value.is(Type::function))
    return kItself | dict_holding(items);  // calling it may change things
  const bool counts = !value.is(Type::tuple) && value.object->visit == machine_.heap().last_visit();
  // These keep their items in a list or a dict of their own.
  if (type != nullptr &&
      is_among(type->name, {"Counter", "OrderedDict", "defaultdict", "deque", "ndarray"}))
    return items;
  return (counts ? kItself | kNoNumber : 0) |
         (value.is(Type::dict) ? dict_holding(items & mask) : list_holding(items & mask));
}

void TopLevel::note_shared(const Reach& reach) {
  const std::vector<Value>& globals = machine_.globals();
  std::vector<Value> needed;
  for (const auto& [name, meaning] : reach.meanings) {
    if (meaning.is_variable() && reach.needed_names.contains(name))
      needed.push_back(globals[meaning.global]);
  }
  for (const auto& entry : reach.global_of_default) needed.push_back(globals[entry.second]);
  // Those of classes and their methods.
  needed.insert(needed.end(), globals.begin() + static_cast<std::ptrdiff_t>(reach.globals),
                globals.end());
  // A name costs far more than an item.
  constexpr std::size_t kItemsForAName = 20;
  items_seen_ += machine_.heap().reach(needed).size() +
                 kItemsForAName * (reach.meanings.size() + reach.statements.size());
  for (const auto& [name, meaning] : reach.meanings) {
    if (meaning.is_variable()) shared_[{nullptr, name}] |= sharing_of(globals[meaning.global], 0);
    if (meaning.def == nullptr) continue;
    for (const Node& parameter : (*meaning.def)[0].children) {
      const auto global = reach.global_of_default.find(&parameter);
      if (global == reach.global_of_default.end()) continue;
      shared_[{meaning.def, parameter.word}] |= sharing_of(globals[global->second], 0);
    }
  }
}

void run_checks_of_file(const Source& source, const Node& file, const Reach& reach,
                        std::uint64_t work, const StopToken& stop) {
  const std::uint64_t most_work = work + kWorkOfACheck;
  std::uint64_t spent = 0;
  std::size_t bytes_read = 0;
  for (const std::size_t index : checks_in_file(file, reach)) {
    bytes_read += source.text().size();
    if (bytes_read > kMostBytesRead || spent > kLongChecks * most_work) return;
    if (const auto failure = fault_in_check(source, file, index, most_work, spent, stop)) {
      source.refuse_at(failure->at, failure->message);
    }
  }
}

}  // namespace dicesim::script
