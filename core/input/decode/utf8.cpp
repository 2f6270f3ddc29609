#include "input/decode/utf8.h"

#include <algorithm>

#include "text/any_byte.h"
#include "text/utf8.h"

namespace whycrash {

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

std::string_view clip_utf8(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && bytes < text.size() && continues_character(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

std::string clip_with_ellipsis(std::string_view text, std::size_t bytes) {
  return std::string(clip_utf8(text, bytes)) + (text.size() > bytes ? "…" : "");
}

std::string mended_utf8(std::string_view bytes) {
  std::string text;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    const Character character = character_at(bytes, at);
    if (!character.valid) {
      append_utf8(kReplacement, text.append(bytes.substr(copied, at - copied)));
      copied = at + 1;
    }
    at += character.size;
  }
  text.append(bytes.substr(copied));
  return text;
}

}  // namespace whycrash
