// isinstance() and hasattr(), where what they ask about is written out.

#include "games/script/compile/function_compiler.hpp"

namespace dicesim::script {
namespace {

struct BuiltInType {
  std::string_view path;
  TypeSet types;
  std::string_view mark{};  // an attribute of the library's classes that derive from it
};

constexpr BuiltInType kBuiltInTypes[] = {
    {"bool", type_set(Type::boolean)},
    {"int", type_set(Type::integer, Type::boolean), "_is_int_"},
    {"float", type_set(Type::real)},
    {"str", type_set(Type::text), "_is_str_"},
    {"list", type_set(Type::list), "_is_list_"},
    {"tuple", type_set(Type::tuple)},
    {"dict", type_set(Type::dict), "_is_dict_"},
    {"set", type_set(Type::set)},
    {"frozenset", type_set(Type::frozenset)},
    {"range", type_set(Type::range)},
    {"slice", type_set(Type::slice)},
    {"object", kAnyType},
    {"fractions.Fraction", type_set(Type::fraction)},
    {"numbers.Integral", type_set(Type::integer, Type::boolean), "_is_int_"},
    {"numbers.Real", type_set(Type::integer, Type::boolean, Type::real, Type::fraction),
     "_is_int_"},
    {"numbers.Number", type_set(Type::integer, Type::boolean, Type::real, Type::fraction),
     "_is_int_"},
};

// In Python these have other members, so only the library may ask.
constexpr BuiltInType kInnerTypes[] = {
    {"type", type_set(Type::class_)},
    {"types.FunctionType", type_set(Type::function)},
    {"types.GeneratorType", type_set(Type::generator)},
};

const BuiltInType* type_named(std::span<const BuiltInType> table, std::string_view path) {
  const auto found = std::ranges::find(table, path, &BuiltInType::path);
  return found == table.end() ? nullptr : &*found;
}

}  // namespace

bool FunctionCompiler::add_type_guards(Guards& guards, Register tested, const Node& kind) {
  const bool is_union = kind.is(Syntax::binary) && kind[1].joiner == "|";
  if (kind.is(Syntax::tuple) || is_union) {
    return std::ranges::all_of(kind.children, [&](const Node& one) {
      if (!is_union || one.word != "None") return add_type_guards(guards, tested, one);
      guards.push_back({Test::type, tested, type_set(Type::none)});
      return true;
    });
  }
  const std::string path = path_of(kind);
  const BuiltInType* type = type_named(kBuiltInTypes, path);
  if (type == nullptr && module_.is_library()) type = type_named(kInnerTypes, path);
  if (type != nullptr) {
    if (guards.empty() || guards.back().test != Test::type) guards.push_back({Test::type, tested});
    guards.back().n |= type->types;
    if (!type->mark.empty()) guard_attribute(guards, tested, type->mark);
    return true;
  }
  const auto known = constant(kind);
  if (!known || !known->is(Type::class_)) return false;
  guards.push_back({Test::instance_of, tested, known->object->of_class->number});
  return true;
}

bool FunctionCompiler::is_type_test(const Node& call) {
  const std::string path = path_called(call);
  if (path == "_native.has_order_method") return true;
  if (!is_among(path, {"isinstance", "hasattr"}) || call.size() != 3 || has_star(call) ||
      call[2].is(Syntax::keyword)) {
    return false;
  }
  Guards ignored;
  return path == "hasattr" ? call[2].is(Syntax::string) : add_type_guards(ignored, 0, call[2]);
}

FunctionCompiler::Guards FunctionCompiler::guards_of_type_test(const Node& call) {
  const Register tested = value(call[1]);
  Guards guards;
  if (call.size() == 2) {
    guard_jobs(guards, tested, Class::kEquality | Class::kOrder);
  } else if (!call[2].is(Syntax::string)) {
    add_type_guards(guards, tested, call[2]);
  } else {
    const std::string& name = call[2].text;
    if (!module_.is_library() && (name.starts_with("__") || name.find('.') != std::string::npos)) {
      refuse_at(call[2].at,
                "scripts can't ask for a special attribute; test the type with isinstance()");
    }
    if (!module_.is_library() && is_scratch(definitions_.attribute(name))) {
      refuse_at(call.at,
                "games set this attribute of a top-level object, so the answer could depend on an "
                "earlier game");
    }
    guard_attribute(guards, tested, name);
    if (const Native* method = find_native("." + name))
      guards.push_back({Test::type, tested, method->receivers});
  }
  return guards;
}

}  // namespace dicesim::script
