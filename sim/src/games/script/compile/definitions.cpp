#include "games/script/compile/definitions.hpp"

#include <fmt/format.h>

#include "games/script/syntax/literals.hpp"
#include "games/script/vm/number_text.hpp"
#include "util/assert.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

struct OperatorWords {
  std::string_view spelling, word, reflected;
};

constexpr OperatorWords kOperatorWords[] = {
    {"+", "add", "radd"},
    {"-", "sub", "rsub"},
    {"*", "mul", "rmul"},
    {"/", "truediv", "rtruediv"},
    {"//", "floordiv", "rfloordiv"},
    {"%", "mod", "rmod"},
    {"**", "pow", "rpow"},
    {"<<", "lshift", "rlshift"},
    {">>", "rshift", "rrshift"},
    {"&", "and", "rand"},
    {"|", "or", "ror"},
    {"^", "xor", "rxor"},
    {"<", "lt", "gt"},
    {">", "gt", "lt"},
    {"<=", "le", "ge"},
    {">=", "ge", "le"},
};

const OperatorWords& words_of(std::string_view spelling) {
  const auto* found = std::ranges::find(kOperatorWords, spelling, &OperatorWords::spelling);
  DICESIM_EXPECT(found != std::end(kOperatorWords));
  return *found;
}

Formal::Kind kind_of_parameter(const Node& parameter) {
  if (!parameter.text.empty()) {
    return parameter.text == "*" ? Formal::Kind::rest : Formal::Kind::other_keywords;
  }
  if (parameter.joiner.empty()) return Formal::Kind::either;
  return parameter.joiner == "/" ? Formal::Kind::position_only : Formal::Kind::keyword_only;
}

bool is_cache(const Node& decorator, const Module& module) {
  const Node& named = decorator.is(Syntax::call) ? decorator[0] : decorator;
  const std::string path = Definitions::path_in(module, named);
  return path == "functools.lru_cache" || (path == "functools.cache" && &named == &decorator);
}

}  // namespace

std::string_view method_word_of(std::string_view spelling) { return words_of(spelling).word; }

std::string ClassDefinition::mangled(std::string_view attribute) const {
  if (!attribute.starts_with("__") || attribute.ends_with("__")) return std::string(attribute);
  const std::string_view name = table->name;
  return fmt::format("_{}{}", name.substr(std::min(name.find_first_not_of('_'), name.size())),
                     attribute);
}

Definitions::Definitions(const Source& source, const Reach& reach, Constants& constants)
    : script{"", source, reach.meanings},
      reach_(reach),
      constants_(constants),
      globals_(reach.globals) {
  attribute("cell contents");
  attribute("__call__");
  for (const char* name : {"cell", "value that games set"}) {
    Class& holder = *add_class(name, {nullptr, &script}).table;
    holder.slots = {classes->attributes[Classes::kCellContents]};
    holder.attributes = {{.slot = 0}};
    holder.equality = holder.order = holder.hash = holder.text =
        Class::Way::method;  // so none is done
  }
}

std::string Definitions::path_of(const Node& dotted, const Meaning* meaning, const Module& module) {
  std::string path;
  if (dotted.is(Syntax::name)) {
    path = meaning != nullptr ? meaning->imported : std::string(dotted.word);
  } else if (dotted.is(Syntax::attribute)) {
    path = path_of(dotted[0], meaning, module);
    if (!path.empty()) path += "." + std::string(dotted.word);
  }
  // With a dot in front, it is nothing that the library has.
  const bool is_private = path.starts_with('_') || path.starts_with("builtins.") ||
                          path.find("._") != std::string::npos;
  const bool is_imported = meaning != nullptr && !path.starts_with('.');
  return is_private && is_imported && !module.is_library() ? "." + path : path;
}

std::string Definitions::path_in(const Module& module, const Node& dotted) {
  const Node* first = &dotted;
  while (first->is(Syntax::attribute)) first = &(*first)[0];
  return first->is(Syntax::name) ? path_of(dotted, module.meaning_of(first->word), module) : "";
}

std::optional<Value> Definitions::literal(const Node& node, const Module& module) {
  const bool negative = node.is(Syntax::unary) && node.word == "-";
  const Node& digits = negative ? node[0] : node;
  if (digits.is(Syntax::integer)) {
    const std::uint64_t size = *integer_value(digits.word);
    if (size > (std::uint64_t{1} << 63U) - (negative ? 0 : 1)) {
      module.source.refuse_at(node.at, "this number passes 64 bits");
    }
    return Value::integer(static_cast<std::int64_t>(negative ? 0 - size : size));
  }
  if (digits.is(Syntax::real)) {
    const auto size = real_written(digits.word);
    return size ? std::optional(Value::real(negative ? -*size : *size)) : std::nullopt;
  }
  if (node.is(Syntax::constant)) {
    return node.word == "None" ? Value::none() : Value::boolean(node.word == "True");
  }
  if (node.is(Syntax::string)) return constants_.string(node.text);
  if (!module.is_library()) return std::nullopt;
  if (node.is(Syntax::tuple) && node.size() == 0) return constants_.tuple({});
  if (node.is(Syntax::name) && node.word == "UNSET") return Value{};
  return std::nullopt;
}

