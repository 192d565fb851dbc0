#include "games/script/compile/compilation.hpp"

#include <unordered_set>

namespace dicesim::script {
namespace {

// Whether a __str__ only puts attributes into a string, which can't fail.
bool is_safe_text(const Node& value, std::string_view self) {
  const auto is_own = [&](const Node& part) {
    const Node* first = &part;
    while (first->is(Syntax::attribute)) first = &(*first)[0];
    return first != &part && first->is(Syntax::name) && first->word == self;
  };
  const auto is_safe = [&](const Node& part) { return is_safe_text(part, self); };
  switch (value.kind) {
    case Syntax::string: return true;
    case Syntax::formatted: return std::ranges::all_of(value.children, is_safe);
    case Syntax::field: return is_own(value[0]) && value[1].size() == 0;
    case Syntax::call: return value.size() == 2 && value[0].word == "str" && is_own(value[1]);
    default: return false;
  }
}

// Whether the method does what would otherwise be done for a number or a container.
bool is_special(std::string_view method) {
  return (method.ends_with("__") &&
          !is_among(method, {"__init__", "__post_init__", "__str__", "__repr__", "__hash__"})) ||
         method.ends_with(".get") || is_among(method, {"append", "count", "index", "join"});
}

std::string method_for(unsigned job) { return "a method for " + std::to_string(job); }

bool has_risky_text(const Definition& method) {
  if (method.module->is_library()) return false;
  const Node& def = *method.node;
  const Node& last = def[1].children.back();
  return def[0].size() != 1 || def[1].size() != (docstring_of(def[1]) != nullptr ? 2 : 1) ||
         !last.is(Syntax::return_) || !is_safe_text(last[0], def[0][0].word);
}

}  // namespace

CallGraph::User CallGraph::user_for(std::string_view attribute) {
  const auto found = attributes_.find(attribute);
  return found != attributes_.end() ? found->second
                                    : attributes_[std::string(attribute)] = new_user();
}

std::map<CallGraph::User, unsigned> CallGraph::spread(User except) const {
  std::map<User, unsigned> all = found_;
  std::vector<User> pending;
  for (const auto& entry : all) pending.push_back(entry.first);
  while (!pending.empty()) {
    const User used = pending.back();
    pending.pop_back();
    const auto users = users_.find(used);
    if (used == except || users == users_.end()) continue;
    for (const User user : users->second) {
      const unsigned both = all[user] | all[used];
      if (std::exchange(all[user], both) != both) pending.push_back(user);
    }
  }
  return all;
}

bool CallGraph::leads_to(User user, User used) const {
  std::set<User> met{kAnyValue, used};
  for (std::vector<User> pending{used}; !pending.empty() && !met.contains(user);) {
    const auto users = users_.find(pending.back());
    pending.pop_back();
    if (users == users_.end()) continue;
    for (const User next : users->second) {
      if (met.insert(next).second) pending.push_back(next);
    }
  }
  return met.contains(user);
}

std::size_t Compilation::number_of(const Definition& definition) {
  if (program.numbers.size() <= definition.number) {
    program.numbers.resize(definition.number + 1, kNotCompiled);
  }
  std::uint32_t& number = program.numbers[definition.number];
  if (number == kNotCompiled) {
    number = static_cast<std::uint32_t>(functions.size());
    functions.push_back(&definition);
  }
  return number;
}

void Compilation::use_member(const Class& kind, std::size_t attribute) {
  const Attribute& member = kind[attribute];
  if (member.kind == Attribute::Kind::variable) {
    if (member.global < input.globals.size()) use_value(input.globals[member.global]);
  } else if (member.value.is(Type::function) && member.kind != Attribute::Kind::property) {
    const Definition& method = definitions.of_value(member.value);
    // The library may name a method that the script never does, and whose own names weren't read.
    if (method.kind == Definition::Kind::def && !method.module->is_library() &&
        !input.reach.needs_method(*method.node))
      return;
    number_of(method);
    effects.note_use(effects.user_for(definitions.classes->attributes[attribute]), method.number);
  } else {
    use_value(member.value);
  }
}

std::size_t Compilation::use_attribute(std::string_view name) {
  const std::size_t attribute = definitions.attribute(name);
  if (used_attributes_.insert(attribute).second) {
    for (const std::size_t kind : std::set(used_classes_)) {
      use_member(definitions.classes->all[kind], attribute);
    }
  }
  return attribute;
}

void Compilation::use_class(const Class& kind) {
  if (kind.number == Classes::kScratchMarker || !used_classes_.insert(kind.number).second) return;
  if (kind.constructor.is(Type::function)) use_value(kind.constructor);
  for (std::size_t attribute = 0; attribute < kind.attributes.size(); ++attribute) {
    const Attribute& member = kind[attribute];
    if (member.kind == Attribute::Kind::none && member.slot == Attribute::kNoSlot) continue;
    const std::string& name = definitions.classes->attributes[attribute];
    note(name);
    if (member.kind == Attribute::Kind::variable || member.slot != Attribute::kNoSlot)
      note(holder_of_values(name));
    if (member.kind == Attribute::Kind::method && is_special(name)) note(kSpecialMethods);
    if (member.kind == Attribute::Kind::method &&
        is_among(name, {"__str__", "__repr__", "__format__"}) &&
        has_risky_text(definitions.of_value(member.value))) {
      note(kRiskyText);
    }
    if (used_attributes_.contains(attribute)) use_member(kind, attribute);
  }
  for (unsigned job = 1; job <= kind.jobs(Class::Way::method); job *= 2) {
    if ((kind.jobs(Class::Way::method) & job) != 0) note(method_for(job));
  }
  use_value(kind.object);
}

CallGraph::User Compilation::use_value(Value constant) {
  if (const auto known = used_values_.find(constant.object);
      constant.is_object() && known != used_values_.end())
    return known->second;
  const CallGraph::User user = effects.new_user();
  if (!constant.is_object() || constant.is(Type::text)) return user;
  used_values_[constant.object] = user;
  std::unordered_set<const Object*> met{constant.object};
  for (std::vector<Value> pending{constant}; !pending.empty();) {
    const Value next = pending.back();
    pending.pop_back();
    if (next.object->of_class != nullptr) use_class(*next.object->of_class);
    if (next.is(Type::class_) && next.object->of_class->constructor.is_object()) {
      effects.note_use(user, definitions.of_value(next.object->of_class->constructor).number);
    }
    if (next.is(Type::generator)) note(kGenerators);
    if (next.is(Type::function)) {
      const Definition& definition = definitions.of_value(next);
      number_of(definition);
      effects.note_use(CallGraph::kAnyValue, definition.number);
      effects.note_use(user, definition.number);
      for (const Formal& formal : definition.formals) {
        if (formal.fallback == Formal::Default::global && formal.place < input.globals.size()) {
          use_value(input.globals[formal.place]);
        }
      }
    }
    for (const Value item : next.items()) {
      if (item.is_object() && !item.is(Type::text) && met.insert(item.object).second)
        pending.push_back(item);
    }
  }
  return user;
}

bool Compilation::has(std::string_view attribute) {
  if (present_.contains(attribute)) return true;
  if (!denied_.contains(attribute)) denied_.emplace(attribute);
  return false;
}

bool Compilation::has_any(std::initializer_list<std::string_view> attributes) {
  return std::ranges::any_of(attributes, [&](std::string_view name) { return has(name); });
}

bool Compilation::has_method_for(unsigned jobs) {
  for (unsigned job = 1; job <= jobs; job *= 2) {
    if ((jobs & job) != 0 && has(method_for(job))) return true;
  }
  return false;
}

bool Compilation::answered_too_early() const {
  return std::ranges::any_of(denied_,
                             [&](const std::string& name) { return present_.contains(name); });
}

}  // namespace dicesim::script
