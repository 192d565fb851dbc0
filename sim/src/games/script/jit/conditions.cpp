// Comparisons and tests, as vm/comparison.cpp and vm/attributes.cpp define them.

#include <array>
#include <ranges>

#include "games/script/jit/runtime.hpp"
#include "games/script/jit/translator.hpp"

namespace dicesim::script::jit {
namespace {

constexpr TypeSet kWithClass = type_set(Type::instance, Type::tuple);

}  // namespace

// For whole numbers and floats, and the operators from `equal` to `less_equal`.
Term Translator::order_of(Operator op, const Operand& a, const Operand& b) {
  constexpr std::array kOfWholes{"eq", "ne", "slt", "sge", "sgt", "sle"};
  constexpr std::array kOfReals{"oeq", "une", "olt", "oge", "ogt", "ole"};
  const std::size_t which =
      static_cast<std::size_t>(op) - static_cast<std::size_t>(Operator::equal);
  if (a.type.is_within(kWholeTypes) && b.type.is_within(kWholeTypes))
    return out_.compare(kOfWholes[which], a.bits, b.bits);
  const Term x = exact_real_of(a), y = exact_real_of(b);
  return out_.compare(kOfReals[which], x, y);
}

bool Translator::has_only_classes(const Operand& value,
                                  const std::function<bool(const Class&)>& test) const {
  if (!value.type.may_be(kWithClass)) return true;
  if (value.type.family == 0) return !value.type.may_be(kInstances);
  return std::ranges::all_of(out_.family_of(value).classes, [&](std::size_t number) {
    return test(program_.classes->all[number]);
  });
}

bool Translator::is_compared_by_identity(const Operand& value) const {
  return value.type.is_within(kInstances | kNones) &&
         has_only_classes(value, [](const Class& kind) {
           return kind.equality == Class::Way::plain && kind.hash != Class::Way::fields &&
                  !kind.acts_as_value;
         });
}

// Of two tuples, if one always has the same few items.
std::optional<std::size_t> Translator::shared_length(const Operand& a, const Operand& b) const {
  const auto is_plain_tuple = [&](const Operand& value) {
    return value.type.types == type_set(Type::tuple) &&
           has_only_classes(value, [](const Class& kind) {
             return kind.equality != Class::Way::method && kind.order != Class::Way::method;
           });
  };
  const std::optional<std::int32_t> length = a.type.constant ? a.type.constant : b.type.constant;
  if (!is_plain_tuple(a) || !is_plain_tuple(b) ||
      length.value_or(kLongestCompared + 1) > kLongestCompared)
    return std::nullopt;
  return *length;
}

// Of two such tuples, or of two instances of one dataclass.
std::optional<Translator::Fields> Translator::compared_fields(const Operand& a,
                                                              const Operand& b) const {
  Fields fields;
  if (const std::optional<std::size_t> length = shared_length(a, b)) {
    for (std::size_t at = 0; at < *length; ++at)
      fields.push_back({at, typed_.item_type(a.type, at), typed_.item_type(b.type, at)});
    return fields;
  }
  const std::set<std::size_t>& classes = out_.family_of(a).classes;
  if (a.type.types != kInstances || b.type.types != kInstances || classes.size() != 1 ||
      classes != out_.family_of(b).classes)
    return std::nullopt;
  const Class& kind = program_.classes->all[*classes.begin()];
  if (kind.equality != Class::Way::fields || kind.acts_as_value ||
      kind.compared.size() > kLongestCompared)
    return std::nullopt;
  for (const std::uint16_t slot : kind.compared) {
    const auto type_in = [&](const Operand& object) {
      const auto& known = out_.family_of(object).fields;
      const auto field = known.find(types::field_of(&kind, slot));
      return field != known.end() ? field->second : ValueType{kUnbound};
    };
    fields.push_back({slot, type_in(a), type_in(b)});
  }
  return fields;
}

bool Translator::can_test_equality(const Operand& a, const Operand& b) const {
  const auto is_simple = [&](const ValueType& type) {
    return type.is_within(kWholeTypes | kNones | kTexts | kInstances) &&
           is_compared_by_identity({types::only(type, kInstances), {}, {}});
  };
  const std::optional<Fields> fields = compared_fields(a, b);
  if (!fields) return is_simple(a.type) && is_simple(b.type);
  return std::ranges::all_of(*fields, [&](const ComparedField& field) {
    return is_simple(field.left) && is_simple(field.right);
  });
}

Term Translator::equality_of_fields(const Operand& a, const Operand& b, const Fields& fields) {
  const Term equal = out_.variable(Term::truth(false));
  const bool are_instances = a.type.types == kInstances;
  const Term size = out_.count_items(a);
  out_.spend(are_instances ? out_.op("mul", out_.op("add", size, 1), 4) : 4 * fields.size() + 4);
  out_.when(are_instances ? Term::truth(true) : out_.compare("eq", size, out_.count_items(b)), [&] {
    Term all = Term::truth(true);
    for (const ComparedField& field : fields) {
      const Operand x = out_.item(a, field.place, field.left),
                    y = out_.item(b, field.place, field.right);
      all = out_.both(all, equality(x, y));
    }
    out_.set(equal, all);
  });
  return out_.get(kBit, equal);
}

Term Translator::equality_of_lists(const Operand& a, const Operand& b) {
  const Items left = items_of(a), right = items_of(b);
  const Term equal = out_.variable(out_.compare("eq", left.size, right.size));
  out_.when(out_.get(kBit, equal), [&] {
    for_each_item(left, [&](const Operand& item, const Term& at) {
      const Term is_same = equality(item, right.at(at));
      out_.set(equal, out_.both(out_.get(kBit, equal), is_same));
    });
  });
  return out_.get(kBit, equal);
}

// Tuples of whole numbers are ordered as the first that differ.
void Translator::order_tuples(Operator op, const Operand& a, const Operand& b,
                              const Verdict& verdict) {
  const std::optional<Fields> fields = shared_length(a, b) ? compared_fields(a, b) : std::nullopt;
  if (!fields || a.type.constant != b.type.constant ||
      !std::ranges::all_of(*fields, [](const ComparedField& field) {
        return field.left.is_within(kWholeTypes) && field.right.is_within(kWholeTypes);
      }))
    return;
  out_.spend(4 * fields->size() + 4);
  Term holds = Term::truth(op == Operator::less_equal || op == Operator::greater_equal);
  for (const ComparedField& field : std::views::reverse(*fields)) {
    const Operand x = out_.item(a, field.place, field.left),
                  y = out_.item(b, field.place, field.right);
    holds = out_.select(out_.compare("eq", x.bits, y.bits), holds, order_of(op, x, y));
  }
  verdict(holds);
}

Term Translator::equality(const Operand& a, const Operand& b) {
  if (const std::optional<Fields> fields = compared_fields(a, b))
    return equality_of_fields(a, b, *fields);
  const Term are_whole = out_.both(out_.is(a, kWholeTypes), out_.is(b, kWholeTypes));
  const Term are_alike = are_whole.is_surely(true)
                             ? are_whole
                             : out_.either(are_whole, out_.compare("eq", a.tag, b.tag));
  Term are_one = out_.both(are_alike, out_.compare("eq", a.bits, b.bits));
  const Term are_texts = out_.both(out_.is(a, kTexts), out_.is(b, kTexts));
  if (are_texts.is_surely(false)) return are_one;
  if (a.type.is_interned && b.type.is_interned) {
    out_.spend(types::kLongestInterned / kCharactersInAStep);
    return are_one;
  }
  const Term equal = out_.variable(are_one);
  out_.when(are_texts, [&] {
    const Term x = out_.fingerprint(a), y = out_.fingerprint(b);
    out_.set(equal, out_.compare("eq", x, y));
    const auto by_letters = [&] {
      const Term same =
          out_.call(Runtime::equal_texts, Memory::unchanged, GameWriter::game(), a.bits, b.bits);
      out_.set(equal, out_.compare("ne", same, 0));
    };
    out_.when(out_.compare("slt", out_.op("or", x, y), 0), by_letters, Odds::unlikely);
  });
  return out_.get(kBit, equal);
}

void Translator::compare(Operator op, const Operand& a, const Operand& b, const Verdict& verdict) {
  const bool is_negative =
      op == Operator::not_equal || op == Operator::not_in || op == Operator::is_not;
  const auto answer = [&](const Term& holds) {
    verdict(is_negative ? out_.negated(holds) : holds);
  };
  if (op == Operator::in || op == Operator::not_in) return contains(b, a, answer);
  if (op == Operator::is || op == Operator::is_not) {
    // Of equal numbers, strings and tuples, Python doesn't say.
    constexpr TypeSet kUnchanging = kIntegers | kReals | kTexts | kRanges |
                                    type_set(Type::tuple, Type::frozenset, Type::fraction);
    if ((a.type.types & b.type.types & kUnchanging) != 0) return;
    const Term are_alike = out_.compare("eq", a.tag, b.tag);
    if ((a.type.types & b.type.types & ~(kNones | kUnbound)) == 0) return answer(are_alike);
    return answer(out_.both(are_alike, out_.compare("eq", a.bits, b.bits)));
  }
  const bool is_equality = op == Operator::equal || op == Operator::not_equal;
  if (is_equality && can_test_equality(a, b)) return answer(equality(a, b));
  if (is_equality && a.type.types == kLists && b.type.types == kLists &&
      can_test_equality({typed_.item_type(a.type), {}, {}}, {typed_.item_type(b.type), {}, {}}))
    return answer(equality_of_lists(a, b));
  if (!is_equality) order_tuples(op, a, b, verdict);
  for (const TypeSet types : {kWholeTypes, kWholeOrReal}) {
    if (types != kWholeTypes && !a.type.may_be(kReals) && !b.type.may_be(kReals)) break;
    out_.when(out_.both(out_.is(a, types), out_.is(b, types)),
              [&] { verdict(order_of(op, a.as(types), b.as(types))); });
  }
  if (!is_equality) give_up_within(a.type.types | b.type.types, kWholeOrReal);
}

void Translator::contains(const Operand& container, const Operand& item, const Verdict& verdict) {
  if (is_short_search(typed_, container.type, item.type)) {
    Term any = Term::truth(false);
    out_.spend(2 * kLongestCompared);
    for (std::int32_t at = 0; at < container.type.constant; ++at)
      any = out_.either(any,
                        equality(out_.item(container, at, typed_.item_type(container.type)), item));
    return verdict(any);
  }
  if_type(container, kRanges, [&](const Operand& range) {
    const auto part = [&](int at) { return out_.item(range, at, {kIntegers}).bits; };
    out_.when(out_.both(out_.is(item, kWholeTypes), out_.compare("eq", part(2), 1)),
              [&] { verdict(out_.compare("ult", out_.op("sub", item.bits, part(0)), part(3))); });
  });
  const auto is_found = [&](const Term& place) { verdict(out_.compare("sge", place, 0)); };
  if_type(container, kListsAndTuples, [&](const Operand& sequence) {
    if (can_test_equality({typed_.item_type(sequence.type), {}, {}}, item))
      is_found(index_of(sequence, item));
  });
  if (item.type.may_be(type_set(Type::set))) return;  // it stands for the frozenset
  for (const TypeSet types : {kDicts, kSetTypes})
    if_type(container, types, [&](const Operand& table) { is_found(find_key(table, item)); });
}

void Translator::truth(const Operand& value, const Verdict& verdict) {
  const bool is_plain = has_only_classes(
      value, [](const Class& kind) { return !kind.has_own_truth && !kind.acts_as_value; });
  const TypeSet by_bits = kWholeTypes | kNones | kUnbound | (is_plain ? kInstances : 0) |
                          type_set(Type::function, Type::generator, Type::class_);
  const TypeSet by_size =
      kLists | kTexts | kDicts | kSetTypes | (is_plain ? type_set(Type::tuple) : 0);
  if_type(value, by_bits, [&](const Operand& x) { verdict(out_.compare("ne", x.bits, 0)); });
  if_type(value, kReals,
          [&](const Operand& x) { verdict(out_.compare("une", out_.real_of(x), Term::real(0))); });
  if_type(value, by_size,
          [&](const Operand& x) { verdict(out_.compare("ne", out_.count_items(x), 0)); });
  give_up_within(value.type.types, by_bits | kReals | by_size);
}

Term Translator::is_of_class(const Operand& object,
                             const std::function<bool(const Class&)>& passes) {
  if (object.type.is_within(kInstances) && has_only_classes(object, passes))
    return Term::truth(true);
  Term any = Term::truth(false);
  for (const std::size_t number : out_.family_of(object).classes) {
    const Class& kind = program_.classes->all[number];
    if (passes(kind))
      any = out_.either(any, out_.compare("eq", out_.class_of(object), out_.literal(&kind)));
  }
  return any;
}

void Translator::jump_is() {
  const Operand value = read(in_->b);
  const auto n = static_cast<std::uint32_t>(in_->n);
  const auto test = static_cast<Test>(in_->detail);
  if (test == Test::type) return jump_when(out_.is(value, n));
  // For some classes the answer depends on what an object holds, which is left to the interpreter.
  const auto passes = [&](const Class& kind) {
    if (test == Test::instance_of) return kind.is_a(program_.classes->all[n]);
    return test == Test::attribute ? kind[n].kind != Attribute::Kind::none
                                   : (kind.jobs(Class::Way::method) & n) != 0;
  };
  const auto is_settled = [&](const Class& kind) {
    if (test == Test::instance_of || passes(kind)) return true;
    if (test == Test::attribute) return kind[n].slot == Attribute::kNoSlot;
    return (kind.jobs(Class::Way::fields) & n) == 0 && !kind.is_enum;
  };
  const TypeSet by_class = test == Test::needs_method ? kInstances : kWithClass;
  TypeSet looked_into = test == Test::attribute ? type_set(Type::class_) : 0;
  if (test == Test::needs_method)
    looked_into =
        kObjectTypes & ~type_set(Type::text, Type::function, Type::generator, Type::class_);
  if_type(value, ~(by_class | looked_into), [&](const Operand&) { jump_when(Term::truth(false)); });
  if_type(value, by_class, [&](const Operand& object) {
    if (has_only_classes(object, is_settled)) jump_when(is_of_class(object, passes));
  });
  if (test == Test::needs_method) {
    if_type(value, kLists, [&](const Operand& list) {
      if (typed_.item_type(list.type).may_be(kObjectTypes & ~kTexts)) return;
      out_.spend(out_.count_items(list));
      jump_when(Term::truth(false));
    });
  }
  if (has_only_classes(value, is_settled) && !value.type.may_be(looked_into & ~by_class))
    out_.give_up();
}

}  // namespace dicesim::script::jit