Definition& Definitions::add(Definition definition) {
  definition.number = all_.size();
  if (definition.kind != Definition::Kind::statement) {
    definition.value = constants_.sequence(Type::function, {Value::integer(std::ssize(all_))});
  }
  return all_.emplace_back(std::move(definition));
}

std::vector<Formal> Definitions::formals_of(const Node& parameters, const Module& module) {
  constexpr std::size_t kMaxParameters = 255;
  if (parameters.size() > kMaxParameters) {
    module.source.refuse_at(parameters.at, "this has too many parameters");
  }
  std::vector<Formal> formals;
  for (const Node& parameter : parameters.children) {
    Formal& formal =
        formals.emplace_back(Formal{std::string(parameter.word), kind_of_parameter(parameter)});
    if (const auto known = literal(parameter[0], module)) {
      formal.fallback = Formal::Default::constant;
      formal.constant = *known;
    }
  }
  return formals;
}

const Definition& Definitions::function(Declaration def, const ClassDefinition* owner) {
  if (const auto found = by_node_.find(def.node); found != by_node_.end()) return *found->second;
  const Node& node = *def.node;
  const Module& module = *def.module;
  const std::string& prefix = owner != nullptr ? owner->table->name : module.name;
  std::string_view word = node.word;
  if (module.is_library() && word.ends_with('_') && !word.starts_with('_')) word.remove_suffix(1);
  Definition made{
      .name = fmt::format("{}{}", prefix.empty() || prefix == "builtins" ? "" : prefix + ".", word),
      .node = &node,
      .module = &module,
      .owner = owner,
      .is_method = owner != nullptr,
      .formals = formals_of(node[0], module)};
  for (std::size_t at = 0; at < made.formals.size(); ++at) {
    const Node& parameter = node[0][at];
    Formal& formal = made.formals[at];
    const auto global = reach_.global_of_default.find(&parameter);
    if (global != reach_.global_of_default.end() ||
        (parameter[0].present() && formal.fallback == Formal::Default::none)) {
      DICESIM_ASSERT(!module.is_library());
      formal.fallback = Formal::Default::global;
      formal.place = global != reach_.global_of_default.end() ? global->second : new_global();
    }
  }
  for (const Node& decorator : node[2].children) {
    if (is_cache(decorator, module)) {
      made.cache = &decorator;
    } else if (owner == nullptr) {
      refusals.add(module.source.point_at(
          decorator.at, "a def at the top level can be decorated only with @cache or @lru_cache"));
    }
  }
  return *(by_node_[def.node] = &add(std::move(made)));
}

const Definition& Definitions::inner(const Definition& outer, const Node& node,
                                     const std::function<Definition()>& make) {
  const std::pair place(&outer, node.at);
  if (const auto found = by_place_.find(place); found != by_place_.end()) return *found->second;
  const Definition& made = add(make());
  return *(by_place_[place] = &made);
}

const Definition& Definitions::forwarder(const std::string& path) {
  const Definition*& found = by_name_[path];
  if (found == nullptr) {
    found = &add({.kind = Definition::Kind::forwarder,
                  .name = path,
                  .module = &script,
                  .formals = {{"arguments", Formal::Kind::rest}}});
  }
  return *found;
}

const Definition& Definitions::for_operator(std::string_view path, std::string_view spelling) {
  const Definition*& found = by_name_[fmt::format("{} {}", path, spelling)];
  if (found != nullptr) return *found;
  const OperatorWords& words = words_of(spelling);
  const auto special = [&](std::string_view prefix, std::string_view word) -> std::string_view {
    return words_.emplace_back(fmt::format("__{}{}__", prefix, word));
  };
  const std::map<std::string_view, std::string_view> names{
      {"__op__", special("", words.word)},
      {"__rop__", special("", words.reflected)},
      {"__iop__", special("i", words.word)}};
  const std::function<void(Node&)> rename = [&](Node& node) {
    if (is_among(node.joiner, {"+", "<"})) node.joiner = words.spelling;
    if (names.contains(node.word)) node.word = names.at(node.word);
    if (names.contains(node.text)) node.text = names.at(node.text);
    std::ranges::for_each(node.children, rename);
  };
  const Declaration general = library.find(path);
  Node copy = *general.node;
  rename(copy);
  return *(found = &function({&keep(std::move(copy)), general.module}));
}

std::size_t Definitions::attribute(std::string_view name) {
  const auto found = attribute_numbers_.find(name);
  if (found != attribute_numbers_.end()) return found->second;
  classes->attributes.emplace_back(name);
  return attribute_numbers_[std::string(name)] = classes->attributes.size() - 1;
}

bool Definitions::is_declared(std::string_view attribute_name) const {
  const auto number = attribute_numbers_.find(attribute_name);
  if (number == attribute_numbers_.end()) return has_unknown_class_;
  return has_unknown_class_ || std::ranges::any_of(classes->all, [&](const Class& kind) {
           const Attribute& found = kind[number->second];
           return found.kind != Attribute::Kind::none || found.slot != Attribute::kNoSlot;
         });
}

ClassDefinition& Definitions::add_class(std::string_view name, Declaration declared) {
  Class& table = classes->all.emplace_back(Class{std::string(name), classes->all.size()});
  table.object = constants_.sequence(Type::class_, {});
  table.object.object->of_class = &table;
  return class_definitions_.emplace_back(ClassDefinition{&table, declared.node, declared.module});
}

}  // namespace dicesim::script
