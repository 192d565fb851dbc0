#include "games/script/compiled_script.hpp"

#include "games/script/compile/compiler.hpp"
#include "games/script/reach/identity.hpp"
#include "games/script/reach/skipped.hpp"
#include "games/script/syntax/parser.hpp"
#include "util/text.hpp"

namespace dicesim::script {
namespace {

std::string title_of(const Node& block) {
  const Node* docstring = docstring_of(block);
  if (docstring == nullptr) return "";
  const std::string_view text = trim((*docstring)[0].text);
  return printable(trim(text.substr(0, text.find('\n'))));
}

// Which levels of a value can change. The budget is of items; past it, all are taken to.
Sharing changeable_levels(Value value, int depth, std::size_t& budget) {
  constexpr int kDeepestLevel = 7;
  if (!value.is_object() || value.is(Type::text) || value.is(Type::range)) return 0;
  if (depth == kDeepestLevel || budget < value.items().size()) return kAllShared;
  budget -= value.items().size();
  Sharing items = 0;
  for (const Value item : value.items()) items |= changeable_levels(item, depth + 1, budget);
  return either(value.is(Type::tuple) ? 0 : kItself, sharing_of_holder(items));
}

}  // namespace

CompiledScript::CompiledScript(std::string_view file_name, std::string_view bytes,
                               std::string_view function, StopToken stop)
    : stop_(std::move(stop)), source_(file_name, bytes), function_(function) {
  const std::vector<Token> tokens = tokenize(source_);
  const Node file = parse(source_, tokens);
  const Reach reach = find_reach(source_, file, function);
  title_ = title_of(file);
  if (title_.empty()) title_ = title_of((*reach.entry)[1]);
  code_ = checksum_of(reach, tokens);
  labels_ = labels_of(reach);
  Notes notes;
  top_level_ = compile({source_, reach, constants_, notes}, Purpose::top_level);
  run_top_level(reach);

  const std::vector<Value>& globals = top_level_machine_.globals();
  const CompilerInput input{source_, reach, constants_, notes, globals};
  shown_ = compile(input, Purpose::shown);
  silent_ = compile(input, Purpose::silent);
  check_rest_of_file(file, reach);
  for (auto& entry : notes) notes_.push_back(std::move(entry.second));
  for (const Node& parameter : (*reach.entry)[0].children) {
    parameters_.push_back(
        {std::string(parameter.word),
         parameter[0].present() ? globals[reach.global_of_default.at(&parameter)] : Value{}});
  }
}

void CompiledScript::run_top_level(const Reach& reach) {
  Machine& machine = top_level_machine_;
  machine.globals().resize(reach.globals);
  try {
    if (machine.start({}) != 0) {
      const Frame& outermost = machine.frames().front();
      source_.refuse_at(outermost.function->positions[outermost.function->index_of(outermost.at)],
                        "this rolls at the top level, or in a default, which all games would "
                        "share; roll inside the function");
    }
  } catch (const Fault& failure) {
    source_.refuse_at(failure.at, failure.message);
  }
  constants_.freeze(machine.heap(), machine.globals());
}

void CompiledScript::check_rest_of_file(const Node& file, const Reach& reach) {
  const std::vector<bool>& lost_objects = top_level_machine_.globals_that_lost_objects();
  std::map<std::string_view, Sharing> shared;
  std::size_t budget = 20 * kMaxItems;
  for (const auto& [name, meaning] : reach.meanings) {
    if (!meaning.is_variable() || !reach.needed_names.contains(name)) continue;
    const Value value = top_level_machine_.globals()[meaning.global];
    const bool had_more = meaning.global < lost_objects.size() && lost_objects[meaning.global];
    shared[name] = either(changeable_levels(value, 0, budget), had_more ? kItself : 0);
  }
  check_skipped_code(source_, file, reach, shared);
}

}  // namespace dicesim::script
