#include "util/json.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>

#include "util/encoding.hpp"
#include "util/fail.hpp"
#include "util/text.hpp"

namespace dicesim {
namespace {

// Lets the builder see how far the parser has read.
class WatchedCursor {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  WatchedCursor(const char* at, const char** last_read) : at_(at), last_read_(last_read) {}
  reference operator*() const { return *at_; }
  WatchedCursor& operator++() {
    *last_read_ = at_++;
    return *this;
  }
  bool operator==(const WatchedCursor& other) const { return at_ == other.at_; }

 private:
  const char* at_;
  const char** last_read_;
};

// The library's own builder keeps the last of two equal keys, and takes quadratic time on objects.
class GuardedBuilder {
 public:
  GuardedBuilder(std::string_view text, std::vector<int>* lines)
      : text_(text), last_read_(text.data()), counted_to_(text.data()), lines_(lines) {}

  Json build() {
    const char* begin = text_.data();
    Json::sax_parse(WatchedCursor(begin, &last_read_),
                    WatchedCursor(begin + text_.size(), &last_read_), this,
                    Json::input_format_t::json, true, true);
    return std::move(root_);
  }

  bool null() { return put(nullptr); }
  bool boolean(bool value) { return put(value); }
  bool number_integer(std::int64_t value) { return put(value); }
  bool number_unsigned(std::uint64_t value) { return put(value); }
  bool number_float(double value, const std::string& /*text*/) { return put(value); }
  bool string(std::string& value) { return put(std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) { return open(Json::array()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    if (!open_.back().keys.insert(name).second) {
      throw InputError(here(fmt::format("the key {} appears twice", in_quotes(name))));
    }
    open_.back().members.emplace_back(std::move(name), nullptr);
    return true;
  }

  bool parse_error(std::size_t /*at*/, const std::string& token, const Json::exception& /*why*/) {
    const bool at_end = last_read_ + 1 >= text_.data() + text_.size();
    throw JsonSyntaxError(here(
        at_end
            ? "the JSON stops short of its end"
            : "the JSON is not valid at " +
                  in_quotes(token.substr(token.size() - std::min<std::size_t>(token.size(), 20)))));
  }

 private:
  struct Container {
    Json value;
    std::vector<std::pair<std::string, Json>> members;
    std::unordered_set<std::string> keys;
  };

  int line() {
    line_ += static_cast<int>(std::count(counted_to_, last_read_, '\n'));
    counted_to_ = last_read_;
    return line_;
  }

  Diagnostic here(const std::string& words) {
    return {.place = Place{.line = static_cast<std::size_t>(line())}, .text = words};
  }

  bool put(Json value) {
    if (lines_ != nullptr) lines_->push_back(line());
    return attach(std::move(value));
  }

  bool attach(Json value) {
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().value.is_array()) {
      open_.back().value.push_back(std::move(value));
    } else {
      open_.back().members.back().second = std::move(value);
    }
    return true;
  }

  bool open(Json empty) {
    if (std::ssize(open_) == kMaxNesting) {
      throw InputError(here(fmt::format("the JSON is nested more than {} deep", kMaxNesting)));
    }
    if (lines_ != nullptr) lines_->push_back(line());
    open_.push_back({std::move(empty), {}, {}});
    return true;
  }

  bool close() {
    Container done = std::move(open_.back());
    open_.pop_back();
    if (done.value.is_object()) {
      auto& object = done.value.get_ref<Json::object_t&>();
      object.reserve(done.members.size());
      for (auto& entry : done.members) {
        object.emplace_back(std::move(entry.first), std::move(entry.second));
      }
    }
    return attach(std::move(done.value));
  }

  std::string_view text_;
  const char* last_read_;
  const char* counted_to_;
  int line_ = 1;
  std::vector<int>* lines_;
  std::vector<Container> open_;
  Json root_;
};

[[noreturn]] void refuse_type(std::string_view what, const Json& value, std::string_view wanted) {
  refuse("\"{}\" must be {}, not {}", what, wanted, in_quotes(value.dump()));
}

// `line` runs through the lines of the values, in reading order.
void refuse_invalid_beside_titles(const Json& value, std::string_view key, bool in_title,
                                  std::vector<int>::const_iterator& line,
                                  const DecodedText& decoded) {
  const auto here = static_cast<std::size_t>(*line++);
  const auto is_spoilt = [](std::string_view text) {
    return text.find(kReplacementCharacter) != std::string_view::npos;
  };
  in_title = in_title || key == "title" || key == "board_titles";
  if (!in_title &&
      (is_spoilt(key) || (value.is_string() && is_spoilt(value.get_ref<const std::string&>()))) &&
      std::ranges::binary_search(decoded.invalid, here, {}, &InvalidBytes::line))
    refuse_invalid_bytes({.line = here});
  if (!value.is_structured()) return;
  for (auto item = value.begin(); item != value.end(); ++item)
    refuse_invalid_beside_titles(*item, value.is_object() ? item.key().c_str() : "", in_title, line,
                                 decoded);
}

}  // namespace

Json parse_stored_json(std::string_view bytes, const std::string& file, const Notify& notify) {
  const DecodedText decoded = decode_text(bytes);
  if (decoded.invalid.empty()) return parse_json(decoded.text);
  std::vector<int> lines;
  Json json;
  try {
    json = parse_json(decoded.text, &lines);
  } catch (const JsonSyntaxError& error) {
    const Place place = error.diagnostic().place.value_or(Place());
    if (std::ranges::binary_search(decoded.invalid, place.line, {}, &InvalidBytes::line))
      refuse_invalid_bytes(place);
    throw;
  }
  auto line = lines.cbegin();
  refuse_invalid_beside_titles(json, "", false, line, decoded);
  if (notify) notify(invalid_bytes_note({file, decoded.invalid[0].line}));
  return json;
}

Json parse_json(std::string_view text, std::vector<int>* lines) {
  // The parser would take a zero byte for the end, and ignore the rest.
  if (text.find('\0') != std::string_view::npos) throw JsonSyntaxError("it is not text");
  if (trim(text).empty()) throw JsonSyntaxError("it is empty");
  return GuardedBuilder(text, lines).build();
}

const Json& member(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  if (found == object.end()) refuse("\"{}\" is missing", key);
  return *found;
}

const Json& array_member(const Json& object, std::string_view key) {
  const Json& value = member(object, key);
  if (!value.is_array()) refuse_type(key, value, "a list");
  return value;
}

std::string text_member(const Json& object, const std::string& key) {
  const Json& value = member(object, key);
  if (!value.is_string()) refuse_type(key, value, "text");
  return value.get<std::string>();
}

bool flag_member(const Json& object, const std::string& key) {
  const Json& value = member(object, key);
  if (!value.is_boolean()) refuse_type(key, value, "true or false");
  return value.get<bool>();
}

std::int64_t integer_member(const Json& object, const std::string& key) {
  return as_integer(member(object, key), key);
}

std::uint64_t count_member(const Json& object, const std::string& key) {
  return as_count(member(object, key), key);
}

std::optional<double> number_or_null(const Json& object, const std::string& key) {
  const Json& value = member(object, key);
  return value.is_null() ? std::nullopt : std::optional(as_number(value, key));
}

bool has_value(const Json& object, const std::string& key) {
  const auto found = object.find(key);
  return found != object.end() && !found->is_null();
}

std::int64_t as_integer(const Json& value, std::string_view what) {
  constexpr std::uint64_t kLargest = std::numeric_limits<std::int64_t>::max();
  if (!value.is_number_integer() ||
      (value.is_number_unsigned() && value.get<std::uint64_t>() > kLargest)) {
    refuse_type(what, value, "a whole number");
  }
  return value.get<std::int64_t>();
}

double as_number(const Json& value, std::string_view what) {
  if (!value.is_number()) refuse_type(what, value, "a number");
  return value.get<double>();
}

std::uint64_t as_count(const Json& value, std::string_view what) {
  const std::int64_t number = as_integer(value, what);
  if (number < 0) refuse_type(what, value, "0 or more");
  return static_cast<std::uint64_t>(number);
}

std::string plain_text(const Json& value) {
  if (value.is_null()) return "none";
  return value.is_string() ? printable(value.get<std::string>()) : value.dump();
}

}  // namespace dicesim
