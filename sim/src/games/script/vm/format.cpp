#include "games/script/vm/format.hpp"

#include <fmt/format.h>

#include <cmath>

#include "games/script/vm/classes.hpp"
#include "games/script/vm/exact.hpp"
#include "games/script/vm/number_text.hpp"
#include "games/script/vm/numbers.hpp"
#include "games/script/vm/text.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace dicesim::script {
namespace {

constexpr std::string_view kRealTypes = "eEfFgG%";

bool has_type(const FormatSpec& format, std::string_view types) {
  return types.find(format.type) != std::string_view::npos;
}

std::optional<FormatSpec> read_format(std::string_view rest) {
  const auto take = [&](std::string_view allowed) {
    if (rest.empty() || allowed.find(rest[0]) == std::string_view::npos) return '\0';
    return std::exchange(rest, rest.substr(1))[0];
  };
  FormatSpec format;
  const std::size_t first = utf8_length(rest);
  if (rest.find_first_of("<>^=", first) == first) {
    format.fill = std::exchange(rest, rest.substr(first)).substr(0, first);
  }
  format.align = take("<>^=");
  format.sign = take("+- ");
  format.no_negative_zero = take("z") != 0;
  format.alternate = take("#") != 0;
  format.zeros = take("0") != 0;
  format.width = take_count(rest).value_or(0);
  format.grouping = take(",_");
  if (take(".") != 0) {
    format.precision = take_count(rest);
    if (!format.precision) return std::nullopt;
  }
  format.type = take("bcdeEfFgGnosxX%");
  return rest.empty() ? std::optional(format) : std::nullopt;
}

std::string padded(const std::string& sign, const std::string& body, const FormatSpec& format,
                   char usual_align) {
  const std::size_t gap =
      format.width - std::min(format.width, sign.size() + character_count(body));
  const auto filler = [&](std::size_t count) {
    std::string text;
    while (count-- > 0) text += !format.fill.empty() ? format.fill : format.zeros ? "0" : " ";
    return text;
  };
  const char align = format.align != 0 ? format.align : usual_align;
  if (align == '=') return sign + filler(gap) + body;
  const std::size_t before = align == '>' ? gap : align == '^' ? gap / 2 : 0;
  return filler(before) + sign + body + filler(gap - before);
}

// Zeros that pad it to the width are grouped too.
std::string grouped(std::string_view digits, const FormatSpec& format, std::size_t width) {
  const std::size_t size = has_type(format, "boxX") ? 4 : 3;
  std::string backwards;
  for (std::size_t done = 0; done < digits.size() || backwards.size() < width; ++done) {
    if (done > 0 && done % size == 0) backwards += format.grouping;
    backwards += done < digits.size() ? digits[digits.size() - 1 - done] : '0';
  }
  return {backwards.rbegin(), backwards.rend()};
}

std::string integer_digits(std::int64_t number, const FormatSpec& format) {
  if (format.type == 'c') return character_text(number);
  const std::string digits = mpz_class(abs(mpz_class(number)))
                                 .get_str(format.type == 'b'       ? 2
                                          : format.type == 'o'     ? 8
                                          : has_type(format, "xX") ? 16
                                                                   : 10);
  return fmt::format("{:0>{}}", digits, format.precision.value_or(0));
}

std::string fraction_digits(Value fraction, const FormatSpec& format) {
  if (!has_type(format, "fF%")) leave_subset("a Fraction takes only f and % formats in scripts");
  const std::size_t places = format.precision.value_or(6);
  const mpq_class scale =
      power_of_ten(static_cast<std::int64_t>(places) + (format.type == '%' ? 2 : 0));
  std::string digits = fmt::format(
      "{:0>{}}", nearest_whole(abs(exact_value(fraction)) * scale).get_str(), places + 1);
  if (places > 0 || format.alternate) digits.insert(digits.size() - places, ".");
  return digits;
}

std::string real_digits(double real, const FormatSpec& format) {
  RealStyle style{.keeps_point = format.alternate};
  style.type = has_type(format, "eE")    ? 'e'
               : has_type(format, "fF%") ? 'f'
               : has_type(format, "gGn") ? 'g'
                                         : '\0';
  if (format.precision) style.precision = static_cast<int>(*format.precision);
  return real_text(std::abs(real) * (format.type == '%' ? 100 : 1), style);
}

}  // namespace

