// Attributes and methods. A name may be both a class's and a built-in container's, as `count` often
// is, and then the code asks the object which it has.

#include <fmt/format.h>

#include "games/script/compile/function_compiler.hpp"
#include "games/script/vm/attributes.hpp"
#include "util/text.hpp"

namespace dicesim::script {

std::string FunctionCompiler::attribute_name(const Node& attribute) {
  const std::string name =
      owner_ != nullptr ? owner_->mangled(attribute.word) : std::string(attribute.word);
  if (!module_.is_library() && !definitions_.is_declared(name) &&
      find_native("." + name) == nullptr && !is_part_of_ratio(name)) {
    compilation_.doubtful[attribute.at] = name;
  }
  return name;
}

bool FunctionCompiler::is_scratch(std::size_t attribute) const {
  return !input_.globals.empty() && definitions_.scratch &&
         definitions_.scratch->attributes.contains(attribute);
}

void FunctionCompiler::note_write(const Node& object, const std::string& name) {
  const bool is_self = definition_.is_method && !definition_.formals.empty() &&
                       object.is(Syntax::name) && object.word == definition_.formals[0].name;
  if (module_.is_library() ||
      (is_self && is_among(definition_.node->word, {"__init__", "__post_init__"})))
    return;
  const Value known = constant(object).value_or(Value{});
  compilation_.writes.insert({definitions_.attribute(name), is_self ? owner_->table : nullptr,
                              known.is_object() ? known.object : nullptr});
}

// The list lies in a register of the game's own function, and so is a part of each state.
void FunctionCompiler::begin_scratch() {
  if (input_.globals.empty() || !definitions_.scratch || definitions_.scratch->attributes.empty())
    return;
  const Position at = definition_.position();
  const Register values = loaded(at, definitions_.scratch->markers);
  out_.builtin(at, values, Builtin::list, values);
  out_.keep_across_calls(values);
  compilation_.scratch_register = values;
}

void FunctionCompiler::either_scratch(Position at, std::size_t attribute, Register found,
                                      const std::function<void(Register, Register)>& special,
                                      const Step& plain) {
  if (!is_scratch(attribute)) return plain();
  note_roll();  // like a die, it makes the function's result differ from game to game
  either(
      at, {{Test::instance_of, found, Classes::kScratchMarker}},
      [&] {
        const Register values = out_.take(), index = out_.take();
        out_.emit(
            at,
            {.op = Op::load_global, .flag = true, .a = values, .n = compilation_.scratch_register});
        out_.emit(at,
                  {.op = Op::get_attribute, .a = index, .b = found, .n = Classes::kCellContents});
        special(values, index);
      },
      plain);
}

void FunctionCompiler::get_attribute(Position at, Register to, Register object,
                                     const std::string& name) {
  const auto read = [&] {
    note_use(compilation_.effects.user_for(name));
    compilation_.effects.note_use(CallGraph::kAnyValue, compilation_.effects.user_for(name));
    const std::size_t attribute = compilation_.use_attribute(name);
    out_.emit(
        at,
        {.op = Op::get_attribute, .a = to, .b = object, .n = static_cast<std::int32_t>(attribute)});
    either_scratch(
        at, attribute, to,
        [&](Register values, Register index) {
          const Label is_set = out_.new_label();
          out_.emit(at, {.op = Op::get_item, .a = to, .b = values, .c = index});
          branch_on_guards(at, {{Test::instance_of, to, Classes::kScratchMarker}}, false, is_set);
          failure(at,
                  fmt::format("this reads {} of a top-level object before the game has set it, so "
                              "one game would affect the next; if each should start afresh, set it "
                              "first, or make the object inside the function",
                              in_quotes(name)),
                  {}, true);
          out_.place(is_set);
        },
        [] {});
  };
  Guards is_property, is_built_in;
  guard_attribute(is_property, object, name + ".get");
  const Native* method = find_native("." + name);
  if (method != nullptr) is_built_in = {{Test::type, object, method->receivers}};
  const auto bind = [&] {
    const Definition& forwarder = definitions_.forwarder("." + name);
    note_use(compilation_.use_value(forwarder.value));
    out_.emit(at, {.op = Op::make_function,
                   .a = to,
                   .b = object,
                   .c = 1,
                   .n = static_cast<std::int32_t>(forwarder.number)});
  };
  either(
      at, is_property, [&] { invoke_into(bare_call(at), object, name + ".get", {}, to); },
      [&] {
        Guards is_field;  // of a named tuple
        if (method != nullptr && (method->receivers & type_set(Type::tuple)) != 0)
          guard_attribute(is_field, object, name);
        either(at, is_field, read, [&] { either(at, is_built_in, bind, read); });
      });
}

void FunctionCompiler::set_attribute(Position at, Register object, const std::string& name,
                                     Register held, bool even_if_frozen) {
  note_effect();
  Guards is_property;
  guard_attribute(is_property, object, name + ".set");
  const Temporaries temporaries(out_);
  either(
      at, is_property,
      [&] { invoke_into(bare_call(at), object, name + ".set", {held}, out_.take()); },
      [&] {
        const std::size_t attribute = definitions_.attribute(name);
        const auto n = static_cast<std::int32_t>(attribute);
        const Register old = out_.take();
        if (is_scratch(attribute))
          out_.emit(at, {.op = Op::get_attribute, .flag = true, .a = old, .b = object, .n = n});
        either_scratch(
            at, attribute, old,
            [&](Register values, Register index) {
              out_.emit(at, {.op = Op::set_item, .b = values, .c = index, .n = held});
            },
            [&] {
              out_.emit(at, {.op = Op::set_attribute,
                             .flag = even_if_frozen,
                             .b = object,
                             .c = held,
                             .n = n});
            });
      });
}

void FunctionCompiler::attribute_into(const Node& node, Register to) {
  if (const std::string path = path_of(node); !path.empty() && !constant(node[0])) {
    const auto function = function_at(path);
    if (!function) refuse_path(node);
    load(node.at, to, *function);
  } else if (path_called(node[0]) == "super") {
    call_super({Syntax::call, node.at, "", {node}}, std::string(node.word) + ".get", to);
  } else {
    const Register object = value(node[0]);
    get_attribute(node.at, to, object, attribute_name(node));
  }
}

// getattr() and setattr(), with a name that is written out.
bool FunctionCompiler::attribute_call_into(const Node& call, const std::string& path, Register to) {
  const bool sets = path == "setattr" || path == "object.__setattr__";
  if ((!sets && path != "getattr") || call.size() < 3 || !call[2].is(Syntax::string)) return false;
  const Arguments arguments = arguments_of(call, {path, sets ? 3U : 2U, 3});
  const std::string& name = call[2].text;
  const Register object = value(call[1]);
  const Register last = arguments.size() == 3 ? value(call[3]) : kNoRegister;
  if (sets) {
    set_attribute(call.at, object, name, last, path != "setattr");
    load(call.at, to, Value::none());
  } else if (last == kNoRegister) {
    get_attribute(call.at, to, object, name);
  } else {
    const Node test{Syntax::call,
                    call.at,
                    "",
                    {{Syntax::name, call.at, "hasattr"}, held(call.at, object), call[2]}};
    either(
        call.at, guards_of_type_test(test), [&] { get_attribute(call.at, to, object, name); },
        [&] { out_.move(call.at, to, last); });
  }
  return true;
}

void FunctionCompiler::call_super(const Node& call, const std::string& name, Register to) {
  const Node& super = call[0][0];
  const bool has_self = definition_.is_method && !definition_.formals.empty();
  const bool names_own = super.size() == 3 && has_self && super[1].word == owner_->table->name &&
                         super[2].word == definition_.formals[0].name;
  if (!has_self || (super.size() != 1 && !names_own)) {
    refuse_at(super.at,
              "super() can be used only in a method, for that method's own class and object");
  }
  const Register self = value({Syntax::name, super.at, definition_.formals[0].name});
  const Attribute found =
      owner_->base != nullptr ? (*owner_->base->table)[definitions_.attribute(name)] : Attribute{};
  if (found.kind == Attribute::Kind::none && name == "__init__" && call.size() == 1) {
    return load(call.at, to, Value::none());
  }
  if (!found.value.is(Type::function) || found.kind == Attribute::Kind::property) {
    if (definitions_.is_declared("")) return;  // the base has been refused
    refuse_at(call[0].at, fmt::format("no base of this class has a method {} in scripts",
                                      in_quotes(call[0].word)));
  }
  Registers leading;
  if (found.kind == Attribute::Kind::method) leading = {self};
  if (found.kind == Attribute::Kind::class_method)
    get_attribute(call.at, leading.emplace_back(out_.take()), self, "__class__");
  call_definition(call, definitions_.of_value(found.value), leading, to);
}

void FunctionCompiler::call_native_method(const Node& call, const Native& method, Register object,
                                          Register to) {
  const auto is_key = [](const Node& part) {
    return part.is(Syntax::keyword) && part.word == "key";
  };
  const auto arguments = std::span(call.children).subspan(1);
  const std::size_t fixed = std::min<std::size_t>(method.operands.unnamed - 1U, arguments.size());
  const bool is_star_for_rest =
      method.operands.rest != Operands::kMost &&
      std::ranges::count(arguments.first(fixed), Syntax::starred, &Node::kind) == 0;
  if (method.id == Builtin::sort &&
      (has_star(call) || std::ranges::any_of(call.children, is_key))) {
    call_definition(call, library_function("builtins.list_sort"), {object}, to);
  } else if (method.id == Builtin::extend && call.size() == 2 && !has_star(call) &&
             !call[1].is(Syntax::keyword)) {
    extend_by(call[0].at, object, call[1], to);
  } else if (has_star(call) && !is_star_for_rest) {
    call_definition(call, definitions_.forwarder(std::string(method.name)), {object}, to);
  } else {
    call_native_into(call, method, object, to);
  }
}

void FunctionCompiler::call_method(const Node& call, Register to) {
  const Node& method = call[0];
  if (path_called(method[0]) == "super") return call_super(call, attribute_name(method), to);
  const Register object = value(method[0]);
  const std::string name = attribute_name(method);
  const Native* built_in = find_native("." + name);
  if (built_in != nullptr && built_in->changes) note_effect(&method[0]);
  if (compilation_.has(name + ".get") ||
      (is_scratch(definitions_.attribute(name)) && built_in == nullptr)) {
    const Register callee = out_.take();
    get_attribute(method.at, callee, object, name);
    return invoke_into(call, callee, "", {}, to);
  }
  if (built_in == nullptr) return invoke_into(call, object, name, {}, to);
  Guards is_own;
  guard_attribute(is_own, object, name);
  if (is_own.empty() && (!definitions_.is_declared(name) || module_.is_library())) {
    return call_native_method(call, *built_in, object, to);
  }
  // The arguments may suit only the class's method.
  std::vector<std::string_view> keywords;
  for (const Node& part : call.children) {
    if (part.is(Syntax::keyword) && (built_in->id != Builtin::sort || part.word != "key"))
      keywords.push_back(part.word);
  }
  const auto named =
      static_cast<std::size_t>(std::ranges::count(call.children, Syntax::keyword, &Node::kind));
  if (!has_star(call) &&
      !place_arguments(*built_in, call.size() - named, keywords).problem.empty()) {
    return invoke_into(call, object, name, {}, to);
  }
  if (is_own.empty()) return call_native_method(call, *built_in, object, to);
  const Node twice = with_arguments_held(call);
  either(
      method.at, is_own, [&] { invoke_into(twice, object, name, {}, to); },
      [&] { call_native_method(twice, *built_in, object, to); });
}

}  // namespace dicesim::script
