#include "mask/user_folders.h"

#include <array>

namespace whycrash::mask {
namespace {

constexpr std::size_t kFoldersRead = 9;
constexpr std::size_t kDeepestRoot = 5;
constexpr std::size_t kLongestFolder = 64;

bool is_separator(char byte) { return byte == '/' || byte == '\\'; }

constexpr auto kIsFolderByte = [] {
  std::array<bool, 256> table{};
  for (std::size_t code = 0; code < table.size(); ++code) {
    const auto byte = static_cast<char>(code);
    table.at(code) = ascii::is_word(byte) || is_beyond_ascii(byte) || is_one_of(byte, ".-@~+");
  }
  return table;
}();

bool is_folder_byte(char byte) { return kIsFolderByte[static_cast<unsigned char>(byte)]; }

// JSON writes a Chinese name as \u5f20\u4e09.
bool starts_escaped_character(std::string_view text, std::size_t at) {
  const auto is_hexadecimal = [](char byte) { return is_one_of(byte, "0123456789abcdefABCDEF"); };
  return byte_at(text, at) == '\\' && byte_at(text, at + 1) == 'u' &&
         end_of_run(text, at + 2, is_hexadecimal) >= at + 6;
}

std::size_t folder_end(std::string_view text, std::size_t at) {
  // A mask, in a text that has been here before.
  if (byte_at(text, at) == '<') at += text.substr(at, kLongestFolder).find('>') + 1;
  at = end_of_run(text, at, is_folder_byte);
  while (starts_escaped_character(text, at)) at = end_of_run(text, at + 1, is_folder_byte);
  return at;
}

class Path {
 public:
  // `at` is its first separator.
  Path(std::string_view text, std::size_t at, const Table& table) : text_(text), table_(table) {
    for (end_ = at; is_separator(byte_at(text, end_));) {
      const std::size_t separator = end_;
      std::size_t begin = end_of_run(text, end_, is_separator);
      if (begin > separator + 1 && starts_escaped_character(text, begin - 1)) --begin;
      end_ = folder_end(text, begin);
      if (end_ > begin && count_ < kFoldersRead) folders_.at(count_++) = {begin, end_, Private::user};
    }
    on_windows_ =
        text[at] == '\\' || (byte_at(text, at - 1) == ':' && !is_alphanumeric(byte_at(text, at - 3)));
  }

  [[nodiscard]] std::size_t end() const { return end_; }

  void add_users(Parts& parts) const {
    if (count_ < 2) return;
    const Folders& known = table_.folders;
    for (std::size_t index = 0; index < std::min(count_ - 1, kDeepestRoot); ++index) {
      const std::string folder = role(index);
      if (known.in_a_program.contains(folder)) break;
      if (known.homes.contains(folder)) return add_home(index + 1, parts);
      const bool is_scratch = folder.size() < 5 ? index == 0 && known.scratches.contains(folder)
                                                : has_mark(folder, known.scratches, 5);
      if (is_scratch) return add_login(skip_between(index + 1), Private::user, parts);
    }
    if (on_windows_) return;
    for (std::size_t index = 0; index < std::min<std::size_t>(count_ - 1, 2); ++index) {
      if (has_mark(role(index), known.file_systems, 4)) return add_on_cluster(index + 1, parts);
    }
    if (known.groups.contains(role(0))) return add_on_cluster(0, parts);
    if (known.disks.contains(role(0))) add_on_disk(parts);
  }

 private:
  [[nodiscard]] std::string_view name(std::size_t index) const {
    return index < count_ ? folders_.at(index).of(text_) : std::string_view();
  }

  // "Data_01" plays the role of "data".
  [[nodiscard]] std::string role(std::size_t index) const {
    std::string_view folder = name(index).substr(0, kLongestFolder);
    while (!folder.empty() &&
           (ascii::is_digit(folder.back()) || folder.back() == '_' || folder.back() == '-'))
      folder.remove_suffix(1);
    return lowered(folder);
  }

  // Marks of at least `glued` letters also count at either end of a longer name, as in "pscratch".
  static bool has_mark(std::string_view folder, const Words& marks, std::size_t glued) {
    return std::ranges::any_of(marks, [&](std::string_view mark) {
      if (folder.size() < mark.size() || (folder.front() != mark.front() && folder.back() != mark.back()))
        return false;
      return mark.size() < glued ? folder == mark : folder.starts_with(mark) || folder.ends_with(mark);
    });
  }

  // The "b" of /homes/b/bob, or the "01234" of /work/01234/bob.
  [[nodiscard]] bool is_index(std::size_t index) const {
    const std::string_view folder = name(index);
    if (index + 1 >= count_) return false;
    return (folder.size() <= 2 &&
            (name(index + 1).starts_with(folder) || name(index + 1).starts_with('<'))) ||
           (folder.size() <= 6 && role(index).empty());
  }

  [[nodiscard]] std::size_t skip_between(std::size_t index) const {
    const Folders& known = table_.folders;
    const auto is_between = [&](const std::string& folder) {
      return known.between.contains(folder) || known.homes.contains(folder) ||
             known.scratches.contains(folder);
    };
    while (index + 1 < count_ && (is_index(index) || is_between(role(index)))) ++index;
    return index;
  }

  [[nodiscard]] bool is_group(std::size_t index) const {
    return index + 1 < count_ && has_mark(role(index), table_.folders.group_marks, 3);
  }

