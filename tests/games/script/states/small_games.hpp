// Random games that are small enough to solve with nothing left out, and are made of all that the
// solver takes short cuts on: decks, urns, objects, tallies, coins and helpers.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/property.hpp"
#include "util/text.hpp"

namespace dicesim::script {

class SmallGames {
 public:
  /// Each random() in it is compared only at multiples of a quarter.
  std::string game() {
    std::string text = kOpening + expand("  deck = $D\n  bag = $B\n  random.shuffle(deck)\n");
    for (std::int64_t left = testing::draw_between(2, 5); left > 0; --left) {
      text += "  " + replace_all(expand("$S"), "\n", "\n  ") + "\n";
    }
    return text + expand("  return $R\n");
  }

 private:
  std::string expand(std::string_view form) {
    std::string text;
    for (std::size_t at = 0; at < form.size(); ++at) {
      if (form[at] != '$') {
        text += form[at];
        continue;
      }
      const std::vector<std::string_view>& forms = forms_.at(form[++at]);
      text +=
          expand(forms[static_cast<std::size_t>(testing::draw_between(0, std::ssize(forms) - 1))]);
    }
    return text;
  }

  static constexpr const char* kOpening = R"(import random
from collections import Counter, namedtuple
from dataclasses import dataclass
from dicesim import d
Pair = namedtuple("Pair", "rank suit")
@dataclass(frozen=True)
class Frozen:
  rank: int
  suit: str
class Card:
  def __init__(self, rank, suit):
    self.rank, self.suit = rank, suit
class Hero:
  def __init__(self, hp):
    self.hp, self.score, self.log = hp, 0, []
  def hit(self, other):
    other.hp -= d(2)
    self.score += 1
  def luck(self):
    return d(2) + d(2) > self.hp
FIXED = [Card(1, "a"), Card(1, "b"), Card(2, "a"), Card(3, "b")]
def best(n):
  return max([d(2) for _ in range(n)])
def until_one():
  while d(3) == 3:
    pass
  return d(2)
def two():
  return [d(2), d(2)]
def play():
  x = y = 0
  a, b = Hero(2), Hero(3)
  hand, counts, seen, bins = [], {}, set(), [0, 0, 0]
)";

  std::map<char, std::vector<std::string_view>> forms_{
      {'D',
       {"[$K(r, s) for r in (1, 2) for s in 'ab']", "[$K(r, 'a') for r in (1, 2, 3, 3)]",
        "list(FIXED)", "[$K(1, s) for s in 'abc'] + [$K(2, 'a')]",
        "[$K(1, 'a')] * 2 + [$K(2, 'b'), $K(3, 'b')]"}},
      {'K', {"Pair", "Card", "Frozen"}},
      {'B', {"[1, 2]", "[3, 1, 2]", "[2, 2, 1]", "[d(3), d(3)]"}},
      {'k', {"0", "1", "2", "3"}},
      {'v', {"x", "y", "a.hp", "b.hp", "a.score", "b.score"}},
      {'q', {"0.25", "0.5", "0.75"}},
      {'o', {"<", "<=", ">", ">=", "==", "!="}},
      {'r',
       {"d(3)", "d(2)", "random.choice(bag)", "random.choice((1, 2, 3))",
        "int(random.random() * 4)", "best(2)", "until_one()",
        "random.choices([1, 2, 3], [0.25, 0.5, 0.25])[0]", "random.sample(bag, 2)[1]",
        "(d(12) > 9)", "random.choices([0, 2], [9, 3])[0]", "sum(two())", "random.randrange(3)",
        "(random.randrange(20, len(bins) - 9, -2) > 6)"}},
      {'n', {"$k", "$v", "$v", "$r", "$m", "$m"}},
      {'m',
       {"sum(bag)",
        "max(bag)",
        "len(set(bag))",
        "bag.count($k)",
        "bag[0]",
        "bag[-1]",
        "sorted(bag)[1]",
        "len(bag)",
        "sum(c.rank for c in hand)",
        "len({c.suit for c in hand})",
        "len(hand)",
        "len(seen)",
        "max(bins)",
        "bins[0]",
        "sum(v for v in bag if v > 1)",
        "max(Counter(bag).values())",
        "Counter(bag).most_common(1)[0][1]",
        "Counter(bag).most_common(1)[0][0]",
        "counts.get($k, 0)",
        "len(counts)",
        "next(iter(counts), 0)",
        "len(a.log)",
        "sorted(bag, key=lambda v: v % 2)[0]",
        "sum(c.rank for c in deck)",
        "min($v, 2)",
        "max($v, 0)",
        "sum(i * v for i, v in enumerate(bag))",
        "deck[0].rank",
        "sum(a.log)",
        "[v + 1 for v in bag][0]"}},
      {'c',
       {"$v $o $k", "$n $o $n", "random.random() < $q", "random.uniform(0, 8) >= 8 * $q",
        "$k in bag", "$r in seen", "any(c.rank == 1 for c in hand)",
        "deck[0].suit == deck[-1].suit", "a.luck()", "$v", "bag[-2:] == [1, 2]",
        "deck[1].suit == 'a'", "deck[0] == deck[1]", "deck[0] in hand", "all(v < 3 for v in bag)"}},
      {'s',
       {"$v += $n",
        "$v -= $n",
        "$v = $n",
        "bag.append($r)",
        "bag.append($r)",
        "seen.add($r)",
        "bins[d(3) - 1] += 1",
        "a.hit(b)",
        "b.hit(a)",
        "a, b = b, a",
        "a.log.append($r)",
        "bag.sort()",
        "bag.reverse()",
        "bag += two()",
        "k = $r; counts[k] = counts.get(k, 0) + 1",
        "random.shuffle(bag)",
        "bag[d(2) - 1] = $k",
        "bag = bag + [$r]",
        "bag.append(bag.pop(random.randrange(len(bag))) + 1)",
        "bag.append(1); bag.remove(random.choice(bag))",
        "hand += [deck.pop()] if len(deck) > 2 else []",
        "hand += deck[:2]",
        "deck.append(deck.pop(0))",
        "$v += deck[d(2)-1].rank",
        "b.log = a.log"}},
      {'S',
       {"$s", "$s", "$s", "$s", "if $c:\n  $s", "if $c:\n  $s\nelse:\n  $s",
        "for _ in range(2):\n  $s", "if $c:\n  return $k",
        "u = random.random()\n$s\nif u < $q:\n  $s\nelif u < 0.75:\n  x += 1",
        "for v in bag[:]:\n  $v += v", "for v in bag[:]:\n  x = 2 * x + v",
        "for v in bag[:]:\n  bins[v % 3] += 1", "for v in bag:\n  if v == 2:\n    break\n  y += 1",
        "for c in deck:\n  x += 1\n  if c.rank == 2:\n    break", "for v in bag:\n  y = v",
        "for v in bag:\n  a.log.append(v)", "random.shuffle(deck)"}},
      {'R', {"$n", "$v", "$n + $n", "$v - 2 * $v", "int($c)", "$m"}},
  };
};

}  // namespace dicesim::script
