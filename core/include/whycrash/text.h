// For what a host prints by itself: users' text has to stay text there too.
#pragma once

#include <string>
#include <string_view>

namespace whycrash {

// One line of valid UTF-8, without control characters, invisible characters or changes of direction.
[[nodiscard]] std::string printable_line(std::string_view text);
// What follows the last byte that is not valid UTF-8.
[[nodiscard]] std::string_view valid_utf8_tail(std::string_view bytes);
// At most `bytes` of the start, and no part of a character.
[[nodiscard]] std::string_view clip_utf8(std::string_view text, std::size_t bytes);
// The same, and "…" if anything is left out.
[[nodiscard]] std::string clip_with_ellipsis(std::string_view text, std::size_t bytes);

// One line. `Code spans` are kept, and any other word that could be markup, a link or a mention becomes one:
// backslashes would not stop GitHub's links and mentions, and would litter a chat that shows the source.
[[nodiscard]] std::string markdown_prose(std::string_view text);
// A code block whose fence is longer than any run of backticks in `text`, each line after `margin`.
[[nodiscard]] std::string markdown_block(std::string_view text, std::string_view margin = "");

}  // namespace whycrash
