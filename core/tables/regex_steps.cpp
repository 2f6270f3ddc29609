#include "tables/regex_steps.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "text/ascii.h"
#include "text/take_text.h"
#include "text/utf8.h"

namespace whycrash {
namespace {

using AsciiSet = RegexSteps::AsciiSet;

constexpr int kDeepestGroup = 32;
constexpr std::size_t kLongestSource = 8000;
constexpr std::size_t kMostSteps = 4000;
constexpr std::uint16_t kMostRepeats = 1000;

// Signs, drawings and Chinese: none of these has another case.
bool have_no_case(char32_t first, char32_t last) {
  constexpr auto kBlocks = std::to_array<std::pair<char32_t, char32_t>>({{0xA0, 0xB4},
                                                                         {0xD7, 0xD7},
                                                                         {0x2000, 0x2125},
                                                                         {0x2190, 0x24B5},
                                                                         {0x2500, 0x2BFF},
                                                                         {0x3000, 0x9FFF},
                                                                         {0xFF00, 0xFF20},
                                                                         {0xFF5B, 0xFFFF}});
  return std::ranges::any_of(kBlocks,
                             [&](const auto& block) { return block.first <= first && last <= block.second; });
}

AsciiSet ascii_range(std::size_t first, std::size_t last) {
  return ~AsciiSet() >> (0x7F - last + first) << first;
}

AsciiSet in_both_cases(AsciiSet set) {
  constexpr std::size_t kApart = 'a' - 'A';
  const AsciiSet capitals = (set | set >> kApart) & ascii_range('A', 'Z');
  return set | capitals | capitals << kApart;
}

constexpr bool starts_repeat(char sign) { return sign == '*' || sign == '+' || sign == '?' || sign == '{'; }

constexpr bool is_syntax(char sign) {
  return starts_repeat(sign) || sign == '\\' || sign == '(' || sign == ')' || sign == '|' || sign == '[' ||
         sign == '.' || sign == '^' || sign == '$';
}

// The methods that read a part of the expression return whether it can match an empty text.
class RegexReader {
 public:
  explicit RegexReader(std::string_view source) : source_(source), rest_(source) {}

  std::optional<RegexSteps> read() && {
    require(source_.size() <= kLongestSource);
    branches(0);
    if (!understood_ || !rest_.empty()) return std::nullopt;
    add({Kind::done});
    find_starts();
    return std::move(made_);
  }

 private:
  using Kind = RegexSteps::Kind;
  using Step = RegexSteps::Step;
  using Class = RegexSteps::Class;

  bool take(std::string_view start) { return take_text(rest_, start); }
  [[nodiscard]] char next(std::size_t at = 0) const { return at < rest_.size() ? rest_[at] : '\0'; }
  void require(bool condition) { understood_ = understood_ && condition; }
  [[nodiscard]] std::size_t size() const { return made_.steps.size(); }
  void add(const Step& step) { made_.steps.push_back(step); }
  static Step with_index(Kind kind, std::size_t index) { return {kind, static_cast<std::int16_t>(index)}; }

  bool branches(int depth) {
    bool may_be_empty = false;
    std::vector<std::size_t> exits;
    while (true) {
      const std::size_t start = size();
      may_be_empty = branch(depth) || may_be_empty;
      if (!understood_ || !take("|")) break;
      add({Kind::jump});
      made_.steps.insert(made_.steps.begin() + static_cast<std::ptrdiff_t>(start),
                         with_index(Kind::fork, size() + 1 - start));
      exits.push_back(size() - 1);
    }
    for (const std::size_t exit : exits) made_.steps[exit] = with_index(Kind::jump, size() - exit);
    return may_be_empty;
  }

  bool branch(int depth) {
    bool may_be_empty = true;
    while (understood_ && !rest_.empty() && next() != '|' && next() != ')') {
      const std::size_t start = size();
      const bool is_empty = atom(depth);
      may_be_empty = (starts_repeat(next()) ? repeat(start, is_empty) : is_empty) && may_be_empty;
      require(size() <= kMostSteps);
    }
    return may_be_empty;
  }

  bool atom(int depth) {
    if (!is_syntax(next())) {
      add_text(plain_length());
    } else if (take("(")) {
      return group(depth + 1);
    } else if (take("[")) {
      add_run(listed_class());
    } else if (take(".")) {
      add_run({~AsciiSet().set('\n'), {}, true});
    } else if (const std::optional<Kind> place = take_place()) {
      add({*place});
      return true;
    } else {
      require(next() == '\\');
      escape();
    }
    return false;
  }

