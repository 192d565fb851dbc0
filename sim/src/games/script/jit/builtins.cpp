// The built-in functions that games spend their time in, for their usual types. vm/natives/ defines
// them, and does the rest.

#include "games/script/jit/runtime.hpp"
#include "games/script/jit/translator.hpp"
#include "games/script/vm/containers.hpp"
#include "games/script/vm/numbers.hpp"
#include "games/script/vm/rounded.hpp"

namespace dicesim::script::jit {

void Translator::builtin() {
  const Builtin id = builtin_of(*in_);
  const Operand b = read(in_->b), c = read(in_->c);
  if_type(b, kDicts, [&](const Operand& dict) { dict_builtin(id, dict, c); });
  if (id == Builtin::insert && c.type.is_within(kWholeTypes))
    if_type(b, kLists, [&](const Operand& list) { insert(list, c, read(in_->n)); });
  if (id == Builtin::running_weights && b.type.is_within(kListsAndTuples) &&
      read(in_->n).type.is_within(kWholeTypes))
    out_.when(out_.compare("eq", read(in_->n).bits, 0), [&] { running_weights(b, c); });
  if (in_->n != kNoRegister) return;
  switch (id) {
    case Builtin::all:
    case Builtin::any:
    case Builtin::list:
    case Builtin::max:
    case Builtin::min:
    case Builtin::set:
    case Builtin::sorted:
    case Builtin::sum:
    case Builtin::tuple:
      for (const TypeSet types :
           {kListsAndTuples, kSetTypes, kDicts, type_set(Type::keys), type_set(Type::values)})
        if_type(b, types, [&](const Operand& container) { items_builtin(id, container, c); });
      return if_type(b, kRanges, [&](const Operand& range) {
        if_short(items_of(range).size, [&] { items_builtin(id, range, c); });
      });
    case Builtin::count:
    case Builtin::index:
      return if_type(b, kListsAndTuples, [&](const Operand& row) { search_builtin(id, row, c); });
    case Builtin::weighted_index:
      for (const TypeSet types : {kWholeTypes, kReals})
        if_type(c, types,
                [&](const Operand& point) { weighted_index(b.as(kListsAndTuples), point); });
      return;
    case Builtin::bool_: return truth(b, [&](const Term& holds) { give(out_.boolean(holds)); });
    case Builtin::len:
    case Builtin::count_options:
      return length(b, [&](const Term& size) {
        if (id == Builtin::count_options) out_.require(out_.compare("ne", size, 0));
        give(GameWriter::whole(size));
      });
    case Builtin::found_or:
      if_type(b, ~kUnbound, [&](const Operand& best) { give(best); });
      if_type(c, ~kUnbound, [&](const Operand& otherwise) { give(otherwise); });
      return out_.give_up();
    case Builtin::is_frozen:
      if_type(b, kObjectTypes, [&](const Operand& x) { give(out_.boolean(out_.is_frozen(x))); });
      return;
    default: break;
  }
  if_type(b, kWholeOrReal, [&](const Operand& number) {
    if (is_left_out(c)) number_builtin(id, number);
    if (c.type.is_within(kWholeTypes) || is_left_out(c))
      if_type(number, kWholeTypes, [&](const Operand& whole) { range_builtin(id, whole, c); });
  });
  if (id == Builtin::add) {
    if_type(b, type_set(Type::set), [&](const Operand& set) {
      add_key(set, c);
      give(GameWriter::of(Type::none, 0));
    });
  }
  if_type(b, kLists, [&](const Operand& list) { list_builtin(id, list, c); });
}

void Translator::number_builtin(Builtin id, const Operand& b) {
  const auto on_real = [&](std::string_view function) {
    return out_.intrinsic(kDouble, std::string(function) + ".f64", {out_.real_of(b)});
  };
  const auto keep_whole = [&] {
    if_type(b, kWholeTypes, [&](const Operand& x) { give(GameWriter::whole(x.bits)); });
  };
  const auto round_by = [&](std::string_view function) {
    keep_whole();
    out_.require(out_.compare("olt", on_real("fabs"), Term::real(0x1p63)));
    give(GameWriter::whole(out_.cast("fptosi", on_real(function), kWord)));
  };
  const auto give_rounded = [&](RealFunction function) {
    const Operand result = GameWriter::of(
        Type::real, out_.call(rounded_bits, Memory::unchanged, static_cast<int>(function),
                              out_.real(out_.real_of(b)).bits));
    out_.spend(kRoundedWork);
    out_.require(is_finite(out_.real_of(result)));
    give(result);
  };
  switch (id) {
    case Builtin::abs:
      if_type(b, kWholeTypes, [&](const Operand& x) {
        const Term negative = checked("sub", 0, x.bits);
        give(GameWriter::whole(out_.intrinsic(kWord, "smax.i64", {x.bits, negative})));
      });
      [[fallthrough]];
    case Builtin::fabs: return give(out_.real(on_real("fabs")));
    case Builtin::negate:
      if_type(b, kWholeTypes,
              [&](const Operand& x) { give(GameWriter::whole(checked("sub", 0, x.bits))); });
      return give(out_.real(out_.compute(kDouble, "fneg " + out_.real_of(b).typed())));
    case Builtin::plus: keep_whole(); return give(b);
    case Builtin::float_: return give(out_.real(out_.real_of(b)));
    case Builtin::int_:
    case Builtin::trunc: return round_by("trunc");
    case Builtin::floor: return round_by("floor");
    case Builtin::ceil: return round_by("ceil");
    case Builtin::round: return round_by("rint");
    case Builtin::sqrt:
      out_.require(out_.compare("oge", out_.real_of(b), Term::real(0)));
      return give(out_.real(on_real("sqrt")));
    case Builtin::cos: return give_rounded(RealFunction::cos);
    case Builtin::exp: return give_rounded(RealFunction::exp);
    case Builtin::log: return give_rounded(RealFunction::log);
    case Builtin::sin: return give_rounded(RealFunction::sin);
    case Builtin::unit_real: {
      const Term below = out_.cast("sitofp", out_.op("sub", b.bits, 1), kDouble);
      return give(out_.real(out_.op("fmul", below, Term::real(unit_real_of(2)))));
    }
    default: break;
  }
}

// `b` is a whole number, and so is `c` unless it is left out.
void Translator::range_builtin(Builtin id, const Operand& b, const Operand& c) {
  const auto give_range = [&](const Term& start, const Term& stop) {
    const Term size = out_.intrinsic(kWord, "smax.i64", {checked("sub", stop, start), 0});
    give(made(Type::range, {GameWriter::whole(start), GameWriter::whole(stop), GameWriter::whole(1),
                            GameWriter::whole(size)}));
  };
  if (id == Builtin::range_part) {
    if (!is_left_out(c)) out_.require(out_.compare("ne", b.bits, 0));
    return give(GameWriter::whole(b.bits));
  }
  if (is_left_out(c)) {
    if (id == Builtin::range) give_range(0, b.bits);
    return;
  }
  switch (id) {
    case Builtin::range: return give_range(b.bits, c.bits);
    case Builtin::closed_range: return give_range(b.bits, checked("add", c.bits, 1));
    case Builtin::check_dice:
      out_.require(out_.both(out_.compare("sge", b.bits, 0), out_.compare("sgt", c.bits, 0)));
      return give(GameWriter::whole(b.bits));
    case Builtin::divmod:
      return give(made(Type::tuple,
                       {GameWriter::whole(divide_wholes(Operator::floor_divide, b.bits, c.bits)),
                        GameWriter::whole(divide_wholes(Operator::modulo, b.bits, c.bits))}));
    default: break;
  }
}

void Translator::dict_builtin(Builtin id, const Operand& dict, const Operand& c) {
  switch (id) {
    case Builtin::keys: return give(out_.make(Type::keys, dict.type.family, {dict}));
    case Builtin::values: return give(out_.make(Type::values, dict.type.family, {dict}));
    case Builtin::items: return give(out_.make(Type::items, dict.type.family, {dict}));
    case Builtin::get: {
      const Term place = find_key(dict, c);
      out_.when(out_.compare("sge", place, 0), [&] {
        give(out_.item(dict, out_.op("add", place, 1), out_.family_of(dict).items));
      });
      if_type(read(in_->n), ~kUnbound, [&](const Operand& otherwise) { give(otherwise); });
      return give(GameWriter::of(Type::none, 0));
    }
    default: break;
  }
}

}  // namespace dicesim::script::jit