std::optional<std::size_t> take_count(std::string_view& text) {
  std::optional<std::size_t> count;
  for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
    count =
        std::min(10 * count.value_or(0) + static_cast<std::size_t>(text[0] - '0'), kMaxItems + 1);
  }
  return count;
}

bool suits_format(Type type, std::string_view format) {
  if (format.empty()) return true;
  const std::optional<FormatSpec> parts = read_format(format);
  if (!parts) return false;
  if (type == Type::text) {
    return (parts->type == 0 || parts->type == 's') && parts->align != '=' && parts->sign == 0 &&
           parts->grouping == 0 && !parts->alternate && !parts->no_negative_zero;
  }
  if (type == Type::fraction) {
    return has_type(*parts, kRealTypes) &&
           (!parts->zeros || parts->width == 0 || parts->align == 0);
  }
  if (type == Type::real) {
    return parts->type == 'n' ? parts->grouping == 0
                              : parts->type == 0 || has_type(*parts, kRealTypes);
  }
  if (type > Type::boolean || parts->type == 's') return false;
  if (has_type(*parts, kRealTypes)) return true;
  if (parts->precision || parts->no_negative_zero) return false;
  if (parts->type == 'c' && (parts->sign != 0 || parts->alternate)) return false;
  return parts->grouping == 0 || !has_type(*parts, parts->grouping == ',' ? "bcnoxX" : "cn");
}

void check_format(Value value, std::string_view format) {
  const bool shows_name = is_enum_member(value) && class_of(value)->shown.empty();
  if (suits_format(shows_name ? Type::text : plain_value(value).type, format)) return;
  fault(fmt::format("{} can't take the format {}", type_in_words(value), in_quotes(format)));
}

std::string formatted_text(Heap& heap, Value value, std::string_view format) {
  if (format.empty()) return str_of(heap, value);
  if (is_enum_member(value))
    value =
        class_of(value)->shown.empty() ? make_text(heap, str_of(heap, value)) : plain_value(value);
  check_format(value, format);
  const FormatSpec parts = *read_format(format);
  return value.is(Type::text) ? formatted_string(plain_text(value), parts)
                              : formatted_number(value, parts);
}

std::string formatted_number(Value number, const FormatSpec& format) {
  const double real = real_of(number, "");
  const bool is_whole = number.is_number() && !has_type(format, kRealTypes);
  std::string body = is_whole                    ? integer_digits(number.number, format)
                     : number.is(Type::fraction) ? fraction_digits(number, format)
                                                 : real_digits(real, format);
  const bool is_zero = body.find_first_not_of("0.") >= body.find('e');
  std::string sign =
      std::signbit(real) && !std::isnan(real) && !(format.no_negative_zero && is_zero)
          ? "-"
          : std::string(format.sign == '+' || format.sign == ' ' ? 1 : 0, format.sign);
  if (format.alternate && has_type(format, "boxX")) sign += {'0', format.type};
  if (format.type == '%') body += '%';
  const char usual_align = format.zeros ? '=' : '>';
  const std::size_t whole =
      is_whole ? body.size() : std::min(body.find_first_not_of("0123456789"), body.size());
  if (format.grouping != 0 && whole > 0) {
    const bool pads_digits = (format.fill.empty() ? format.zeros : format.fill == "0") &&
                             (format.align != 0 ? format.align : usual_align) == '=';
    const std::size_t room =
        format.width - std::min(format.width, sign.size() + body.size() - whole);
    body.replace(0, whole, grouped(body.substr(0, whole), format, pads_digits ? room : 0));
  }
  for (char& c : body) {
    if (has_type(format, "EFGX") && is_letter(c)) c = static_cast<char>(c - 'a' + 'A');
  }
  return padded(sign, body, format, usual_align);
}

std::string formatted_string(std::string_view text, const FormatSpec& format) {
  std::string_view cut = text;
  for (std::size_t left = format.precision.value_or(text.size()); left > 0 && !cut.empty();
       --left) {
    take_code_point(cut);
  }
  return padded("", std::string(text.substr(0, text.size() - cut.size())), format, '<');
}

}  // namespace dicesim::script