  std::optional<Kind> take_place() {
    if (take("^") || take("\\A")) return Kind::text_start;
    if (take("$") || take("\\z")) return Kind::text_end;
    if (take("\\b")) return Kind::word_edge;
    return take("\\B") ? std::optional(Kind::no_word_edge) : std::nullopt;
  }

  // A repeat belongs to the last character alone.
  std::size_t plain_length() {
    std::size_t length = 0;
    std::size_t last = 0;
    while (length < rest_.size() && !is_syntax(rest_[length])) {
      const Character character = character_at(rest_, last = length);
      require(character.valid && is_known(character.code, character.code));
      length += character.size;
    }
    return last > 0 && starts_repeat(next(length)) ? last : length;
  }

  [[nodiscard]] bool is_known(char32_t first, char32_t last) const {
    return last < 0x80 || !ignores_case_ || have_no_case(first, last);
  }

  void add_text(std::size_t length) {
    Step step = with_index(Kind::text, source_.size() - rest_.size());
    step.most = static_cast<std::uint16_t>(length);
    step.ignores_case = ignores_case_;
    add(step);
    rest_.remove_prefix(length);
  }

  void add_run(Class characters) {
    add({Kind::run, static_cast<std::int16_t>(made_.classes.size()), 1, 1});
    made_.classes.push_back(std::move(characters));
  }

  void escape() {
    if (const char sign = next(1); sign >= ' ' && sign <= '~' && !ascii::is_word(sign)) {
      rest_.remove_prefix(1);
      return add_text(1);
    }
    Class characters;
    add_member(characters, false);
    add_run(std::move(characters));
  }

  bool group(int depth) {
    const bool ignored_case = ignores_case_;
    const bool sets_flag = take("?i") || take("?-i");
    if (sets_flag) ignores_case_ = source_[source_.size() - rest_.size() - 2] == '?';
    if (sets_flag && take(")")) {
      require(!starts_repeat(next()));  // That would belong to what stands before the flag.
      return true;
    }
    const std::size_t number = take(sets_flag ? ":" : "?:") ? 0 : open_group();
    require(depth <= kDeepestGroup && !(sets_flag && number > 0));
    const bool may_be_empty = branches(depth);
    require(take(")"));
    if (number > 0) add(with_index(Kind::mark, 2 * number + 1));
    ignores_case_ = ignored_case;
    return may_be_empty;
  }

  std::size_t open_group() {
    const auto number = static_cast<std::size_t>(++made_.groups);
    if (take("?P<")) {
      const std::string_view name = rest_.substr(0, rest_.find('>'));
      rest_.remove_prefix(name.size());
      require(take(">") && !name.empty() && std::ranges::all_of(name, ascii::is_word) &&
              made_.named_groups.emplace(name, made_.groups).second);
    }
    add(with_index(Kind::mark, 2 * number));
    return number;
  }

  Class listed_class() {
    Class characters;
    const bool is_negated = take("^");
    require(next() != ']');
    while (understood_ && !take("]")) add_member(characters, true);
    if (is_negated) characters.ascii.flip();
    if (characters.excludes_ranges) characters.ranges.clear();  // Something such as \W has them all anyway.
    characters.excludes_ranges = characters.excludes_ranges != is_negated;
    return characters;
  }

  void add_member(Class& characters, bool may_be_range) {
    require(!rest_.empty() && !rest_.starts_with("[:"));
    if (!understood_ || add_named_class(characters)) return;
    const char32_t first = take_character();
    const bool is_range = may_be_range && rest_.size() > 1 && next(1) != ']' && take("-");
    const char32_t last = is_range ? take_character() : first;
    require(first <= last && (first >= 0x80) == (last >= 0x80) && is_known(first, last));
    if (!understood_) return;
    if (first >= 0x80) {
      characters.ranges.emplace_back(first, last);
    } else {
      characters.ascii |= ignores_case_ ? in_both_cases(ascii_range(first, last)) : ascii_range(first, last);
    }
  }

  bool add_named_class(Class& characters) {
    const char name = next() == '\\' ? ascii::to_lower(next(1)) : '\0';
    if (name != 'd' && name != 'w' && name != 's') return false;
    AsciiSet set =
        name == 's' ? AsciiSet().set(' ').set('\t').set('\n').set('\f').set('\r') : ascii_range('0', '9');
    if (name == 'w') set |= in_both_cases(ascii_range('a', 'z')).set('_');
    const bool is_negated = ascii::is_upper(next(1));
    characters.ascii |= is_negated ? ~set : set;
    characters.excludes_ranges = characters.excludes_ranges || is_negated;
    rest_.remove_prefix(2);
    return true;
  }

