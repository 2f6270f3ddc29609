#include "tables/required_words.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "text/ascii.h"
#include "text/take_text.h"
#include "text/utf8.h"

namespace whycrash {
namespace {

constexpr int kDeepestGroup = 32;

// Goes through an expression once. Whatever is no plain character or group is taken to match anything.
class WordCheck {
 public:
  WordCheck(std::string_view text, std::string_view expression) : text_(text), rest_(expression) {
    std::ranges::transform(text_, text_.begin(), ascii::to_lower);
  }

  bool passes() { return any_branch(0) || !understood_ || !rest_.empty(); }

 private:
  enum class Repeat : std::uint8_t { once, perhaps, at_least_once };

  struct Atom {
    std::string_view character;  // Empty unless it is a plain one.
    bool possible = true;
  };

  bool take(std::string_view start) { return take_text(rest_, start); }

  std::string_view take_bytes(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool any_branch(int depth) {
    bool possible = branch(depth);
    while (take("|")) possible = branch(depth) || possible;
    return possible;
  }

  bool branch(int depth) {
    bool possible = true;
    std::string word;
    const auto end_word = [&] {
      possible = possible && text_.find(word) != std::string::npos;
      word.clear();
    };
    while (understood_ && !rest_.empty() && rest_.front() != '|' && rest_.front() != ')') {
      const Atom next = atom(depth);
      const Repeat how_often = repeat();
      if (how_often != Repeat::perhaps) {
        for (const char byte : next.character) word += ascii::to_lower(byte);
        possible = possible && next.possible;
      }
      if (how_often != Repeat::once || next.character.empty()) end_word();
    }
    end_word();
    return possible;
  }

  Atom atom(int depth) {
    const Character character = character_at(rest_, 0);
    const std::string_view bytes = take_bytes(character.size);
    const bool has_no_case = character.code >= 0x3000 && character.code <= 0x9FFF;  // Chinese and Japanese.
    switch (character.code) {
      case '(':
        return {{}, group(depth + 1)};
      case '[':
        skip_class();
        return {};
      case '\\':
        return escaped();
      case '.':
      case '^':
      case '$':
        return {};
      case '*':
      case '+':
      case '?':
      case '{':
        understood_ = false;
        return {};
      default:
        return character.code < 0x80 || has_no_case ? Atom{bytes} : Atom{};
    }
  }

  Atom escaped() {
    const std::string_view letter = take_bytes(1);
    if (letter.empty() || !ascii::is_word(letter.front())) return {letter};
    // The others, such as \x41, \p{Han} and \Q, go on after their letter.
    understood_ = understood_ && std::string_view("dDsSwWbBAznrt").find(letter) != std::string_view::npos;
    return {};
  }

  bool group(int depth) {
    if (take("?P<") || take("?<")) {
      take_bytes(rest_.find('>'));
      take(">");
    } else if (take("?")) {
      take_bytes(rest_.find_first_of(":)"));
      // After flags alone, a repeat would belong to what stands before them.
      if (!take(":") && rest_.substr(0, 2).find_first_of("*+?{") != std::string_view::npos)
        understood_ = false;
    }
    understood_ = understood_ && depth <= kDeepestGroup;
    const bool possible = any_branch(depth);
    understood_ = take(")") && understood_;
    return possible;
  }

  void skip_class() {
    take("^");
    take("]");
    while (!rest_.empty() && !take("]")) {
      understood_ = understood_ && !rest_.starts_with("[:");
      take_bytes(rest_.front() == '\\' ? 2 : 1);
    }
  }

  Repeat repeat() {
    const char sign = rest_.empty() ? '\0' : rest_.front();
    if (sign != '*' && sign != '+' && sign != '?' && sign != '{') return Repeat::once;
    const bool is_needed = sign == '+' || (sign == '{' && !rest_.starts_with("{0"));
    take_bytes(sign == '{' ? rest_.find_first_not_of("0123456789,", 1) : 1);
    if (sign == '{' && !take("}")) understood_ = false;
    take("?");
    return is_needed ? Repeat::at_least_once : Repeat::perhaps;
  }

  std::string text_;
  std::string_view rest_;
  bool understood_ = true;
};

}  // namespace

bool holds_required_words(std::string_view text, std::string_view expression) {
  // With case ignored, the long s and the Kelvin sign match "s" and "k".
  return text.find("\u017F") != std::string_view::npos || text.find("\u212A") != std::string_view::npos ||
         WordCheck(text, expression).passes();
}

}  // namespace whycrash
