// The steps of loops. Cursors are those of vm/containers.cpp, so either side can take a step.

#include "games/script/jit/translator.hpp"
#include "games/script/vm/containers.hpp"

namespace dicesim::script::jit {
namespace {

constexpr std::int64_t kCursorIndexBits = 32;
// What is left to the interpreter is an Enum.
constexpr TypeSet kLoopTypes = kListsAndTuples | kTexts | kRanges | kDicts | kSetTypes |
                               kViewTypes | type_set(Type::generator);

}  // namespace

Operand Translator::dict_behind(const Operand& container) {
  if (container.type.is_within(kDicts)) return container;
  return out_.item(container, 0, {kDicts, container.type.family});
}

void Translator::open() {
  const Operand container = read(in_->b);
  const auto order = static_cast<Order>(in_->detail);
  const auto begin = [&](const Term& cursor) {
    write(in_->a + 1U, GameWriter::whole(cursor));
    give(container);
  };
  if (order == Order::backward) {
    if_type(container, kListsAndTuples | kTexts,
            [&](const Operand& sequence) { begin(out_.count_items(sequence)); });
    return;
  }
  const TypeSet from_zero = kListsAndTuples | kTexts | kRanges |
                            (order == Order::any ? kSetTypes : 0) |
                            (in_->flag ? type_set(Type::generator) : 0);
  if_type(container, from_zero, [&](const Operand&) { begin(0); });
  for (const TypeSet types : {kDicts, kViewTypes}) {
    if_type(container, types, [&](const Operand& view) {
      begin(out_.op("shl", out_.count_items(dict_behind(view)), kCursorIndexBits - 1));
    });
  }
  give_up_within(container.type.types, kLoopTypes);
}

void Translator::next_item() {
  const Instruction& in = *in_;
  const Operand container = read(in.b);
  const Term cursor = read(in.b + 1).bits;
  const bool is_backward = static_cast<Order>(in.detail) == Order::backward;
  const Term next = out_.op("add nsw", cursor, is_backward ? -1 : 1);
  const auto step = [&](const Term& index, const Term& size, const std::function<Operand()>& item) {
    out_.when(out_.compare("ult", index, size), [&] {
      write(in.a, item());
      write(in.b + 1U, GameWriter::whole(next));
      if (in.op == Op::next_numbered) {
        const bool is_held = !container.type.may_be(kRanges);
        write(in.c, GameWriter::whole(is_held ? out_.op("and", index, kSizeMask) : index));
      }
      go(jump_target());
    });
    go_on();
  };
  const Term index = is_backward ? next : cursor;
  if_type(container, kListsAndTuples | kSetTypes, [&](const Operand& sequence) {
    step(index, out_.count_items(sequence),
         [&] { return out_.item(sequence, index, result_type()); });
  });
  if_type(container, type_set(Type::generator), [&](const Operand&) { go_on(); });
  if_type(container, kTexts, [&](const Operand& text) {
    step(index, out_.count_items(text), [&] { return letter(text, index); });
  });
  if_type(container, kRanges, [&](const Operand& range) {
    step(index, out_.item(range, 3, {kIntegers}).bits,
         [&] { return GameWriter::whole(range_item(range, index)); });
  });
  if (is_backward) return;
  for (const Type type : {Type::dict, Type::keys, Type::values, Type::items}) {
    if_type(container, type_set(type), [&](const Operand& view) {
      const Operand dict = dict_behind(view);
      const Term size = out_.op("lshr", out_.count_items(dict), 1);
      out_.require(out_.compare("eq", out_.op("lshr", cursor, kCursorIndexBits), size));
      const Term passed = out_.op("and", cursor, (std::int64_t{1} << kCursorIndexBits) - 1);
      const auto part = [&](bool is_value) {
        const types::Family& family = out_.family_of(dict);
        return out_.item(dict, out_.op("add", out_.op("shl", passed, 1), is_value ? 1 : 0),
                         is_value ? family.items : family.keys);
      };
      step(passed, size, [&] {
        if (type != Type::items) return part(type == Type::values);
        return out_.make(Type::tuple, 0, {part(false), part(true)});
      });
    });
  }
  give_up_within(container.type.types, kLoopTypes);
}

void Translator::next_in_range() {
  const Instruction& in = *in_;
  const Term number = read(in.b).bits, stop = read(in.b + 1).bits, step = read(in.b + 2).bits;
  const Term goes_on = out_.select(out_.compare("sgt", step, 0), out_.compare("slt", number, stop),
                                   out_.compare("sgt", number, stop));
  out_.when(goes_on, [&] {
    write(in.b, GameWriter::whole(checked("add", number, step)));
    write(in.a, GameWriter::whole(number));
    go(jump_target());
  });
  go_on();
}

void Translator::count_down() {
  const Term left = read(in_->b).bits;
  out_.when(out_.compare("ne", left, 0), [&] {
    write(in_->b, GameWriter::whole(out_.op("sub", left, 1)));
    go(jump_target());
  });
  go_on();
}

}  // namespace dicesim::script::jit
