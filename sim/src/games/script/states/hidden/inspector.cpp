#include "games/script/states/hidden/inspector.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "games/script/states/hidden/decks.hpp"
#include "games/script/states/hidden/draws.hpp"
#include "games/script/vm/classes.hpp"

namespace dicesim::script::hidden {
namespace {

constexpr int kDeepestLikeness = 4;

// Whether the machine itself looks inside it, to compare or to hash it.
bool is_compared_by_items(Value value) {
  if (value.is(Type::instance)) {
    const Class& kind = *value.object->of_class;
    return kind.acts_as_value || kind.equality == Class::Way::fields ||
           kind.order == Class::Way::fields || kind.hash == Class::Way::fields;
  }
  return !value.is(Type::function) && !value.is(Type::generator);
}

// Whether values that are equal to it, and of its type, are the same in every way.
bool is_just_its_value(Value value, Value model, int depth) {
  if (value.type != model.type) return false;
  if (value.is(Type::real)) return value.as_real() != 0 && !std::isnan(value.as_real());
  if (!value.is_object() || value.is(Type::text)) return true;
  if (value.is(Type::instance)) return !is_compared_by_items(value) || is_enum_member(value);
  if (!value.is(Type::tuple) || depth == kDeepestLikeness ||
      value.object->of_class != model.object->of_class) {
    return false;
  }
  return std::ranges::equal(value.items(), model.items(), [&](Value item, Value other) {
    return is_just_its_value(item, other, depth + 1);
  });
}

bool alike_within(Secrets& secrets, Value a, Value b, int depth) {
  if (a.type != b.type) return false;
  if (a.number == b.number) return true;
  if (const Unread* unread = secrets.as<Unread>(a)) {
    const Unread* other = secrets.as<Unread>(b);
    return other != nullptr && unread->blame == other->blame && unread->type == other->type;
  }
  if (const Beyond* beyond = secrets.as<Beyond>(a)) {
    const Beyond* other = secrets.as<Beyond>(b);
    return other != nullptr && beyond->blame == other->blame && beyond->end == other->end &&
           beyond->is_upwards == other->is_upwards;
  }
  if (!(a.is(Type::text) || a.is(Type::tuple)) || depth == kDeepestLikeness ||
      a.object->of_class != b.object->of_class || a.object->mark != b.object->mark) {
    return false;
  }
  return std::ranges::equal(a.items(), b.items(), [&](Value left, Value right) {
    return alike_within(secrets, left, right, depth + 1);
  });
}

}  // namespace

bool look_alike(Secrets& secrets, Value a, Value b) { return alike_within(secrets, a, b, 0); }

bool Inspector::need_face_up(Value& value) {
  secrets_.update(value);
  while (secrets_.as<Card>(value) != nullptr) {
    if (!turn_over(secrets_, value)) return false;
  }
  return true;
}

bool Inspector::need(Value& value) {
  if (!value.is(Type::hidden)) return true;
  if (!need_face_up(value)) return false;
  if (!value.is(Type::hidden)) return true;
  return secrets_.as<Draw>(value) != nullptr ? settle_draw(secrets_, value)
                                             : refute_secret(secrets_, value);
}

bool Inspector::need_container(Value& value, Claim boldest) {
  if (!need(value)) return false;
  const Blame blame = blame_of(value);
  return blame.claim() == Claim::none || blame.claim() >= boldest || secrets_.refute(blame);
}

bool Inspector::look_at(Value& value, Look look) {
  if (!need_face_up(value)) return false;
  const bool may_stay =
      look == Look::classes || (look == Look::equality && secrets_.as<Token>(value) != nullptr);
  if (!may_stay && !need(value)) return false;
  if (!value.is_object() || value.object->frozen || value.is(Type::text) ||
      std::exchange(value.object->visit, visit_) == visit_) {
    return true;
  }
  if (value.object->mark != 0 && look != Look::classes) return secrets_.refute(blame_of(value));
  if (look == Look::everything || is_compared_by_items(value)) open_.push_back(value.object);
  return true;
}

bool Inspector::need_all(Value& value, Look look) {
  if (!value.is_object() && !value.is(Type::hidden)) return true;
  open_.clear();
  visit_ = secrets_.machine.heap().new_visit();
  if (!look_at(value, look)) return false;
  for (std::size_t done = 0; done < open_.size();) {
    for (Value& item : open_[done++]->items) {
      if (!look_at(item, look)) return false;
    }
  }
  return true;
}

bool Inspector::need_items(Value& container, Claim boldest, Look look) {
  if (!need_container(container, boldest)) return false;
  if (!container.is_object() || container.object->frozen) return true;
  if (!container.is_container()) return need_all(container, Look::everything);
  return all_members(container, [&](Value& item) { return need_all(item, look); });
}

bool Inspector::need_equality(Value& a, Value& b) {
  return need_all(a, Look::equality) && need_all(b, Look::equality) &&
         are_comparable(secrets_, a, b);
}

bool Inspector::need_search(Value& container, Claim boldest, Value& wanted) {
  if (!need_items(container, boldest, Look::equality)) return false;
  if (!container.is_container() || container.is(Type::text) || container.is(Type::range) ||
      container.is(Type::items)) {
    return need_all(wanted, Look::everything) && need_items(container, boldest, Look::order);
  }
  return need_all(wanted, Look::equality) &&
         (secrets_.domains.empty() || all_members(container, [&](Value item) {
            return are_comparable(secrets_, item, wanted);
          }));
}

bool Inspector::need_keys(std::span<Value> keys) {
  for (Value& key : keys) {
    if (!need_all(key, Look::equality)) return false;
  }
  if (secrets_.domains.empty()) return true;
  // Tokens of one domain need only be checked once.
  std::vector<Value> checked;
  for (const Value key : keys) {
    const Token* token = secrets_.as<Token>(key);
    const auto is_of_its_domain = [&](Value other) {
      const Token* fellow = secrets_.as<Token>(other);
      return fellow != nullptr && fellow->domain == token->domain;
    };
    if (token != nullptr && std::ranges::any_of(checked, is_of_its_domain)) continue;
    for (const Value other : checked) {
      if (!are_comparable(secrets_, key, other)) return false;
    }
    checked.push_back(key);
  }
  return true;
}

bool Inspector::need_identity(Value& value) {
  return need(value) &&
         (blame_of(value).claim() < Claim::stand_in || secrets_.refute(blame_of(value)));
}

Value Inspector::example_of(Value& value) {
  if (!need_face_up(value)) return {};
  if (!value.is(Type::hidden)) return value;
  if (secrets_.as<Draw>(value) != nullptr) return example_of_draw(secrets_, value);
  Type type = Type::integer;
  if (const Token* token = secrets_.as<Token>(value)) type = secrets_.domains[token->domain].type;
  if (const Unread* unread = secrets_.as<Unread>(value)) type = unread->type;
  if (type == Type::text) return secrets_.machine.heap().make(Type::text, {});
  if (type < Type::hidden) return Value::of(type, 0);
  refute_secret(secrets_, value);
  return {};
}

bool Inspector::need_no_ties(Value container) {
  if (blame_of(container).claim() == Claim::none) return true;
  std::optional<Value> model;
  const auto is_plain = [&](Value item) {
    if (secrets_.as<Token>(item) != nullptr) return true;
    if (!model) model = item;
    return is_just_its_value(item, *model, 0);
  };
  // The pairs of a dict have different keys, so they never tie.
  return container.is(Type::items) || all_members(container, is_plain) ||
         secrets_.refute(blame_of(container));
}

}  // namespace dicesim::script::hidden
