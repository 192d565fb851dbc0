#include "games/script/vm/builtins.hpp"

#include <fmt/format.h>

#include <limits>
#include <numbers>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/natives/natives.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {
namespace native_table {

constexpr TypeSet kInt = type_set(Type::integer), kBool = type_set(Type::boolean);
constexpr TypeSet kFloat = type_set(Type::real), kFraction = type_set(Type::fraction);
constexpr TypeSet kNone = type_set(Type::none), kStr = type_set(Type::text);
constexpr TypeSet kList = type_set(Type::list), kTuple = type_set(Type::tuple);
constexpr TypeSet kRange = type_set(Type::range), kDict = type_set(Type::dict);
constexpr TypeSet kSet = type_set(Type::set), kFrozenSet = type_set(Type::frozenset);
constexpr TypeSet kViews = type_set(Type::keys, Type::values, Type::items);
constexpr TypeSet kNumeric = kInt | kFloat | kFraction;
constexpr TypeSet kFlat = kList | kTuple | kStr;
constexpr TypeSet kSets = kSet | kFrozenSet;

template <auto Body>
Value with_three(Heap& heap, Value a, [[maybe_unused]] Value b, [[maybe_unused]] Value c) {
  if constexpr (std::is_same_v<decltype(Body), NativeBody<1>*>) {
    return Body(heap, a);
  } else if constexpr (std::is_same_v<decltype(Body), NativeBody<2>*>) {
    return Body(heap, a, b);
  } else {
    return Body(heap, a, b, c);
  }
}

#define DICESIM_ENTRY(id, name, operands, receivers, gives, holds, changes) \
  {Builtin::id, name, operands, receivers, gives, Holds::holds, changes, with_three<&natives::id>},
#define DICESIM_FUNCTION(id, name, parameters, gives, holds) \
  DICESIM_ENTRY(id, name, operands_in(parameters, false), ~TypeSet{0}, gives, holds, false)
#define DICESIM_METHOD(id, name, receivers, parameters, gives, holds) \
  DICESIM_ENTRY(id, name, operands_in(parameters, true), receivers, gives, holds, false)
#define DICESIM_CHANGER(id, name, receivers, parameters, gives, holds) \
  DICESIM_ENTRY(id, name, operands_in(parameters, true), receivers, gives, holds, true)
constexpr Native kEntries[] = {
    DICESIM_SCRIPT_BUILTINS(DICESIM_FUNCTION, DICESIM_METHOD, DICESIM_CHANGER)};
#undef DICESIM_ENTRY
#undef DICESIM_FUNCTION
#undef DICESIM_METHOD
#undef DICESIM_CHANGER

}  // namespace native_table

constexpr std::pair<std::string_view, double> kNativeConstants[] = {
    {"math.e", std::numbers::e},
    {"math.inf", std::numeric_limits<double>::infinity()},
    {"math.nan", std::numeric_limits<double>::quiet_NaN()},
    {"math.pi", std::numbers::pi},
    {"math.tau", 2 * std::numbers::pi},
};

// Whether a member of an IntEnum or a StrEnum is just its value to it.
bool takes_plain_values(const Native& function) {
  const bool shows = function.gives == native_table::kStr && function.operands.inspects != 0;
  return function.holds == Holds::nothing && !function.changes && !shows &&
         function.id != Builtin::same && function.id != Builtin::check_format &&
         function.id != Builtin::remember;
}

// As people count them, without a method's object.
std::string wrong_argument_count(const Native& function, std::size_t unnamed) {
  const Operands& takes = function.operands;
  const std::size_t self = function.is_method() ? 1 : 0;
  const bool few = unnamed < takes.required;
  const bool is_fixed = takes.required == takes.unnamed && takes.rest == Operands::kMost;
  const std::string_view bound = few ? "at least " : "at most ";
  return fmt::format("{}() takes {}{} here, not {}", function.short_name(), is_fixed ? "" : bound,
                     counted((few ? takes.required : takes.unnamed) - self, "argument"),
                     unnamed - self);
}

}  // namespace

std::span<const Native> all_natives() { return native_table::kEntries; }

const Native& native(Builtin builtin) {
  return native_table::kEntries[static_cast<std::size_t>(builtin)];
}

const Native* find_native(std::string_view name) {
  const auto found = std::ranges::find(all_natives(), name, &Native::name);
  return found == all_natives().end() ? nullptr : &*found;
}

std::optional<Value> find_native_constant(std::string_view name) {
  for (const auto& [constant, number] : kNativeConstants) {
    if (constant == name) return Value::real(number);
  }
  return std::nullopt;
}

Placement place_arguments(const Native& function, std::size_t unnamed,
                          std::span<const std::string_view> keywords) {
  const Operands& takes = function.operands;
  if (unnamed > takes.unnamed && takes.rest == Operands::kMost) {
    return {{}, wrong_argument_count(function, unnamed)};
  }
  std::vector<std::uint8_t> places;
  for (std::size_t at = 0; at < unnamed; ++at) {
    places.push_back(at < takes.unnamed ? static_cast<std::uint8_t>(at) : takes.rest);
  }
  const auto is_taken = [&](std::uint8_t place) { return std::ranges::count(places, place) > 0; };
  for (const std::string_view keyword : keywords) {
    const auto* found =
        std::find(takes.names.begin() + takes.first_named, takes.names.end(), keyword);
    const auto place = found == takes.names.end()
                           ? takes.named
                           : static_cast<std::uint8_t>(found - takes.names.begin());
    if (place == Operands::kMost) {
      return {{},
              fmt::format("{}() takes no {} in scripts", function.short_name(),
                          in_quotes(std::string(keyword) + "="))};
    }
    if (place != takes.named && is_taken(place)) {
      return {{}, fmt::format("the argument {} is given twice", in_quotes(keyword))};
    }
    places.push_back(place);
  }
  for (std::uint8_t place = 0; place < takes.required; ++place) {
    if (!is_taken(place)) return {{}, wrong_argument_count(function, unnamed)};
  }
  return {std::move(places), ""};
}

Value call_builtin(Heap& heap, Builtin builtin, Value a, Value b, Value c) {
  const Native& function = native(builtin);
  if ((a.is(Type::instance) || b.is(Type::instance) || c.is(Type::instance)) &&
      takes_plain_values(function)) {
    for (Value* operand : {&a, &b, &c}) *operand = plain_value(*operand);
  }
  if (!a.is_in(function.receivers)) {
    // Python has a few that we lack, such as isdisjoint() for a view.
    fault(fmt::format("{} has no method {}() in scripts", type_in_words(a), function.short_name()),
          a.is_view());
  }
  return function.run(heap, a, b, c);
}

Value call_native(Heap& heap, const Native& function, std::span<const Value> arguments,
                  std::span<const std::string_view> keywords) {
  const std::size_t unnamed = arguments.size() - keywords.size();
  const Placement placement = place_arguments(function, unnamed, keywords);
  if (!placement.problem.empty()) fault(placement.problem);
  std::array<Value, Operands::kMost> operands;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const std::uint8_t place = placement.operands[at];
    Value& operand = operands[place];
    if (place == function.operands.rest) {
      if (!operand.is_object()) operand = Value::of(heap.make(Type::tuple));
      heap.append(*operand.object, arguments[at]);
    } else if (place == function.operands.named) {
      if (!operand.is_object()) operand = Value::of(heap.make(Type::dict));
      set_item(heap, operand, make_text(heap, keywords[at - unnamed]), arguments[at]);
    } else {
      operand = arguments[at];
    }
  }
  return call_builtin(heap, function.id, operands[0], operands[1], operands[2]);
}

}  // namespace dicesim::script
