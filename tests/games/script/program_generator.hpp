// Random scripts over the whole subset, for a RapidCheck property. Each variable keeps to one kind
// of value, so most programs run to their end; an index or a key may still fail, as in Python.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/property.hpp"

namespace dicesim::script {

// A grammar. In a form, $n is a number, $c a condition, $l a list of numbers, $i anything to loop
// over, $r a roll, $w a label, $v a variable that holds a number, $k a digit, $p something to
// print, which has no dice and may have any type, and $b a block.
class ProgramGenerator {
 public:
  std::string program() {
    std::string text = R"(import random
from dicesim import d, pool
TABLE = [2, -1, 3]
TABLE.append(sum(TABLE))
PRICES = {1: 5, 2: -2}
def bump(items, by=1):
    items.append(by)
    del items[0]
    return len(items)
def chain(sides, left):
    face = d(sides)
    return face + chain(sides, left - 1) if face == sides and left > 0 else face
def helper(x, y=2):
    z = total = turns = 0
    names = ["a", "b"]
    a, b, log, grid, t, s, w = [x], [y, 1], [], [[1], [2]], {0: 0}, {1}, "low"
)";
    text += block(1) + "    return total + " + expand("$n", 1, 1) + "\n";
    in_play_ = true;
    text += R"(def play(x=1, y=-2):
    z = total = turns = 0
    names = ["a", "b"]
    a = [1, 2, 3]
    b = a
    log, grid, t, s, w = [], [a, [0]], {1: 2}, set(), "high"
)";
    text += block(1) + block(1) + "    print(x, y, z, a, b, grid, t, sorted(s), w)\n";
    return text + "    return " + expand(pick(results_), 2, 1) + "\n";
  }

 private:
  using Forms = std::vector<std::string_view>;

  static std::string_view pick(const Forms& forms) {
    return forms[static_cast<std::size_t>(testing::draw_between(0, std::ssize(forms) - 1))];
  }

  std::string block(int level) {
    std::string text;
    for (std::int64_t left = testing::draw_between(1, 3); left > 0; --left) {
      std::string_view form = pick(level < 3 && testing::draw_one_in(3) ? compounds_ : statements_);
      if (loops_ == 0 && (form.ends_with("break") || form.ends_with("continue"))) form = "pass";
      const int is_loop = form.starts_with("for") || form.starts_with("while") ? 1 : 0;
      loops_ += is_loop;
      text += std::string(4 * static_cast<std::size_t>(level), ' ') + expand(form, 2, level);
      loops_ -= is_loop;
      if (!text.ends_with('\n')) text += '\n';
    }
    return text;
  }

  std::string expand(std::string_view form, int depth, int level) {
    std::string text;
    for (std::size_t at = 0; at < form.size(); ++at) {
      if (form[at] == '$') {
        text += symbol(form[++at], depth - 1, level);
      } else if (form[at] == '\n') {
        text += (text.ends_with('\n') ? "" : "\n") +
                std::string(4 * static_cast<std::size_t>(level), ' ');
      } else {
        text += form[at];
      }
    }
    return text;
  }

  std::string symbol(char letter, int depth, int level) {
    const bool leaf = depth < 0 || testing::draw_one_in(4);
    const auto one_of = [&](const Forms& forms) { return expand(pick(forms), depth, level); };
    switch (letter) {
      case 'n': return one_of(leaf ? Forms{"$v", "$v", "$k", "-$k", "True", "$r"} : numbers_);
      case 'c': return one_of(leaf ? Forms{"$v", "a", "d(2) == 1"} : conditions_);
      case 'l': return one_of(leaf ? Forms{"a", "b", "grid[0]", "[$k, $v]"} : lists_);
      case 'i': return one_of(iterables_);
      case 'r': return one_of(rolls_);
      case 'w': return one_of({"w", "'low'", "'high'", "('low', 'mid')[d(2) - 1]"});
      case 'p':
        return one_of(leaf ? Forms{"x", "total", "w", "a", "log", "'s'", "$k", "turns", "names"}
                           : shown_);
      case 'v': return one_of({"x", "y", "z"});
      case 'k': return std::to_string(testing::draw_between(0, 4));
      case 'h': return one_of(in_play_ ? Forms{"helper($n)", "helper(y=$n, x=$n)"} : Forms{"$n"});
      case 'e': {  // the block of a loop's `else`, which is outside that loop
        --loops_;
        const std::string text = block(level + 1);
        ++loops_;
        return "\n" + text;
      }
      default: return "\n" + block(level + 1);
    }
  }

  // clang-format off
  const Forms rolls_ = {
      "d(2)", "d(3)", "d(2, 2)", "d(x % 3, 2)", "d(y % 3 + 1)", "random.randint(-1, 1)",
      "random.randint(z, z + 1)", "random.randrange(2)", "random.randrange(1, 6, 3)",
      "random.choice(TABLE)", "random.choice([0, 0, 4])", "chain(2, 2)", "(d(300) > 100)"};
  const Forms numbers_ = {
      "($n + $n)", "($n - $n - $n)", "($n * $n % 7)", "(2 * $n)", "($n // ($n or 2))", "($n % -3)",
      "($n // 2)", "(($n % 4) ** $k)", "($n & $n | $n ^ $k)", "($n % 9 << $k >> 1)", "(-$n)", "(~$n)",
      "($n if $c else $n)", "($n and $n)", "($n or $n)", "bool($c)", "int($n)", "abs($n)",
      "divmod($n, 3)[$k % 2]", "len($l)", "len(s)", "len(t)", "sum($i)", "sum($l, $n)",
      "sum($n for x in $i if $c)", "sum([$r for _ in range(2)])", "max($n, $n, $n)", "min($n, $n)",
      "max($i, default=$n)", "min(($n for y in $i), default=0)", "max([d(3) for _ in range(2)])",
      "($l + [$n])[-1]", "($l + [1])[$n % 2]", "$l.count($n)", "($l + [2]).index(2)",
      "TABLE[$n % 4]", "PRICES.get($n, $n)", "t.get($n, 0)", "bump($l)", "bump(b, by=$n)", "$h", "$h",
      "max(s, default=0)", "len(set($i) & s)"};
  const Forms conditions_ = {
      "$n < $n", "$n >= $k", "$k > $n", "$n == $n", "$n != $k", "$n <= $n < $n", "0 <= $n <= 2",
      "(not $c)", "($c and $c)", "($c or $c)", "$n in $l", "$n not in (1, 2)", "$n in s", "$n in t",
      "$n in range(1, 4)", "t.get($n) is None", "$l == $l", "$l < $l", "($n, $n) >= ($n, $n)",
      "$w == $w", "any($c for z in $i)", "all($c for z in $i)", "any($l)", "s == {$n}", "$l"};
  const Forms lists_ = {
      "[$n, $n]", "[$n] * ($n % 3)", "($l + $l)[:4]", "$l[$n:]", "$l[::-1]", "$l[:$n:2]", "$l.copy()",
      "list($i)", "sorted($i)", "sorted(s, reverse=True)", "sorted(d(2) for _ in range(2))",
      "pool(2, 3)", "pool($n % 3, 2)", "[$n for x in $i]", "[x * y for x in $i for y in (1, 2) if $c]",
      "[p + q for p, q in zip($i, $i)]", "[p * q for p, q in enumerate($i)]", "[*$l[:2], $n]",
      "[p - q for p, q in list(t.items())[:3]]", "($l if $c else $l)", "($l or $l)"};
  const Forms iterables_ = {
      "$l[:3]", "$l[-2:]", "range($n % 3)", "range(2, $n % 3, -1)", "reversed($l[:2])", "($n, $n)",
      "tuple($l)[:2]", "list(t.values())[:2]", "sorted(t.keys())[:2]"};
  const Forms statements_ = {
      "$v = $n", "$v = $n", "$v += $n", "$v -= $n", "$v %= 3", "x = y = $n", "x, y = y, $n",
      "z, (x, y) = $n, divmod($n, 2)", "x, *b = $l + [$n]", "total += $n", "total += $r", "total -= $r",
      "total = total + 2 * $r", "log.append($n)", "log += [$r]", "a = $l", "b = $l", "a, b = b, a",
      "a.append($n)", "b += $l[:2]", "a.extend($i)", "b.insert($n, $n)", "a.sort()", "b.reverse()",
      "b.sort(reverse=True)", "a[:1] = $l[:2]", "del b[$n:]", "if a: a[-1] = $n", "if b: b[0] += $r",
      "if a: z = a.pop()", "if 2 in b: b.remove(2)", "if $c: a.clear()", "grid[$n % 2] = $l",
      "grid[d(2) - 1].append($n)", "t[$n] = $n", "t[1] = t.get(1, 0) + $n", "if x in t: del t[x]",
      "t = {p: $n for p in $i}", "s.add($n)", "s.discard($n)", "s = {$n for x in $i}", "w = $w",
      "print(f'{x:>3}{w}', a, sep='|')", "assert $c or $c or $c or $c", "if $c: break",
      "if $c: continue", "$h", "turns += 1", "if d(4) == 1: print($p)", "if d(4) == 1: print($p, $p)",
      "s &= {$n, True, 0}", "s = {False, $n} & s | {1}", "s ^= {$n}", "t |= {True: $n}", "t.pop($n, 0)",
      "names.append('c')", "names = names[1:] + ['d']"};
  const Forms shown_ = {
      "$p + $p", "$p * 2", "total // $p", "names[turns % 2]", "names[turns]", "log[-1]", "a[$p]", "a[$p:]",
      "f'{x:>3}{w:4}{total:+d}'", "str($p) + w", "len($p)", "max($p)", "sum($p)", "sorted($p)", "(-$p)",
      "($p < $p)", "($p == $p)", "($p in a)", "($p if $p else $p)", "($p or $p)", "[$p for x in a]",
      "'-'.join(str($p) for y in log)", "'-'.join(names)", "t[total]", "($p, $p)"};
  const Forms compounds_ = {
      "if $c:$b", "if $c:$b\nelse:$b", "if $c:$b\nelif $c:$b\nelse:$b", "for $v in $i:$b",
      "for _ in range(2):$b\nelse:$e", "for x, y in enumerate($i, 1):$b", "for y, z in zip($i, $i):$b",
      "for x, z in enumerate(a):\n    if x > 1: break\n    a[-1] = $n", "while d(3) == 1:$b",
      "while d(4) > 3 and $c:$b\nelse:$e", "while d(2) == 1:\n    total += 1\n    log.append(1)",
      "for p in t:\n    t[p] = $n", "for p, q in t.items():\n    if $c: t[$k] = q",
      "for p in t:\n    if $c: del t[p]; break"};
  const Forms results_ = {
      "$n", "total", "total + $n", "$n - 2 * total", "len(log) + total", "sum(log)", "$w", "bool($c)",
      "total, len(log), $w", "{'b': total - x, 'a': $n}", "(total if $c else $n)",
      "total + helper($n)"};
  // clang-format on

  bool in_play_ = false;
  int loops_ = 0;
};

}  // namespace dicesim::script
