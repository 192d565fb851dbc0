#include "games/script/reach/reach.hpp"

#include <limits>
#include <utility>

#include "games/script/reach/effects.hpp"
#include "games/script/reach/names.hpp"
#include "util/assert.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

// A function may read a name at any time, and so after every statement.
constexpr std::size_t kAfterAll = std::numeric_limits<std::size_t>::max();

struct Binder {
  std::size_t statement = 0;
  const Node* node = nullptr;
  std::string imported{};
};

struct Method {
  const Node* def = nullptr;
  std::size_t statement = 0;  // its class
};

struct History {
  std::vector<Binder> binders;  // in the file's order
  std::vector<std::size_t> changers;
  std::size_t read_before = 0;  // needed code sees the binders before this statement
  std::size_t binders_seen = 0;
  bool has_fixed_binder = false;
};

// But for the names that are listed for them, these hide no built-in, and nothing of random.
bool is_harmless_star(const Node& alias) {
  return is_among(alias.text,
                  {"math.*", "itertools.*", "collections.*", "functools.*", "typing.*",
                   "fractions.*", "decimal.*", "statistics.*", "string.*", "time.*", "enum.*",
                   "dataclasses.*", "copy.*", "heapq.*", "bisect.*", "abc.*"});
}

// Those that a script can use.
constexpr std::pair<std::string_view, std::string_view> kNamesOfStars[] = {
    {"abc.*", "ABC ABCMeta abstractmethod"},
    {"bisect.*", "bisect bisect_left bisect_right insort"},
    {"collections.*", "Counter OrderedDict defaultdict deque namedtuple"},
    {"copy.*", "copy deepcopy"},
    {"dataclasses.*", "dataclass field replace"},
    {"enum.*", "Enum IntEnum StrEnum auto unique"},
    {"fractions.*", "Fraction"},
    {"functools.*", "cache cmp_to_key lru_cache partial reduce total_ordering wraps"},
    {"heapq.*", "heapify heappop heappush heapreplace nlargest nsmallest"},
    {"itertools.*",
     "accumulate batched chain combinations combinations_with_replacement compress count cycle "
     "dropwhile filterfalse groupby islice pairwise permutations product repeat starmap takewhile "
     "zip_longest"},
    {"math.*",
     "acos asin atan atan2 ceil comb copysign cos degrees dist e erf exp fabs factorial floor fmod "
     "fsum "
     "gcd hypot inf isclose isfinite isinf isnan isqrt lcm log log10 log2 nan perm pi pow prod "
     "radians sin sqrt tan tanh tau trunc"},
    {"numpy.random.*",
     "Generator RandomState binomial choice default_rng normal permutation rand randint random "
     "random_sample seed shuffle uniform"},
    {"statistics.*",
     "fmean mean median median_high median_low mode multimode pstdev pvariance stdev variance"},
    {"string.*",
     "ascii_letters ascii_lowercase ascii_uppercase digits hexdigits octdigits punctuation "
     "whitespace"},
    {"time.*", "sleep"},
    {"typing.*", "Generic NamedTuple"},
};

class ReachFinder {
 public:
  ReachFinder(const Source& source, const Node& file, std::size_t statements)
      : source_(source), file_(file), effects_(file) {
    reach_.statements_seen = statements;
    for (std::size_t index = 0; index < statements; ++index) index_statement(index);
  }

  Reach find_for_last() {
    include(reach_.statements_seen - 1);
    follow_needs();
    list_statements();
    reach_.refusals.throw_if_any();
    return std::move(reach_);
  }

  Reach find(std::string_view function, std::span<const std::string> also_needed) {
    const auto entry = histories_.find(function);
    if (entry == histories_.end() || entry->second.binders.empty()) refuse_missing(function);
    std::vector<NameUse> roots{{entry->first}};
    for (const std::string& name : also_needed) {
      if (const auto found = histories_.find(name); found != histories_.end())
        roots.push_back({found->first});
    }
    for (const NameUse& root : roots) pending_.emplace_back(root.name, kAfterAll);

    follow_needs();
    const auto meaning = reach_.meanings.find(function);
    if (meaning == reach_.meanings.end() || meaning->second.def == nullptr ||
        !meaning->second.def->is(Syntax::def)) {
      source_.refuse_at(entry->second.binders.back().node->at,
                        in_quotes(function) + " must be made by a `def` at the top level");
    }
    reach_.entry = meaning->second.def;
    list_statements();
    find_game_functions(std::move(roots));
    return std::move(reach_);
  }