  [[nodiscard]] bool is_nobody(std::size_t index) const {
    const std::string_view folder = name(index);
    const std::size_t dot = folder.rfind('.');
    const bool is_file = index + 1 == count_ && dot != std::string_view::npos && folder.size() - dot <= 5 &&
                         dot + 1 < folder.size();
    const bool is_program = table_.folders.in_a_home.contains(role(index));
    return folder.empty() || is_one_of(folder.front(), ".<") || is_file || is_program ||
           table_.is_public_name(folder);
  }

  void add_home(std::size_t index, Parts& parts) const {
    if (on_windows_ || name(index - 1) == "Users") return add_whole_name(index, parts);
    while (index + 1 < count_ && (is_index(index) || table_.folders.homes.contains(role(index)))) ++index;
    if (name(index + 1).size() == 1 && is_index(index + 1)) return add_whole_name(index + 2, parts);
    add_whole_name(index, parts);
    const bool is_domain = name(index).size() > 1 && std::ranges::all_of(name(index), ascii::is_upper);
    if (is_domain || is_group(index)) add_login(index + 1, Private::user, parts);
  }

  // "Li Lei" goes on to the next separator, or to the quote that closes the path.
  void add_whole_name(std::size_t index, Parts& parts) const {
    Part user = folders_.at(index);
    std::size_t end = user.end;
    const bool is_capitalised =
        ascii::is_upper(text_[user.begin]) && ascii::is_upper(byte_at(text_, end + 1));
    const int most_blanks = on_windows_ ? 3 : is_capitalised ? 1 : 0;
    for (int word = 0; word < most_blanks && is_one_of(byte_at(text_, end), " '"); ++word) {
      const std::size_t next = folder_end(text_, end + 1);
      if (next == end + 1) break;
      end = next;
      if (is_one_of(byte_at(text_, end), "\\/\"'")) user.end = end;
    }
    while (user.end > user.begin && text_[user.end - 1] == '.') --user.end;
    if (user.end > folders_.at(index).end || !is_nobody(index)) parts.push_back(user);
  }

  // Outside a home, only what looks like a login is taken for one.
  void add_login(std::size_t index, Private kind, Parts& parts) const {
    if (table_.folders.groups.contains(role(index))) return add_on_cluster(index, parts);
    if (is_nobody(index) || table_.folders.in_a_program.contains(role(index + 1))) return;
    const std::string_view folder = name(index);
    if (folder.size() < 3 || std::ranges::any_of(folder.substr(1), ascii::is_upper)) return;
    parts.push_back(
        {folders_.at(index).begin, folders_.at(index).end, is_group(index) ? Private::perhaps_user : kind});
    if (is_group(index)) add_login(skip_between(index + 1), kind, parts);
  }

  // Each site has its own depth for people. What a home holds tells which folder is one.
  void add_on_cluster(std::size_t index, Parts& parts) const {
    constexpr std::size_t kLevels = 3;
    const bool starts_with_group = table_.folders.groups.contains(role(skip_between(index)));
    std::vector<std::size_t> levels;
    for (index = skip_between(index); index + 1 < count_ && levels.size() < kLevels;
         index = skip_between(index + 1)) {
      if (!table_.folders.groups.contains(role(index))) levels.push_back(index);
      if (deeper(index) == Private::user || table_.folders.in_a_program.contains(role(index + 2))) break;
    }
    if (levels.empty() && !starts_with_group) add_login(index, Private::user_or_group, parts);
    if (levels.empty()) return;
    const bool has_home = deeper(levels.back()) == Private::user;
    const bool is_sure = has_home || (levels.size() == 1 && !starts_with_group);
    for (const std::size_t level : levels) {
      const Private of_last = is_sure ? Private::user : Private::user_or_group;
      add_login(level, level == levels.back() || !is_sure ? of_last : Private::perhaps_user, parts);
    }
  }

  [[nodiscard]] Private deeper(std::size_t index) const {
    return table_.folders.in_a_home.contains(role(index + 1)) ? Private::user : Private::perhaps_user;
  }

  void add_on_disk(Parts& parts) const {
    std::size_t index = 1;
    while (index + 1 < count_ && (is_index(index) || table_.folders.disks.contains(role(index)))) ++index;
    if (index + 1 >= count_) return;
    add_login(index, is_index(index - 1) || is_group(index) ? Private::user : deeper(index), parts);
    if (deeper(index + 1) == Private::user) add_login(index + 1, Private::perhaps_user, parts);
  }

  std::string_view text_;
  const Table& table_;
  std::array<Part, kFoldersRead> folders_{};
  std::size_t count_ = 0;
  std::size_t end_ = 0;
  bool on_windows_ = false;
};

}  // namespace

void add_user_folders(std::string_view text, const Table& table, Parts& parts) {
  for (const char separator : {'/', '\\'}) {
    for (std::size_t at = text.find(separator); at != std::string_view::npos;
         at = text.find(separator, at + 1)) {
      // Rates and counts such as "it/s" and "3/10" are no paths; "-I/home" and "./home" are.
      const bool is_flag_value = byte_at(text, at - 2) == '-' && !is_alphanumeric(byte_at(text, at - 3));
      std::size_t number = at;
      while (ascii::is_digit(byte_at(text, number - 1))) --number;
      const bool follows_port = byte_at(text, number - 1) == ':';
      if (is_alphanumeric(byte_at(text, at - 1)) && !follows_port && !is_flag_value &&
          byte_at(text, at - 2) != '\\')
        continue;
      const Path path(text, at, table);
      const std::string_view before = text.substr(0, at);
      if (!before.ends_with("http:") && !before.ends_with("https:")) path.add_users(parts);
      at = path.end() - 1;
    }
  }
}

}  // namespace whycrash::mask
