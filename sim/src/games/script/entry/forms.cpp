#include "games/script/entry/forms.hpp"

#include <array>

#include "games/script/entry/nodes.hpp"
#include "games/script/reach/names.hpp"

namespace dicesim::script {
namespace {

// The variables and calls that one value is followed through.
constexpr int kMostSteps = 200;
// A longer tuple is more like a list.
constexpr std::size_t kMostParts = 10;
constexpr std::array<std::string_view, kMostParts> kPlaces{"0", "1", "2", "3", "4",
                                                           "5", "6", "7", "8", "9"};

bool is_none(const Node& value) {
  return !value.present() || (value.is(Syntax::constant) && value.word == "None");
}

bool makes_collection(const Node& call) {
  return is_among(name_called(call), {"Counter", "array", "choices", "copy", "cumsum", "deepcopy",
                                      "defaultdict", "dict", "frozenset", "list", "permutation",
                                      "pool", "sample", "set", "sorted", "tuple", "zeros"}) ||
         std::ranges::any_of(call.children, [](const Node& part) {
           return part.is(Syntax::keyword) && part.word == "size";
         });
}

bool draws_list_of_one(const Node& call) {
  return name_called(call) == "choices" && std::ranges::all_of(call.children, [](const Node& part) {
           return !part.is(Syntax::keyword) || part.word != "k" ||
                  (is_literal(part[0]) && part[0].word == "1");
         });
}

// The `function(variable)` in one of the code's prints, or null.
const Node* printed_call(const Node& code, std::string_view function, const Node& variable) {
  const Node wanted = call_node(function, variable);
  const Node* found = nullptr;
  for_each_node(code, [&](const Node& print) {
    if (name_called(print) != "print") return;
    for_each_node(print,
                  [&](const Node& part) { found = same_expression(part, wanted) ? &part : found; });
  });
  return found;
}

class FormFinder {
 public:
  explicit FormFinder(const Outline& outline) : outline_(outline) {}

  Form of_value(const Node& value, const Node& body) {
    if (++steps_ > kMostSteps) return {true};
    switch (value.kind) {
      case Syntax::list:
      case Syntax::set:
      case Syntax::comprehension: return {};
      case Syntax::tuple:
      case Syntax::dict: return of_parts(value, body);
      case Syntax::name: return of_variable(value.word, body);
      case Syntax::conditional: return of_value(value[0], body);
      case Syntax::binary: return {value[1].joiner == "%" || of_value(value[0], body).is_single};
      case Syntax::index:
        return {!value[1].is(Syntax::slice) || of_value(value[0], body).is_single};
      case Syntax::call: {
        const Node* def = outline_.def_named(name_called(value));
        if (def != nullptr)
          return def->word == "__init__" ? counters_of(*def, outline_) : of_returns(*def);
        return draws_list_of_one(value) ? Form{false, {Node{Syntax::integer, value.at, "0"}}}
                                        : Form{!makes_collection(value)};
      }
      default: return {!is_none(value)};
    }
  }

  Form of_returns(const Node& def) {
    for (const Node* exit : returns_in(def[1])) {
      if (!is_none((*exit)[0])) return of_value((*exit)[0], def[1]);
    }
    return {};
  }

 private:
  Form of_variable(std::string_view name, const Node& body) {
    const Node* first = nullptr;
    any_part(body, [&](const Node& statement) {
      for (const auto& [target, value] : assigned_values(statement)) {
        if (target->word == name && !is_none(*value) && !mentions(*value, name)) first = value;
      }
      return first != nullptr;
    });
    return first != nullptr ? of_value(*first, body) : Form{true};
  }

  Form of_parts(const Node& whole, const Node& body) {
    Form form;
    for (std::size_t at = 0; at < whole.size(); ++at) {
      const Node& part = whole[at];
      if (part.is(Syntax::starred) || (whole.is(Syntax::tuple) && whole.size() > kMostParts))
        return {};
      if (whole.is(Syntax::dict)) {
        if (is_literal(part[0]) && of_value(part[1], body).is_single) form.keys.push_back(part[0]);
      } else if (of_value(part, body).is_single) {
        form.keys.push_back({Syntax::integer, part.at, kPlaces.at(at)});
      }
    }
    return form;
  }

  const Outline& outline_;
  int steps_ = 0;
};

}  // namespace

Form form_of(const Node& value, const Node& body, const Outline& outline) {
  return FormFinder(outline).of_value(value, body);
}

Form counters_of(const Node& initialiser, const Outline& outline) {
  Form form;
  const auto add = [&](const Node& target, const Node& value) {
    const bool is_number =
        value.is(Syntax::integer) || value.is(Syntax::real) || value.is(Syntax::name);
    if (target.is(Syntax::attribute) && target[0].is(Syntax::name) && is_number &&
        form.keys.size() < kMostParts && outline.is_added_to(target.word)) {
      form.keys.push_back(name_node(target.word, target.at));
    }
  };
  for (const Node& line : initialiser[1].children) {
    if (!line.is(Syntax::assign)) continue;
    const Node& value = line.children.back();
    for (const Node& target : targets_of(line)) {
      add(target, value);
      const bool is_pairwise =
          target.is(Syntax::tuple) && value.is(Syntax::tuple) && target.size() == value.size();
      for (std::size_t at = 0; is_pairwise && at < target.size(); ++at) add(target[at], value[at]);
    }
  }
  return form;
}

Node member_of(Node whole, const Node& key) {
  if (key.is(Syntax::name)) return {Syntax::attribute, key.at, key.word, {std::move(whole)}};
  return {Syntax::index, key.at, "", {std::move(whole), key}};
}

Form form_returned_by(const Node& def, const Outline& outline) {
  return FormFinder(outline).of_returns(def);
}

std::vector<std::pair<std::string, Node>> shown_results(const Node& body, const Node& shown,
                                                        const Outline& outline) {
  constexpr std::size_t kMostShown = 20;
  std::set<std::string_view> read;
  for_each_node(shown, [&](const Node& part) {
    if (!is_among(name_called(part), {"print", "max", "min"}) &&
        !(part.is(Syntax::assign) && part[1].is(Syntax::name)))
      return;
    for (const NameUse& use : uses_of_statement(part).reads) read.insert(use.name);
  });
  std::map<std::string_view, int> bindings;
  for_each_binder(body, [&](const Node& binder) { ++bindings[binder.word]; });
  std::vector<std::pair<std::string, Node>> names;
  for (const Node& statement : body.children) {
    if (!statement.is(Syntax::assign)) continue;
    const bool is_fixed = is_literal(statement.children.back()) || mentions(statement, "input");
    for_each_binder(statement, [&](const Node& name) {
      if (names.size() >= kMostShown || read.erase(name.word) == 0 ||
          (is_fixed && bindings[name.word] == 1))
        return;
      if (form_of(name, body, outline).is_single) names.emplace_back(name.word, name);
      for (const std::string measure : {"len", "sum"}) {
        if (const Node* call = printed_call(shown, measure, name))
          names.emplace_back(measure + "(" + std::string(name.word) + ")", joined("", *call));
      }
    });
  }
  return names;
}

Node return_of(const std::vector<std::pair<std::string, Node>>& results, Position at) {
  Node members{Syntax::dict, at};
  for (const auto& [name, value] : results) {
    members.children.push_back({Syntax::pair, at, "", {string_node(name, at), value}});
  }
  return {Syntax::return_, at, "return", {std::move(members)}};
}

}  // namespace dicesim::script