 private:
  void follow_needs() {
    while (!pending_.empty() || !pending_methods_.empty()) {
      if (!pending_methods_.empty()) {
        const Method method = pending_methods_.back();
        pending_methods_.pop_back();
        include_method(method);
        continue;
      }
      const auto [name, before] = pending_.back();
      pending_.pop_back();
      need(name, before);
    }
    for (const std::string_view name : reach_.needed_names) give_meaning(name);
  }

  void add_binder(std::string_view name, Binder binder) {
    History& history = histories_[name];
    // A variable may take a name that only `import *` had bound.
    if (!is_fixed(binder) && history.binders.size() == 1 && history.binders[0].node->word == "*") {
      history.binders.clear();
      history.has_fixed_binder = false;
    }
    history.has_fixed_binder = history.has_fixed_binder || is_fixed(binder);
    history.binders.push_back(std::move(binder));
  }

  void index_statement(std::size_t index) {
    const Node& statement = file_[index];
    if (statement.is(Syntax::assign) && !statement.children.back().present()) return;
    for_each_binder(statement, [&](const Node& binder) {
      if (!binder.is(Syntax::alias)) {
        add_binder(binder.word, {index, &binder});
      } else if (binder.word != "*") {
        add_binder(binder.word, {index, &binder, binder.text});
      } else if (names_of_star(binder).empty() || is_harmless_star(binder)) {
        (is_harmless_star(binder) ? harmless_star_ : unknown_star_) = {index, &binder};
      }
      for (const std::string_view name : names_of_star(binder)) {
        add_binder(name, {index, &binder, replace_all(binder.text, "*", name)});
      }
    });
    if (is_main_guard(statement)) return;
    NameUses uses = uses_of_statement(statement);
    for (const NameUse& call : uses.calls) {
      if (effects_.changes_its_object(call.method)) uses.changes.push_back(call);
    }
    // The author's own games may keep their score in an object that the game needs. Whether they
    // change more than that is for the check of skipped code.
    const bool plays = !uses.changes.empty() && effects_.rolls(statement);
    for (const NameUse& change : uses.changes) {
      History& history = histories_[change.name];
      const bool is_module = !history.binders.empty() && !history.binders.back().imported.empty();
      if (!is_module && !(plays && change.through_attribute)) history.changers.push_back(index);
    }
  }

  [[noreturn]] void refuse_missing(std::string_view function) const {
    constexpr std::size_t kMostListed = 10;
    std::vector<std::string> names;
    for (const Node& statement : file_.children) {
      if (statement.is(Syntax::def) && names.size() < kMostListed) {
        names.push_back(in_quotes(statement.word));
      }
    }
    refuse("{}: there is no function {}; {}", source_.name(), in_quotes(function),
           names.empty() ? Message("put one game in a `def play():` that returns its result")
                         : worded("choose {} with {}, or rename it", listed(names, "or"),
                                  option("function")));
  }

  // Whether the binder is a def, a class or an import that always runs.
  [[nodiscard]] bool is_fixed(const Binder& binder) const {
    const Node& statement = file_[binder.statement];
    return binder.node == &statement || statement.is(Syntax::import);
  }

  // The def or import that has the last word on a name, or null. Importing again changes nothing.
  [[nodiscard]] const Binder* fixed_binder(const History& history) const {
    const Binder* fixed = nullptr;
    for (const Binder& binder : history.binders) {
      if (binder.statement >= history.read_before) break;
      if (fixed != nullptr && !binder.imported.empty() && binder.imported == fixed->imported) {
        continue;
      }
      fixed = is_fixed(binder) ? &binder : nullptr;
    }
    return fixed;
  }

  void need(std::string_view name, std::size_t before) {
    History& history = histories_[name];
    if (reach_.needed_names.insert(name).second) {
      for (const std::size_t changer : history.changers) include(changer);
    }
    if (before <= history.read_before) return;
    history.read_before = before;
    if (history.has_fixed_binder) {
      // Its meaning is the same wherever it is read, or check_order() refuses the file.
      if (history.binders.front().statement >= before) return;
      history.read_before = kAfterAll;
      const Binder* fixed = fixed_binder(history);
      if (fixed == nullptr) refuse_rebinding(name, history.binders.back());
      if (fixed->imported.empty()) include(fixed->statement);
      return;
    }
    for (; history.binders_seen < history.binders.size(); ++history.binders_seen) {
      const Binder& binder = history.binders[history.binders_seen];
      if (binder.statement >= before) break;
      if (is_main_guard(file_[binder.statement])) {
        reach_.refusals.attempt([&] { refuse_rebinding(name, binder); });
        break;
      }
      include(binder.statement);
    }
  }

