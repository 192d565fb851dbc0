#include "games/script/compiled_script.hpp"

#include "games/script/compile/validity.hpp"
#include "games/script/reach/identity.hpp"
#include "games/script/syntax/encoding_check.hpp"
#include "games/script/syntax/parser.hpp"
#include "games/script/top_level.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

std::string title_in(const Node* docstring) {
  if (docstring == nullptr) return "";
  const std::string_view text = trim((*docstring)[0].text);
  return printable(trim(text.substr(0, text.find('\n'))));
}

// The file's docstring, or else the function's. It may be null.
const Node* titling_docstring(const Node& file, std::string_view function) {
  const Node* docstring = docstring_of(file);
  if (!title_in(docstring).empty()) return docstring;
  for (const Node& line : file.children) {
    if (line.is(Syntax::def) && line.word == function) docstring = docstring_of(line[1]);
  }
  return docstring;
}

}  // namespace

CompiledScript::CompiledScript(std::string_view file_name, std::string_view bytes,
                               std::string_view function, StopToken stop, Origin origin)
    : stop_(std::move(stop)), source_(file_name, bytes), function_(function) {
  const bool is_file = origin == Origin::file;
  if (is_file) check_coding_line(source_);
  const std::vector<Token> tokens = tokenize(source_);
  const Node file = parse(source_, tokens);
  const std::string entry = nfkc(function);
  const Node* docstring = titling_docstring(file, entry);
  title_ = title_in(docstring);
  if (auto note = is_file ? check_doubtful_bytes(source_, tokens, docstring) : std::nullopt)
    notes_.push_back(std::move(*note));
  check_validity(source_, file);
  const Reach reach = find_reach(source_, file, entry);
  code_ = checksum_of(reach, tokens);
  labels_ = labels_of(reach);

  Notes notes;
  top_level_ = std::make_unique<TopLevel>(CompilerInput{source_, reach, constants_, notes},
                                          Purpose::top_level, stop_);
  run_top_level(reach);
  const std::vector<Value>& globals = top_level_->machine().globals();
  const CompilerInput input{source_, reach, constants_, notes, globals};
  shown_ = compile(input, Purpose::shown);
  silent_ = compile(input, Purpose::silent);
  if (is_file) {
    check_skipped_code(source_, file, reach, top_level_->shared());
    run_checks_of_file(source_, file, reach, top_level_->machine().heap().work(), stop_);
  }

  for (auto& note : notes) notes_.push_back(std::move(note.second));
  for (const auto& [name, meaning] : reach.meanings) {
    if (meaning.is_variable()) variables_.emplace(name, globals[meaning.global]);
  }
  for (const Node& parameter : (*reach.entry)[0].children) {
    const auto token = std::ranges::lower_bound(tokens, parameter.at, {}, &Token::at);
    parameters_.push_back(
        {std::string(token->written),
         parameter[0].present() ? globals[reach.global_of_default.at(&parameter)] : Value{}});
  }
}

CompiledScript::~CompiledScript() = default;

void CompiledScript::run_top_level(const Reach& reach) {
  try {
    if (const auto roll = top_level_->run(reach)) {
      source_.refuse_at(*roll,
                        "this rolls at the top level, or in a default, which all games would "
                        "share; if each should have its own roll, roll inside the function");
    }
  } catch (const Fault& failure) {
    source_.refuse_at(failure.at, failure.message);
  }
  constants_.freeze(top_level_->machine().heap(), top_level_->machine().globals());
}

std::string CompiledScript::identity() const {
  const std::vector<Token> tokens = tokenize(source_);
  return identity_of(source_, parse(source_, tokens), nfkc(function_), {},
                     [&](std::string_view name) {
                       const auto found = variables_.find(name);
                       return found == variables_.end() ? "" : literal_text(found->second);
                     });
}

}  // namespace dicesim::script