  char32_t take_character() {
    if (take("\\t")) return '\t';
    if (take("\\n")) return '\n';
    if (take("\\r")) return '\r';
    if (take("\\x")) {
      const std::size_t digits = rest_.size();
      const char32_t code = take_number(rest_.substr(0, 2), 16);
      require(rest_.size() + 2 == digits);
      return code;
    }
    if (take("\\")) require(next() >= ' ' && next() <= '~' && !ascii::is_word(next()));
    if (!understood_) return 0;
    const Character character = character_at(rest_, 0);
    require(character.valid);
    rest_.remove_prefix(character.size);
    return character.code;
  }

  std::uint16_t take_number(std::string_view digits, int base) {
    std::uint16_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    require(error == std::errc() && number <= kMostRepeats);
    rest_.remove_prefix(static_cast<std::size_t>(end - digits.data()));
    return number;
  }

  std::uint16_t take_count() {
    require(next() != '0' || !ascii::is_digit(next(1)));
    return take_number(rest_, 10);
  }

  Step take_repeat() {
    Step times{Kind::run, 0, 0, RegexSteps::kNoLimit};
    if (take("{")) {
      times.least = times.most = take_count();
      if (take(",")) times.most = next() == '}' ? RegexSteps::kNoLimit : take_count();
      require(take("}") && times.least <= times.most);
    } else {
      times.least = next() == '+' ? 1 : 0;
      if (next() == '?') times.most = 1;
      rest_.remove_prefix(1);
    }
    times.is_lazy = take("?");
    return times;
  }

  bool repeat(std::size_t start, bool may_be_empty) {
    Step times = take_repeat();
    const std::vector<Step> body(made_.steps.begin() + static_cast<std::ptrdiff_t>(start), made_.steps.end());
    made_.steps.resize(start);
    if (body.size() == 1 && body[0].kind == Kind::run && body[0].least == 1 && body[0].most == 1) {
      times.index = body[0].index;
      add(times);
    } else {
      // Engines disagree on a loop that can go round without moving.
      require(!may_be_empty || times.most != RegexSteps::kNoLimit);
      unroll(body, times);
    }
    return may_be_empty || times.least == 0;
  }

  void unroll(const std::vector<Step>& body, const Step& times) {
    const bool loops = times.most == RegexSteps::kNoLimit;
    const std::size_t copies = loops ? times.least + 1U : times.most;
    require(copies * (body.size() + 1) <= kMostSteps);
    for (std::size_t copy = 0; understood_ && copy < copies; ++copy) {
      if (copy >= times.least) {
        add(with_index(Kind::fork, (copies - copy) * (body.size() + 1) + (loops ? 1 : 0)));
        made_.steps.back().is_lazy = times.is_lazy;
      }
      made_.steps.insert(made_.steps.end(), body.begin(), body.end());
    }
    if (loops) add({Kind::jump, static_cast<std::int16_t>(-1 - std::ssize(body))});
  }

  void find_starts() {
    for (auto step = made_.steps.rbegin(); step != made_.steps.rend(); ++step) {
      if (step->kind == Kind::done || (step->kind == Kind::jump && step->index < 0)) {
        step->starts.set();
      } else if (step->kind == Kind::jump) {
        step->starts = step[-step->index].starts;
      } else if (step->kind == Kind::fork) {
        step->starts = step[-1].starts | step[-step->index].starts;
      } else if (step->kind == Kind::text) {
        step->starts.set(RegexSteps::slot_of(source_[static_cast<std::size_t>(step->index)]));
        if (step->ignores_case) step->starts = in_both_cases(step->starts);
      } else if (step->kind == Kind::run) {
        const Class& characters = made_.classes[static_cast<std::size_t>(step->index)];
        step->starts = step->least > 0 ? characters.ascii : characters.ascii | step[-1].starts;
        if (characters.excludes_ranges || !characters.ranges.empty())
          step->starts.set(RegexSteps::slot_of('\x80'));
      } else {
        step->starts = step[-1].starts;
      }
    }
  }

  std::string_view source_;
  std::string_view rest_;
  RegexSteps made_;
  bool ignores_case_ = true;
  bool understood_ = true;
};

}  // namespace

std::optional<RegexSteps> read_regex(std::string_view source) { return RegexReader(source).read(); }

}  // namespace whycrash