  [[noreturn]] void refuse_rebinding(std::string_view name, const Binder& binder) const {
    Diagnostic problem = source_.point_at(
        binder.node->at, fmt::format("this binds {}, which the game needs, in code that is skipped",
                                     in_quotes(name)));
    problem.advice =
        "if the game should see that, set it once at the top level, and otherwise use another name "
        "here";
    if (!histories_.at(name).has_fixed_binder && binder.node->is(Syntax::name)) {
      problem.advice = worded("give it a value with {}, or use another name here",
                              variable(std::string(name), {"VALUE"}));
    }
    throw InputError(std::move(problem));
  }

  void include(std::size_t index) {
    if (!included_.insert(index).second) return;
    const Node& statement = file_[index];
    add_needs(uses_of_statement(statement), index);
    if (statement.is(Syntax::def))
      add_needs(bodies_[&statement] = uses_of_body(statement), kAfterAll);
    if (!statement.is(Syntax::class_)) return;
    for (const Node* def : methods_of(statement)) {
      (reach_.needs_method(*def) ? pending_methods_ : skipped_methods_[def->word])
          .push_back({def, index});
    }
  }

  // Its defaults and decorators see the names of its class, as in `@total.setter`.
  void include_method(const Method& method) {
    NameUses heading = uses_of_statement(*method.def);
    if (!heading.reads.empty()) {
      std::set<std::string_view> members;
      for_each_local(file_[method.statement],
                     [&](const Node& binder) { members.insert(binder.word); });
      std::erase_if(heading.reads,
                    [&](const NameUse& read) { return members.contains(read.name); });
    }
    add_needs(heading, method.statement);
    method_names_.insert(method.def->word);
    add_needs(bodies_[method.def] = uses_of_body(*method.def), kAfterAll);
  }

  void add_needs(const NameUses& uses, std::size_t before) {
    for (const NameUse& read : uses.reads) pending_.emplace_back(read.name, before);
    for (const NameUse& read : uses.later_reads) pending_.emplace_back(read.name, kAfterAll);
    reach_.read_attributes.insert(uses.attributes_read.begin(), uses.attributes_read.end());
    for (const auto* attributes : {&uses.attributes_read, &uses.attributes_set}) {
      for (const std::string_view name : *attributes) {
        reach_.needed_attributes.insert(name);
        for (const Method& method : std::exchange(skipped_methods_[name], {})) {
          pending_methods_.push_back(method);
        }
      }
    }
  }

  void give_meaning(std::string_view name) {
    const History& history = histories_[name];
    const bool bound =
        !history.binders.empty() && history.binders.front().statement < history.read_before;
    const Binder* fixed = fixed_binder(history);
    const bool own = bound && (fixed == nullptr || fixed->imported.empty());
    const Binder* first = fixed != nullptr ? fixed : history.binders.data();
    for (const Binder* star : {&unknown_star_, &harmless_star_}) {
      if (star->node == nullptr || star->statement >= history.read_before) continue;
      if ((bound && first->statement > star->statement) || (star == &harmless_star_ && !own)) {
        continue;
      }
      refuse_later(star->node->at,
                   fmt::format("this could rebind {}, which the game needs; import only the "
                               "names that you use",
                               in_quotes(name)));
    }
    if (!bound) return;
    Meaning& meaning = reach_.meanings[name];
    if (fixed == nullptr) {
      meaning.global = reach_.globals++;
      return;
    }
    meaning.imported = fixed->imported;
    if (fixed->imported.empty()) meaning.def = fixed->node;
    defined_at_[name] = fixed->statement;
  }

  void list_statements() {
    std::set<const Node*> checked;
    for (const std::size_t index : included_) {
      const Node& statement = file_[index];
      reach_.statements.push_back(&statement);
      follow_calls(uses_of_statement(statement).reads, checked, false,
                   [&](const NameUse& read) { check_order(read, index); });
      for_each_binder(statement, [&](const Node& binder) {
        if (reach_.meanings.emplace(binder.word, Meaning{.global = reach_.globals}).second) {
          ++reach_.globals;
        }
      });
      if (!statement.is(Syntax::def)) continue;
      for (const Node& parameter : statement[0].children) {
        if (parameter[0].present()) reach_.global_of_default[&parameter] = reach_.globals++;
      }
    }
  }

  void refuse_later(Position at, const Message& message) {
    if (refused_.insert(at).second) reach_.refusals.add(source_.point_at(at, message));
  }

