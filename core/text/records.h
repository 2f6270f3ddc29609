// Text in records and fields, which is used where it lies. ASCII's own separators part them.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

namespace whycrash {

constexpr char kRecordEnd = '\x1E';
constexpr char kFieldEnd = '\x1F';

// Cuts the text up to `end` off the front of `text`, and returns it.
inline std::string_view take_until(std::string_view& text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

// The offset of the first line that does not sort before `key`.
[[nodiscard]] inline std::size_t first_line_from(std::string_view lines, std::string_view key) {
  std::size_t low = 0;
  std::size_t high = lines.size();
  while (low < high) {
    // Searching forwards is many times faster than backwards. Past the last line, try the first.
    const std::size_t next = lines.find('\n', low + (high - low) / 2) + 1;
    const std::size_t start = next > low && next < high ? next : low;
    if (lines.substr(start, key.size()) < key) {
      low = std::min(lines.find('\n', start), lines.size() - 1) + 1;
    } else {
      high = start;
    }
  }
  return low;
}

// The further fields of the record whose first is `key`. The records are sorted by their first fields.
[[nodiscard]] inline std::optional<std::string_view> find_record(std::string_view records,
                                                                 std::string_view key) {
  while (!records.empty()) {
    // Forwards, as in first_line_from().
    const std::size_t next = records.find(kRecordEnd, records.size() / 2) + 1;
    const std::size_t begin = next < records.size() ? next : 0;
    std::string_view later = records.substr(begin);
    std::string_view fields = take_until(later, kRecordEnd);
    const std::string_view first = take_until(fields, kFieldEnd);
    if (first == key) return fields;
    records = first < key ? later : records.substr(0, begin);
  }
  return std::nullopt;
}

}  // namespace whycrash
