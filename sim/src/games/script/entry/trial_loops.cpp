#include "games/script/entry/trial_loops.hpp"

#include <array>
#include <cmath>
#include <deque>
#include <optional>

#include "games/script/entry/nodes.hpp"
#include "games/script/reach/names.hpp"
#include "util/numbers.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// A loop of so many passes is taken to count trials, and one of so few to be part of a game.
constexpr double kManyPasses = 1000;
constexpr double kFewPasses = 10;
// These bound the work on a file of any size: the calls from the top level to a loop, and the names
// that its count is followed through.
constexpr std::size_t kLongestRoute = 20;
constexpr std::size_t kMostNamesFollowed = 20;

const Node* range_in(const Node& iterable) {
  const std::string_view name = name_called(iterable);
  if (name.empty() || iterable.size() == 1) return nullptr;
  if (is_among(name, {"range", "arange", "trange"})) return &iterable;
  return is_among(name, {"tqdm", "track", "list"}) ? range_in(iterable[1]) : nullptr;
}

// The name that the statement moves by one, or null.
const Node* counter_moved_by(const Node& statement) {
  const auto is_one = [](const Node& amount) {
    return amount.is(Syntax::integer) && amount.word == "1" && is_among(amount.joiner, {"+", "-"});
  };
  if (statement.size() != 2 || !statement[0].is(Syntax::name)) return nullptr;
  const Node& value = statement[1];
  const bool moves = statement.is(Syntax::augmented)
                         ? is_one(value)
                         : statement.is(Syntax::assign) && value.is(Syntax::binary) &&
                               value.size() == 2 && same_expression(value[0], statement[0]) &&
                               is_one(value[1]);
  return moves ? statement.children.data() : nullptr;
}

// A `while` counts if its condition reads just one of the names that it sets, and every pass moves
// that by one.
std::optional<TrialLoop> counting_while(const Node& loop) {
  if (!loop[0].is(Syntax::comparison) && !loop[0].is(Syntax::name)) return std::nullopt;
  std::size_t bindings = 0;
  for_each_binder(
      loop[1], [&](const Node& binder) { bindings += mentions(loop[0], binder.word) ? 1U : 0U; });
  if (bindings != 1) return std::nullopt;
  for (const Node& statement : loop[1].children) {
    if (find_jump(statement, "continue") != nullptr) break;
    const Node* counter = counter_moved_by(statement);
    if (counter != nullptr && mentions(loop[0], counter->word)) {
      return TrialLoop{
          .route = {}, .count = loop.children.data(), .index = counter, .step = &statement};
    }
  }
  return std::nullopt;
}

std::optional<TrialLoop> as_trial_loop(const Node& node, const Effects& effects) {
  if (node.is(Syntax::while_)) {
    return effects.rolls(node[1]) && !effects.rolls(node[0]) ? counting_while(node) : std::nullopt;
  }
  const bool is_comprehension =
      node.is(Syntax::comprehension) && node.size() == 2 && node.word != "{";
  if (!node.is(Syntax::for_) && !is_comprehension) return std::nullopt;
  const Node& clause = is_comprehension ? node[1] : node;
  const Node* range = range_in(clause[1]);
  if (range == nullptr || !clause[0].is(Syntax::name) || effects.rolls(*range) ||
      !effects.rolls(node)) {
    return std::nullopt;
  }
  return TrialLoop{.route = {}, .count = range, .index = clause.children.data()};
}

bool speaks_of_trials(std::string_view name) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(
      std::array{"trial", "sim", "iter", "game", "experiment", "sample", "repe", "reps", "runs",
                 "episode", "test"},
      [&](const char* word) { return lower.find(word) != std::string::npos; });
}

// Follows a loop's count back through its variables and the calls of its route.
class CountReader {
 public:
  explicit CountReader(const TrialLoop& loop) : route_(loop.route) {}

  bool has_telling_name = false;