  void check_order(const NameUse& read, std::size_t statement) {
    const auto defined = defined_at_.find(read.name);
    if (defined == defined_at_.end() || defined->second < statement) return;
    refuse_later(read.at,
                 fmt::format("{} is used before line {} defines it; move that up",
                             in_quotes(read.name), source_.line_number(file_[defined->second].at)));
  }

  // Visits these reads, and those of each function that they lead to and that isn't yet in `met`.
  // Of a class, that is `__init__`, or with `all_that_may_run` every needed method.
  template <class Visit>
  void follow_calls(std::vector<NameUse> reads, std::set<const Node*>& met, bool all_that_may_run,
                    Visit visit) const {
    while (!reads.empty()) {
      const NameUse read = reads.back();
      reads.pop_back();
      visit(read);
      const auto meaning = reach_.meanings.find(read.name);
      const Node* def = meaning == reach_.meanings.end() ? nullptr : meaning->second.def;
      if (def == nullptr || !met.insert(def).second) continue;
      for (const Node* called : def->is(Syntax::def) ? std::vector{def} : methods_of(*def)) {
        const auto body = bodies_.find(called);
        if (body == bodies_.end()) continue;
        const NameUses& uses = body->second;
        if (all_that_may_run || called == def || called->word == "__init__") {
          reads.insert(reads.end(), uses.reads.begin(), uses.reads.end());
        }
        if (all_that_may_run)
          reads.insert(reads.end(), uses.later_reads.begin(), uses.later_reads.end());
      }
    }
  }

  void find_game_functions(std::vector<NameUse> roots) {
    follow_calls(std::move(roots), reach_.game_functions, true, [](const NameUse& /*read*/) {});
    for (const Node* def : reach_.statements) {
      if (!reach_.game_functions.contains(def) || !def->is(Syntax::def)) continue;
      for (const NameUse& change : bodies_.at(def).changes) {
        const auto meaning = reach_.meanings.find(change.name);
        if (change.through_alias || change.through_attribute || meaning == reach_.meanings.end())
          continue;
        // A class's own method of that name may leave its object alone. The game will tell.
        if (!meaning->second.is_variable() || method_names_.contains(change.method)) continue;
        refuse_later(change.at,
                     fmt::format("this changes the top-level {}, so one game would affect the "
                                 "next; if each should start afresh, make it inside the function",
                                 in_quotes(change.name)));
      }
    }
  }

  const Source& source_;
  const Node& file_;
  Effects effects_;
  std::map<std::string_view, History> histories_;
  std::map<std::string_view, std::vector<Method>> skipped_methods_;  // of needed classes, so far
  std::vector<Method> pending_methods_;
  std::set<std::string_view> method_names_;  // that are needed
  Binder unknown_star_, harmless_star_;      // the last of each
  std::vector<std::pair<std::string_view, std::size_t>> pending_;
  std::set<std::size_t> included_;
  std::set<Position> refused_;
  std::map<const Node*, NameUses> bodies_;
  std::map<std::string_view, std::size_t> defined_at_;
  Reach reach_;
};

}  // namespace

std::vector<std::string_view> names_of_star(const Node& alias) {
  if (!alias.is(Syntax::alias)) return {};
  if (alias.text == "dicesim.*") return {"choose", "d", "given", "pool"};
  const auto* listed =
      std::ranges::find(kNamesOfStars, alias.text, [](const auto& entry) { return entry.first; });
  if (listed != std::end(kNamesOfStars)) return split(listed->second, ' ');
  if (alias.text != "random.*") return {};
  return {"choice",          "choices",       "gauss",
          "getrandbits",     "randint",       "random",
          "randrange",       "sample",        "seed",
          "shuffle",         "triangular",    "uniform",
          "Random",          "SystemRandom",  "getstate",
          "setstate",        "randbytes",     "betavariate",
          "binomialvariate", "expovariate",   "gammavariate",
          "lognormvariate",  "normalvariate", "paretovariate",
          "vonmisesvariate", "weibullvariate"};
}

bool Reach::needs_method(const Node& def) const {
  return is_special_method(def.word) || needed_attributes.contains(def.word);
}

Reach find_reach(const Source& source, const Node& file, std::string_view function,
                 std::span<const std::string> also_needed) {
  return ReachFinder(source, file, file.size()).find(function, also_needed);
}

Reach find_reach_of_statement(const Source& source, const Node& file, std::size_t index) {
  DICESIM_EXPECT(index < file.size());
  return ReachFinder(source, file, index + 1).find_for_last();
}

}  // namespace dicesim::script
