#include "decode/utf8.h"

#include <algorithm>

#include "model/any_byte.h"
#include "model/utf8.h"

namespace whycrash {
namespace {

unsigned byte_at(std::string_view text, std::size_t at) {
  return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
}

// The length of the well-formed sequence that starts `text`, or 0.
std::size_t sequence_length(std::string_view text) {
  const Character character = character_at(text, 0);
  return character.valid ? character.size : 0;
}

std::size_t valid_length(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size()) {
    const std::size_t length = sequence_length(text.substr(at));
    if (length == 0) break;
    at += length;
  }
  return at;
}

char32_t four_byte_character(unsigned index, const Gb18030& table) {
  constexpr unsigned kBasicPlaneCodes = 39420;
  constexpr unsigned kFirstSupplementary = 189000;
  if (index >= kFirstSupplementary && index - kFirstSupplementary < 0x100000) {
    return 0x10000 + index - kFirstSupplementary;
  }
  char32_t character = kReplacement;
  for (std::size_t at = 0; index < kBasicPlaneCodes && at + 1 < table.ranges.size(); at += 2) {
    if (table.ranges[at] > index) break;
    character = table.ranges[at + 1] + index - table.ranges[at];
  }
  return character >= 0xD800 && character < 0xE000 ? kReplacement : character;
}

// Appends the GB18030 character that starts `text` and returns its length, or 0 if there is none.
std::size_t append_gb18030(std::string_view text, const Gb18030& table, std::string& out) {
  const auto is_lead = [](unsigned byte) { return byte >= Gb18030::kFirstLead && byte < 0xFF; };
  const auto is_digit = [](unsigned byte) { return byte >= '0' && byte <= '9'; };
  const unsigned second = byte_at(text, 1);
  if (!is_lead(byte_at(text, 0))) return 0;
  const unsigned lead = byte_at(text, 0) - Gb18030::kFirstLead;
  if (is_digit(second) && is_lead(byte_at(text, 2)) && is_digit(byte_at(text, 3))) {
    const unsigned high = (lead * 10 + second - '0') * 126 + byte_at(text, 2) - Gb18030::kFirstLead;
    append_utf8(four_byte_character(high * 10 + byte_at(text, 3) - '0', table), out);
    return 4;
  }
  if (second < Gb18030::kFirstTrail || second == 0xFF) return 0;
  const std::size_t index = lead * Gb18030::kTrails + second - Gb18030::kFirstTrail;
  if (index >= table.pairs.size() || table.pairs[index] == 0) return 0;
  append_utf8(table.pairs[index], out);
  return 2;
}

// Two-byte UTF-8 is also GBK more often than not, so only longer sequences vouch for UTF-8.
bool reads_as_utf8(std::string_view word) {
  const std::size_t valid = valid_length(word);
  const bool has_long = std::ranges::any_of(
      word.substr(0, valid), [](char byte) { return static_cast<unsigned char>(byte) >= 0xE0; });
  return has_long && (valid == word.size() || valid >= 9);
}

void append_word(std::string_view word, const Gb18030& table, std::string& out) {
  const bool utf8 = reads_as_utf8(word);
  while (!word.empty()) {
    std::size_t length = utf8 || byte_at(word, 0) < 0x80 ? sequence_length(word) : 0;
    out.append(word.substr(0, length));
    // A stray byte must not swallow the capital that starts the next word, as in "\xFFError".
    const bool stray = byte_at(word, 1) >= 'A' && byte_at(word, 1) <= 'Z' && byte_at(word, 2) >= 'a' &&
                       byte_at(word, 2) <= 'z' && byte_at(word, 3) >= 'a' && byte_at(word, 3) <= 'z';
    if (length == 0 && !utf8 && !stray) length = append_gb18030(word, table, out);
    if (length == 0) append_utf8(kReplacement, out);
    word.remove_prefix(std::max<std::size_t>(length, 1));
  }
}

}  // namespace

void append_utf8(char32_t character, std::string& out) {
  const auto put = [&](char32_t byte) { out.push_back(static_cast<char>(byte)); };
  if (character < 0x80) return put(character);
  if (character < 0x800) {
    put(0xC0U | character >> 6U);
  } else {
    if (character < 0x10000) {
      put(0xE0U | character >> 12U);
    } else {
      put(0xF0U | character >> 18U);
      put(0x80U | (character >> 12U & 0x3FU));
    }
    put(0x80U | (character >> 6U & 0x3FU));
  }
  put(0x80U | (character & 0x3FU));
}

bool is_ascii(std::string_view text) {
  return !any_byte(text, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; });
}

std::size_t count_characters(std::string_view utf8) {
  if (is_ascii(utf8)) return utf8.size();
  return static_cast<std::size_t>(
      std::ranges::count_if(utf8, [](char byte) { return !continues_character(byte); }));
}

std::string_view clip_utf8(std::string_view utf8, std::size_t bytes) {
  while (bytes > 0 && bytes < utf8.size() && continues_character(utf8[bytes])) --bytes;
  return utf8.substr(0, bytes);
}

std::string to_utf8(std::string_view line, const Gb18030& table) {
  if (is_ascii(line) || valid_length(line) == line.size()) return std::string(line);
  std::string out;
  while (!line.empty()) {
    const std::size_t length = std::min(line.find(' '), line.size() - 1) + 1;
    append_word(line.substr(0, length), table, out);
    line.remove_prefix(length);
  }
  return out;
}

}  // namespace whycrash