  // Roughly how large the value is, or 0 if that isn't known.
  double size_of(const Node& value, std::size_t step) {
    if (value.is(Syntax::integer) || value.is(Syntax::real)) {
      const auto number = read_decimal(replace_all(value.word, "_", ""));
      return number ? number->value() : 0;
    }
    has_telling_name =
        has_telling_name || (value.is(Syntax::string) && speaks_of_trials(value.text));  // a prompt
    if (value.is(Syntax::name) || value.is(Syntax::attribute)) return size_of_name(value, step);
    if (value.is(Syntax::binary) && value[1].joiner == "**") {
      return std::pow(size_of(value[0], step), size_of(value[1], step));
    }
    const bool multiplies = value.is(Syntax::binary) && value[1].joiner == "*";
    double size = multiplies ? 1 : 0;
    for (const Node& part : std::span(value.children).subspan(value.is(Syntax::call) ? 1 : 0)) {
      size = multiplies ? size * size_of(part, step) : std::max(size, size_of(part, step));
    }
    return size > 1 ? size : 0;  // as in range(1, n + 1)
  }

 private:
  double size_of_name(const Node& name, std::size_t step) {
    has_telling_name = has_telling_name || speaks_of_trials(name.word);
    if (++followed_ > kMostNamesFollowed || name.is(Syntax::attribute)) return 0;
    const Site& site = route_[step];
    for (std::size_t at = site.path.size(); at-- > 0;) {
      const Node& around = *site.path[at];
      const Node* value =
          around.is(Syntax::block) ? last_value_of(name.word, around.children) : nullptr;
      if (value != nullptr) return size_of(*value, step);
      if (!around.is(Syntax::def)) continue;
      for (std::size_t place = 0; place < around[0].size(); ++place) {
        if (around[0][place].word != name.word) continue;
        if (step == 0) return size_of(around[0][place][0], 0);
        value =
            argument_for(around, place, route_[step - 1].node(), site.owning_class() != nullptr);
        return value != nullptr ? size_of(*value, step - 1) : 0;
      }
    }
    return 0;
  }

  const std::vector<Site>& route_;
  std::size_t followed_ = 0;
};

// Whether the file divides by the count, or the loop's function takes a mean of so many.
bool is_averaged(const TrialLoop& loop, const Node& file) {
  std::set<std::string_view> names;
  for_each_node(*loop.count, [&](const Node& part) {
    if (part.is(Syntax::name)) names.insert(part.word);
  });
  if (loop.count->is(Syntax::call)) names.erase((*loop.count)[0].word);
  const auto divides = [](const Node& part) { return part.joiner == "/" || part.joiner == "//"; };
  const auto by_count = [&](const Node& part) {
    return divides(part) && any_part(part, [&](const Node& name) {
             return name.is(Syntax::name) && names.contains(name.word);
           });
  };
  const auto takes_mean = [&](const Node& part) {
    return name_called(part) == "mean" || (divides(part) && name_called(part) == "len");
  };
  const Node* function = loop.route.back().function();
  return !names.empty() &&
         (any_part(file, by_count) || (function != nullptr && any_part(*function, takes_mean)));
}

TrialLoop::Likelihood likelihood_of(const TrialLoop& loop, const Node& file) {
  CountReader reader(loop);
  const double size = reader.size_of(*loop.count, loop.route.size() - 1);
  const Node* function = loop.route.back().function();
  const bool is_told =
      reader.has_telling_name || speaks_of_trials(loop.index->word) || is_averaged(loop, file);
  if (size >= kManyPasses || (is_told && (size == 0 || size >= kFewPasses))) {
    return TrialLoop::Likelihood::likely;
  }
  const bool returns = function != nullptr &&
                       std::ranges::any_of(returns_in((*function)[1]),
                                           [](const Node* one) { return (*one)[0].present(); });
  return returns ? TrialLoop::Likelihood::part_of_a_game : TrialLoop::Likelihood::possible;
}

}  // namespace

const Node* Site::function() const {
  const auto def = std::find_if(path.rbegin(), path.rend(),
                                [](const Node* one) { return one->is(Syntax::def); });
  return def == path.rend() ? nullptr : *def;
}

const Node* Site::owning_class() const {
  const auto def = std::ranges::find(path, function());
  return def != path.end() && def - path.begin() >= 2 && (*(def - 2))->is(Syntax::class_)
             ? *(def - 2)
             : nullptr;
}

