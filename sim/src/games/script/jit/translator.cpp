// Registers, the flow from one instruction to the next, and the way to the interpreter.

#include "games/script/jit/translator.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstddef>

#include "games/script/compile/flow.hpp"
#include "games/script/jit/runtime.hpp"

namespace dicesim::script::jit {
namespace {

constexpr std::size_t kMostRoundsUncollected = 8, kMostWorkUnpaid = 60;

std::string label_of(std::size_t at) { return fmt::format("at{}", at); }

bool reads_first_frame(const Instruction& in) { return in.op == Op::load_global && in.flag; }

std::optional<Register> register_that_frames_share(const Program& program) {
  for (const Function& function : program.functions) {
    const auto found = std::ranges::find_if(function.code, reads_first_frame);
    if (found != function.code.end()) return static_cast<Register>(found->n);
  }
  return std::nullopt;
}

}  // namespace

std::vector<Register> passed_registers(const Function& function) {
  std::vector<Register> passed;
  function.live.for_each(0, [&](Register which) {
    if (which < function.parameters) passed.push_back(which);
  });
  return passed;
}

Translator::Translator(const types::TypedProgram& typed, Unit unit, Functions& functions)
    : typed_(typed),
      program_(typed.program()),
      unit_(unit),
      version_(typed.versions()[unit.version]),
      function_(*version_.function),
      functions_(functions),
      out_(typed),
      shared_register_(unit.version == 0 ? register_that_frames_share(program_) : std::nullopt),
      stretches_(typed, version_, functions, shared_register_),
      doings_(function_.code.size()) {}

IrText Translator::run() {
  declare_registers();
  std::string parameters = std::string(kCommonParameters) + ", i64 %depth";
  if (unit_.resumes) {
    parameters += ", i64 %generator, i64";
    enter_generator();
  } else {
    for (const Register which : passed_registers(function_)) {
      const Term bits{kWord, fmt::format("%bits{}", which)},
          tag{kWord, fmt::format("%tag{}", which)};
      parameters += ", " + joined_terms({bits, tag});
      write(which, {version_.type_at(0, which), bits, tag});
    }
    enter_at(0);
  }
  while (!wanted_.empty()) {
    at_ = wanted_.extract(wanted_.begin()).value();
    if (!written_.insert(at_).second) continue;
    in_ = &function_.code[at_];
    out_.place_anyway(label_of(at_));
    if (const std::size_t end = stretches_.end_of_stretch(at_); end != at_) {
      translate_stretch(end);
    } else if (const std::optional<Search> search = stretches_.find_search(at_)) {
      translate_search(*search);
    } else {
      translate_instruction();
      interpret();
    }
    doings_[at_] |= out_.take_doings();
  }
  // Inner loops first, since what they do is part of what the outer ones do.
  std::ranges::stable_sort(edges_, {}, [&](const Edge& edge) {
    return edge.back_from ? *edge.back_from - edge.to : function_.code.size();
  });
  for (const Edge& edge : edges_) write_edge(edge);
  out_.place_exit();
  IrText text = out_.body();
  text.text = "(" + parameters + ")" + text.text;
  return text;
}

// A register that is ever just a float has a variable of that type too, so that it can stay in the
// processor's float registers round a loop. LLVM drops whichever isn't read.
void Translator::declare_registers() {
  registers_.resize(function_.registers);
  dividend_ = out_.variable(0);
  for (std::size_t at = 0; at < function_.code.size(); ++at) {
    if (!version_.reaches(at)) continue;
    function_.live.for_each(at, [&](Register which) {
      Variables& own = registers_[which];
      const TypeSet types = version_.type_at(at, which).types;
      Term& value = types == kReals ? own.real : own.bits;
      if (value.name.empty()) value = out_.variable(types == kReals ? Term::real(0) : Term(0));
      if (std::popcount(types) > 1 && own.tag.name.empty()) own.tag = out_.variable(0);
    });
  }
}

Operand Translator::read_at(std::size_t at, Register which) {
  const ValueType& type = version_.type_at(at, which);
  const Variables& own = registers_[which];
  if (type.types == kReals) return out_.real(out_.get(kDouble, own.real));
  return out_.fetched(type, out_.get(kWord, own.bits), [&] { return out_.get(kWord, own.tag); });
}

Operand Translator::read(std::int32_t which) {
  if (which == kNoRegister) return GameWriter::of(Type::unbound, 0);
  return read_at(at_, static_cast<Register>(which));
}

std::vector<Operand> Translator::read_row(Register first, std::size_t count) {
  std::vector<Operand> row;
  while (row.size() < count) row.push_back(read(first + static_cast<std::int32_t>(row.size())));
  return row;
}

void Translator::write(std::size_t which, const Operand& value) {
  const Variables& own = registers_[which];
  const bool is_conditional = stretch_ && keeps_value_in_stretch(which);
  const auto set = [&](const Term& variable, const Term& term) {
    out_.set(variable, is_conditional
                           ? out_.select(stretch_->predicate, term, out_.get(term.type, variable))
                           : term);
  };
  if (!own.bits.name.empty()) set(own.bits, value.bits);
  if (!own.tag.name.empty()) set(own.tag, value.tag);
  if (!own.real.name.empty() && value.type.may_be(kReals))
    set(own.real, out_.cast("bitcast", value.bits, kDouble));
  if (which != shared_register_) return;
  out_.when(out_.compare("eq", {kWord, "%depth"}, 1), [&] {
    out_.store_value(value, out_.in_state(offsetof(GameState, first_frame_value)),
                     Memory::operands);
  });
}

ValueType Translator::result_type() const {
  return version_.type_at(steps_a_loop(in_->op) ? jump_target() : at_ + 1, in_->a);
}

void Translator::enter_at(std::size_t at) {
  out_.jump(edges_.emplace_back(Edge{out_.new_label(), at}).label);
  wanted_.insert(at);
}

void Translator::go(std::size_t to) {
  if (!out_.is_open()) return;
  if (!version_.reaches(to)) return out_.give_up();
  if (stretch_) {
    go_in_stretch(to, Term::truth(true));
    return out_.jump(stretch_->next);
  }
  wanted_.insert(to);
  if (to > at_) return out_.jump(label_of(to));
  out_.jump(edges_.emplace_back(Edge{out_.new_label(), to, at_}).label);
}

void Translator::give(const Operand& result) {
  write(in_->a, result);
  go_on();
}

void Translator::jump_when(const Term& holds) {
  const Term jumps = in_->flag ? holds : out_.negated(holds);
  if (stretch_) {
    go_in_stretch(jump_target(), jumps);
    go_in_stretch(at_ + 1, out_.negated(jumps));
    return out_.jump(stretch_->next);
  }
  out_.when(jumps, [&] { go(jump_target()); });
  go_on();
}

// Of the instructions from `first` to `last`, and with `in_round` only those that lead to `last`. A
// way out of a loop is taken once, so it is no part of a round.
Doings Translator::doings_between(std::size_t first, std::size_t last, bool in_round) const {
  std::vector<bool> counts(function_.code.size() + 1, !in_round);
  counts[last] = true;
  for (bool grew = in_round; std::exchange(grew, false);) {
    for (std::size_t at = last; at-- > first;) {
      for_each_successor(function_, at, [&](std::size_t next, bool) {
        if (counts[next] && !counts[at]) counts[at] = grew = true;
      });
    }
  }
  Doings all;
  for (std::size_t at = first; at <= last; ++at) {
    if (counts[at]) (all |= doings_[at]) |= {.work = 1, .unpaid = 1};
  }
  return all;
}

Doings Translator::doings() const {
  Doings all = doings_between(0, function_.code.size() - 1, false);
  if (all.work > kMostWorkUnpaid) all.unpaid = 0;
  return all;
}

// Whatever can go on for long passes a check of the fuel, and whatever can allocate without end
// passes a collection.
void Translator::write_edge(const Edge& edge) {
  out_.place(edge.label);
  bool checks = false, collects = false;
  if (edge.back_from) {
    const Instruction& back = function_.code[*edge.back_from];
    const Doings body = doings_between(edge.to, *edge.back_from, true);
    const bool steps_over_items = back.op == Op::next_item || back.op == Op::next_numbered;
    const ValueType over =
        steps_over_items ? version_.type_at(*edge.back_from, back.b) : ValueType{kRanges};
    const std::size_t rounds = typed_.known_length(over).value_or(kLongWork);
    out_.note({.work = std::min(rounds * body.work, kLongWork)});
    out_.spend(kFuelOfInstruction * body.unpaid);
    checks = over.may_be(kRanges) || body.work == kLongWork;
    // One pass over a list can add only so many items to others.
    collects = checks ? body.allocates || body.adds_items
                      : body.allocates && rounds > kMostRoundsUncollected;
  } else {
    const Doings body = doings_between(0, function_.code.size() - 1, false);
    if (body.work > kMostWorkUnpaid) out_.spend(kFuelOfInstruction * body.unpaid);
    checks = body.work == kLongWork &&
             std::ranges::any_of(function_.code, enters_frame, &Instruction::op);
    collects = functions_.is_recursive(unit_) && (body.allocates || body.adds_items);
  }
  if (checks) out_.check_fuel();
  if (collects) {
    out_.collect_if_due([&] {
      std::vector<Operand> live;
      function_.live.for_each(edge.to,
                              [&](Register which) { live.push_back(read_at(edge.to, which)); });
      return live;
    });
  }
  doings_[edge.to] |= out_.take_doings();
  out_.jump(label_of(edge.to));
}

void Translator::if_type(const Operand& value, TypeSet types,
                         const std::function<void(const Operand&)>& body) {
  out_.when(out_.is(value, types), [&] { body(value.as(types)); });
}

void Translator::give_up_within(TypeSet left, TypeSet handled) {
  if ((left & ~(handled | kNones | kUnbound)) == 0) out_.give_up();
}

void Translator::pass_to_runtime(Register which) {
  out_.store_value(read(which), out_.operand_address(which), Memory::operands);
}

void Translator::interpret() {
  if (!out_.is_open()) return;
  const Instruction& in = *in_;
  TypeSet touched = 0;
  const auto pass = [&](Register which) {
    touched |= version_.type_at(at_, which).types;
    pass_to_runtime(which);
  };
  for_each_read(in, pass);
  // A sum of floats looks at what it is looping over.
  for (const Function::Cursor& cursor : function_.cursors) {
    if (cursor.container + 2 == in.a && function_.live.has(at_, cursor.container))
      pass(cursor.container);
  }
  const bool is_on_numbers = in.op != Op::make && (touched & kObjectTypes) == 0 &&
                             in.a != kNoRegister && function_.live.has(at_ + 1, in.a) &&
                             !result_type().may_be(kObjectTypes);
  const Term jumps = out_.call(Runtime::step, is_on_numbers ? Memory::runtime : Memory::any,
                               GameWriter::game(), out_.literal(&function_), out_.literal(&in));
  out_.note({.allocates = true});
  const bool may_remove =
      in.op == Op::delete_item || (in.op == Op::builtin && native(builtin_of(in)).changes);
  if (may_remove && version_.type_at(at_, in.b).may_be(kDicts)) {
    out_.note({.drops_keys = true});
    check_dict_loops(at_);
  }
  const auto take_results = [&](std::size_t next, bool jumping) {
    const auto take = [&](Register which) {
      write(which, out_.load_value(out_.operand_address(which), version_.type_at(next, which),
                                   Memory::operands));
    };
    for_each_written(in, jumping, take);
    if (steps_a_loop(in.op)) take(in.b + 1U);
    go(next);
  };
  if (may_jump(in.op))
    out_.when(out_.compare("ne", jumps, 0), [&] { take_results(jump_target(), true); });
  take_results(at_ + 1, false);
}

// The interpreter ends a loop over a dict that loses a key, and this leaves that to it.
void Translator::check_dict_loops(std::size_t at) {
  for (const Function::Cursor& cursor : function_.cursors) {
    if (at < cursor.first || at >= cursor.end || !function_.live.has(at, cursor.container))
      continue;
    const Operand container = read_at(at, cursor.container);
    for (const TypeSet types : {kDicts, kViewTypes})
      if_type(container, types,
              [&](const Operand& dict) { out_.require_all_keys(dict_behind(dict)); });
  }
}

void Translator::translate_instruction() {
  const Instruction& in = *in_;
  // No value ever comes to be in such a register.
  for_each_read(in, [&](Register which) {
    if (version_.type_at(at_, which).types == 0) out_.give_up();
  });
  if (!out_.is_open()) return;
  const auto n = static_cast<std::size_t>(in.n);
  const auto jump = [&](const Term& holds) { jump_when(holds); };
  switch (in.op) {
    case Op::load: return give(out_.constant(Value::of(static_cast<Type>(in.detail), in.n)));
    case Op::load_constant: return give(out_.constant(program_.constants[n]));
    case Op::load_global:
      if (!in.flag) return give(out_.constant(program_.globals[n]));
      return give(out_.load_value(out_.in_state(offsetof(GameState, first_frame_value)),
                                  result_type(), Memory::operands));
    case Op::check_bound: out_.require(out_.is(read(in.b), ~kUnbound)); return go_on();
    case Op::move: return give(read(in.b));
    case Op::better: return better();
    case Op::length:
      return length(read(in.b), [&](const Term& size) { give(GameWriter::whole(size)); });
    case Op::builtin: return builtin();
    case Op::make:
    case Op::construct:
    case Op::make_function: return make();
    case Op::unpack: return unpack();
    case Op::get_item: return get_item();
    case Op::set_item: return set_item();
    case Op::delete_item: return delete_item();
    case Op::get_attribute: return get_attribute();
    case Op::set_attribute: return set_attribute();
    case Op::open: return open();
    case Op::jump:
    case Op::loop: return go(jump_target());
    case Op::jump_if: return truth(read(in.b), jump);
    case Op::jump_is: return jump_is();
    case Op::next_item:
    case Op::next_numbered: return next_item();
    case Op::next_in_range: return next_in_range();
    case Op::count_down: return count_down();
    case Op::roll: return roll();
    case Op::add_to_pool:  // a sort follows, so the pool needn't stay in order
      out_.append_if(Term::truth(true), read(in.b).as(kLists), read(in.c));
      return go_on();
    case Op::call: return call_function(program_.functions[n], read_row(in.b, in.c));
    case Op::invoke: return invoke();
    case Op::resume: return resume();
    case Op::yield: return yield();
    case Op::return_value: return out_.return_value(read(in.b));
    case Op::fail: return sets_aside(in) ? out_.set_aside() : out_.give_up();
    default: break;
  }
  if (in.op >= Op::operate && in.op < Op::better) return operate();
  if (tests_remainder(at_)) return jump_on_remainder();
  if (in.op >= Op::jump_compare && in.op <= Op::jump_le_number)
    compare(static_cast<Operator>(in.detail), read(in.b), right_operand(), jump);
}

}  // namespace dicesim::script::jit
