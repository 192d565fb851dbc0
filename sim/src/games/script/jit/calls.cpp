// Calls and generators, as vm/machine_calls.cpp defines them. The types say which few functions an
// `invoke` can reach, so each gets a test and a direct call, which LLVM may inline.

#include "games/script/compile/flow.hpp"
#include "games/script/jit/runtime.hpp"
#include "games/script/jit/translator.hpp"
#include "games/script/types/escapes.hpp"

namespace dicesim::script::jit {
namespace {

// A generator's second item has the version that made it above the place where it waits.
constexpr std::int64_t kPlaceBits = 32;

// Classes that inherit one method share its call.
const Object* method_of(const Class& kind, std::size_t attribute) {
  const Attribute& own = kind[attribute];
  const bool is_method = own.slot == Attribute::kNoSlot && own.kind == Attribute::Kind::method;
  return is_method ? own.value.object : nullptr;
}

}  // namespace

std::vector<Register> Translator::kept_registers(std::size_t at) const {
  std::vector<Register> kept;
  Frame{&function_, &function_.code[at]}.for_each_kept(
      [&](Register which) { kept.push_back(which); });
  return kept;
}

std::optional<std::size_t> Translator::version_of(const Function& callee) const {
  for (const std::size_t number : version_.callees_at(at_)) {
    if (typed_.versions()[number].function == &callee) return number;
  }
  return std::nullopt;
}

void Translator::call_unit(Unit unit, const std::vector<Operand>& arguments) {
  if (!out_.is_open()) return;
  const Callee callee = functions_.callee(unit);
  std::vector<Operand> kept;
  if (callee.doings.collects) {
    for (const Register which : kept_registers(at_)) kept.push_back(read(which));
  }
  const Operand result = out_.call_function(callee.name, out_.push_roots(kept), {kWord, "%depth"},
                                            arguments, result_type());
  out_.note(callee.doings);
  if (callee.doings.drops_keys) check_dict_loops(at_);
  give(result);
}

void Translator::call_function(const Function& callee, const std::vector<Operand>& parameters) {
  const std::optional<std::size_t> version = version_of(callee);
  if (!version) return out_.give_up();
  if (callee.is_library && callee.name == "random.shuffle")
    if_type(parameters.at(0), kLists, [&](const Operand& list) { shuffle(list); });
  std::vector<Operand> passed;
  for (const Register which : passed_registers(callee)) passed.push_back(parameters.at(which));
  call_unit({*version}, passed);
}

// Nothing for a call that is wrong, or that has arguments to gather in a dict.
std::optional<std::vector<Operand>> Translator::bound_parameters(
    const Function& callee, const std::vector<Operand>& unnamed) {
  const std::vector<std::string>& keywords =
      program_.call_forms[static_cast<std::size_t>(in_->n)].keywords;
  const auto captures = static_cast<std::ptrdiff_t>(callee.parameters - callee.formals.size());
  if (std::ssize(unnamed) < captures) return std::nullopt;
  auto next = unnamed.begin() + captures;
  std::vector<Operand> parameters(unnamed.begin(), next);
  std::size_t named = 0;
  for (const Formal& formal : callee.formals) {
    if (formal.kind == Formal::Kind::other_keywords) {
      parameters.push_back(out_.make(Type::dict, 0, {}));
      continue;
    }
    if (formal.kind == Formal::Kind::rest) {
      const std::vector<Operand> rest(std::exchange(next, unnamed.end()), unnamed.end());
      const std::optional<std::size_t> version = version_of(callee);
      const bool stays = version && fits_in_frame(rest) &&
                         types::parameter_stays_in_frame(typed_, typed_.versions()[*version],
                                                         static_cast<Register>(parameters.size()));
      parameters.push_back(stays ? out_.make_in_frame(Type::tuple, 0, rest)
                                 : out_.make(Type::tuple, 0, rest));
      continue;
    }
    if (formal.kind <= Formal::Kind::either && next != unnamed.end()) {
      parameters.push_back(*next++);
      continue;
    }
    const auto keyword = std::ranges::find(keywords, formal.name);
    if (keyword != keywords.end() && formal.kind != Formal::Kind::position_only) {
      parameters.push_back(
          read(in_->b + in_->c - static_cast<std::int32_t>(keywords.end() - keyword)));
      ++named;
      continue;
    }
    switch (formal.fallback) {
      case Formal::Default::none: return std::nullopt;
      case Formal::Default::constant: parameters.push_back(out_.constant(formal.constant)); break;
      case Formal::Default::global:
        parameters.push_back(out_.constant(program_.globals[formal.place]));
        break;
      case Formal::Default::capture: parameters.push_back(parameters[formal.place]); break;
    }
  }
  return named == keywords.size() && next == unnamed.end() ? std::optional(parameters)
                                                           : std::nullopt;
}

bool Translator::call_target(Target target) {
  const std::uint32_t number = program_.numbers[target.definition];
  if (number == kNotCompiled) return true;  // calling it is a fault
  const std::size_t keywords =
      program_.call_forms[static_cast<std::size_t>(in_->n)].keywords.size();
  for (const Operand& given : read_row(in_->b + 1U, in_->c - 1U - keywords))
    target.unnamed.push_back(given);
  const Function& callee = program_.functions[number];
  const auto parameters = bound_parameters(callee, target.unnamed);
  if (parameters) call_function(callee, *parameters);
  return parameters.has_value();
}

bool Translator::call_constant(Value function, std::optional<Operand> self) {
  if (!function.is(Type::function)) return false;
  Target target{static_cast<std::size_t>(function.items()[0].number), {}};
  for (const Value held : std::span(function.items()).subspan(1))
    target.unnamed.push_back(out_.constant(held));
  if (self) target.unnamed.push_back(*std::move(self));
  return call_target(std::move(target));
}

bool Translator::invoke_method(const Operand& object, std::size_t attribute) {
  using Kind = Attribute::Kind;
  bool is_whole = !object.type.may_be(type_set(Type::class_));
  if_type(object, type_set(Type::instance, Type::tuple), [&](const Operand& self) {
    std::set<const Object*> called;
    for (const std::size_t number : out_.family_of(self).classes) {
      const Class& kind = program_.classes->all[number];
      const Attribute& own = kind[attribute];
      const Object* method = method_of(kind, attribute);
      if (own.kind == Kind::none && own.slot == Attribute::kNoSlot) continue;
      if (own.slot != Attribute::kNoSlot || own.kind == Kind::variable ||
          own.kind == Kind::property) {
        is_whole = false;
      } else if (method == nullptr || called.insert(method).second) {
        const auto shares_it = [&](const Class& other) {
          return method != nullptr ? method_of(other, attribute) == method : &other == &kind;
        };
        out_.when(is_of_class(self, shares_it), [&] {
          std::optional<Operand> first;
          if (own.kind != Kind::constant)
            first = method != nullptr ? self : out_.constant(kind.object);
          is_whole = call_constant(own.value, first) && is_whole;
        });
      }
    }
  });
  return is_whole;
}

bool Translator::invoke_value(const Operand& callee) {
  const types::Family& family = out_.family_of(callee);
  bool is_whole = !callee.type.may_be(kInstances);
  if_type(callee, type_set(Type::function), [&](const Operand& function) {
    for (const auto& entry : family.functions) {
      Target target{entry.first, {}};
      const Term is_it =
          family.functions.size() == 1
              ? Term::truth(true)
              : out_.both(out_.compare("eq", out_.item(function, 0, {kIntegers}).bits, entry.first),
                          out_.compare("eq", out_.count_items(function), entry.second + 1));
      out_.when(is_it, [&] {
        for (std::size_t at = 0; at < entry.second; ++at) {
          const auto held = family.fields.find({types::Field::Of::function, entry.first, at});
          target.unnamed.push_back(out_.item(
              function, at + 1, held != family.fields.end() ? held->second : ValueType{}));
        }
        is_whole = call_target(target) && is_whole;
      });
    }
  });
  if_type(callee, type_set(Type::class_), [&](const Operand& value) {
    for (const std::size_t number : family.classes) {
      const Class& kind = program_.classes->all[number];
      out_.when(out_.compare("eq", out_.class_of(value), out_.literal(&kind)),
                [&] { is_whole = call_constant(kind.constructor, std::nullopt) && is_whole; });
    }
  });
  return is_whole;
}

void Translator::invoke() {
  const Instruction& in = *in_;
  const CallForm& form = program_.call_forms[static_cast<std::size_t>(in.n)];
  // An argument that is unbound takes the default.
  const bool is_plain =
      !form.spreads && std::ranges::none_of(read_row(in.b, in.c), [](const Operand& given) {
        return given.type.may_be(kUnbound);
      });
  if (is_plain &&
      (form.method ? invoke_method(read(in.b), *form.method) : invoke_value(read(in.b))))
    return out_.give_up();

  for_each_read(in, [&](Register which) { pass_to_runtime(which); });
  const Term number = out_.call(Runtime::bind, Memory::any, GameWriter::game(), out_.literal(&in));
  out_.note({.allocates = true});
  for (const std::size_t version : version_.callees_at(at_)) {
    const types::Version& callee = typed_.versions()[version];
    out_.when(out_.compare("eq", number, program_.index_of(*callee.function)), [&] {
      std::vector<Operand> passed;
      for (const Register which : passed_registers(*callee.function))
        passed.push_back(out_.load_value(out_.operand_address(which), callee.type_at(0, which),
                                         Memory::operands));
      call_unit({version}, passed);
    });
  }
  out_.give_up();
}

void Translator::resume() {
  const Operand generator = read(in_->b).as(type_set(Type::generator));
  const Term size = out_.count_items(generator);
  out_.when(out_.compare("eq", size, 0), [&] { give(read(kNoRegister)); });
  out_.require_changeable(generator);
  out_.require(out_.compare("ne", size, 1));
  const Term maker = out_.op("lshr", out_.item(generator, 1, {kIntegers}).bits, kPlaceBits);
  for (const std::size_t version : version_.callees_at(at_))
    out_.when(out_.compare("eq", maker, version), [&] { call_unit({version, true}, {generator}); });
  out_.give_up();
}

void Translator::yield() {
  const Instruction& in = *in_;
  const Operand generator = in.flag ? out_.make(Type::generator, 0, {GameWriter::whole(in.n)})
                                    : read(in.c).as(type_set(Type::generator));
  if (!in.flag && in.b == kNoRegister) {
    out_.shrink(generator, 0);
    return out_.return_value(read(kNoRegister));
  }
  std::vector<Operand> saved{GameWriter::whole(unit_.version << kPlaceBits | at_)};
  for (const Register which : kept_registers(at_)) saved.push_back(read(which));
  const Term first = out_.grow(generator, saved.size());
  for (std::size_t at = 0; at < saved.size(); ++at)
    out_.store_value(saved[at], out_.item_address(first, at), out_.memory_of_items(generator));
  out_.return_value(in.flag ? generator : read(in.b));
}

void Translator::enter_generator() {
  const Operand generator = GameWriter::of(Type::generator, {kWord, "%generator"});
  std::map<std::int64_t, Label> places;
  for (std::size_t at = 0; at + 1 < function_.code.size(); ++at) {
    const Instruction& in = function_.code[at];
    if (in.op == Op::yield && falls_through(in) && version_.reaches(at))
      places[static_cast<std::int64_t>(at)] = out_.new_label();
  }
  const Label nowhere = out_.new_label();
  const Term waits_at = out_.item(generator, 1, {kIntegers}).bits;
  out_.choose(out_.op("and", waits_at, (std::int64_t{1} << kPlaceBits) - 1), places, nowhere);
  for (const auto& [place, label] : places) {
    const auto at = static_cast<std::size_t>(place);
    out_.place(label);
    std::size_t next = 2;
    for (const Register which : kept_registers(at))
      write(which, out_.item(generator, next++, version_.type_at(at + 1, which)));
    write(function_.code[at].a, generator);
    out_.shrink(generator, 1);
    check_dict_loops(at + 1);
    enter_at(at + 1);
  }
  out_.place(nowhere);
  out_.give_up();
}

}  // namespace dicesim::script::jit