Outline::Outline(const Node& file) : file_(file), effects_(file) {
  for_each_node(file, [&](const Node& node) {
    if (node.is(Syntax::def)) defs_[node.word].push_back(&node);
    if (node.is(Syntax::augmented) && node[0].is(Syntax::attribute)) counters_.insert(node[0].word);
    if (!node.is(Syntax::class_)) return;
    for (const Node* method : methods_of(node)) {
      methods_.insert(method);
      if (method->word == "__init__") defs_[node.word].push_back(method);
    }
  });
  Site site;
  index(file, site);
  find_routes();
}

void Outline::index(const Node& node, Site& site) {
  site.path.push_back(&node);
  if (effects_.is_roll(node) && defs_.contains(name_called(node)))
    calls_.emplace(site.function(), site);
  if (as_trial_loop(node, effects_) &&
      (site.function() == nullptr || site.function()->word != "__init__")) {
    loops_.push_back(site);
  }
  for (const Node& part : node.children) index(part, site);
  site.path.pop_back();
}

const Node* Outline::def_named(std::string_view name) const {
  const auto found = defs_.find(name);
  return found == defs_.end() ? nullptr : found->second.back();
}

// A file may define one name twice, and call each in its turn.
const Node* Outline::def_called_at(const Site& call) const {
  const std::vector<const Node*>& defs = defs_.at(name_called(call.node()));
  const auto later = std::ranges::upper_bound(defs, call.node().at, {}, &Node::at);
  return call.function() == nullptr && later != defs.begin() ? *(later - 1) : defs.back();
}

// Breadth first, so each def gets its first call among those nearest the top level.
void Outline::find_routes() {
  for (std::deque<std::pair<const Node*, std::size_t>> pending{{nullptr, 0}}; !pending.empty();
       pending.pop_front()) {
    const auto [caller, depth] = pending.front();
    const auto [first, end] = calls_.equal_range(caller);
    for (auto call = first; call != end && depth < kLongestRoute; ++call) {
      const Node* def = def_called_at(call->second);
      const bool fits = methods_.contains(def) == call->second.node()[0].is(Syntax::attribute);
      if (fits && first_calls_.emplace(def, &call->second).second) {
        pending.emplace_back(def, depth + 1);
      }
    }
  }
}

std::optional<TrialLoop> Outline::loop_at(const Site& site) const {
  TrialLoop loop = as_trial_loop(site.node(), effects_).value();
  loop.route = {site};
  for (auto call = first_calls_.find(site.function()); call != first_calls_.end();
       call = first_calls_.find(call->second->function())) {
    loop.route.insert(loop.route.begin(), *call->second);
  }
  for (const Site& step : loop.route) {
    for (const Node* around : step.path) {
      if (around->is(Syntax::def) && std::ranges::count(loop.route, around, &Site::function) == 0)
        return std::nullopt;
    }
  }
  loop.likelihood = likelihood_of(loop, file_);
  loop.could_be_one_game =
      CountReader(loop).size_of(*loop.count, loop.route.size() - 1) <= kManyPasses;
  return loop;
}

std::set<const Node*> Outline::defs_called_by(const Node& code) const {
  std::set<const Node*> met;
  std::vector<const Node*> pending{&code};
  while (!pending.empty()) {
    const Node* caller = pending.back();
    pending.pop_back();
    for_each_node(*caller, [&](const Node& part) {
      const auto found = defs_.find(name_called(part));
      if (found == defs_.end() || met.contains(found->second.front())) return;
      met.insert(found->second.begin(), found->second.end());
      pending.insert(pending.end(), found->second.begin(), found->second.end());
    });
  }
  return met;
}

const Node* argument_for(const Node& def, std::size_t place, const Node& call, bool has_self) {
  const Node& parameter = def[0][place];
  if (!parameter.text.empty()) return nullptr;
  if (has_self && place == 0)
    return call[0].is(Syntax::attribute) ? call[0].children.data() : nullptr;
  for (std::size_t at = 1; at < call.size(); ++at) {
    if (call[at].is(Syntax::starred)) return nullptr;
    if (call[at].is(Syntax::keyword)) {
      if (call[at].word == parameter.word) return call[at].children.data();
    } else if (at == place + (has_self ? 0 : 1) && parameter.joiner != "*") {
      return &call[at];
    }
  }
  return parameter[0].present() ? parameter.children.data() : nullptr;
}

}  // namespace dicesim::script
