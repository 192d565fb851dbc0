#include "games/script/compile/modules.hpp"

#include "games/script/library/library.hpp"
#include "games/script/syntax/parser.hpp"
#include "util/text.hpp"

namespace dicesim::script {

const Meaning* Module::meaning_of(std::string_view word) const {
  const auto found = meanings.find(word);
  return found == meanings.end() ? nullptr : &found->second;
}

Library::Parsed::Parsed(std::string_view name, std::string_view text)
    : source(std::string(name) + ".py", text),
      tokens(tokenize(source)),
      file(parse(source, tokens)),
      module{replace_all(name, "numpy_", "numpy."), source, meanings} {
  for (const Node& line : file.children) {
    if (line.is(Syntax::def) || line.is(Syntax::class_)) meanings[line.word].def = &line;
    if (line.is(Syntax::assign)) meanings[line[0].word].def = &line[1];
    if (!line.is(Syntax::import)) continue;
    for (const Node& alias : line.children) {
      meanings[alias.word].imported = alias.text.substr(alias.text.starts_with('.') ? 1 : 0);
    }
  }
}

const Module* Library::module_named(std::string_view name) {
  if (const auto found = parsed_.find(name); found != parsed_.end()) return &found->second.module;
  const auto file = std::ranges::find(library_files(), name, &EmbeddedFile::name);
  if (file == library_files().end()) return nullptr;
  return &parsed_.try_emplace(std::string(name), name, file->source).first->second.module;
}

// A dot is written as _ in the name of a file or a function. A name that Python has built in ends
// in _, so that the library can use the built-in too.
Declaration Library::find(std::string_view path) {
  if (path.find('.') == std::string_view::npos) return find("builtins." + std::string(path) + "_");
  for (std::size_t dot = path.size();
       (dot = path.rfind('.', dot - 1)) != std::string_view::npos && dot > 0;) {
    const Module* module = module_named(replace_all(path.substr(0, dot), ".", "_"));
    if (module == nullptr) continue;
    const std::string name = replace_all(path.substr(dot + 1), ".", "_");
    const Meaning* meaning = module->meaning_of(name);
    if (meaning == nullptr) meaning = module->meaning_of(name + "_");
    if (meaning != nullptr && meaning->def != nullptr) return {meaning->def, module};
    const bool is_passed_on = meaning != nullptr && meaning->imported != path &&
                              meaning->imported.find('.') != std::string::npos;
    return is_passed_on ? find(meaning->imported) : Declaration{};
  }
  return {};
}

}  // namespace dicesim::script
