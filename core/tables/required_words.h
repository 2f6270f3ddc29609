// Rules an expression out by its plain words, for a small part of what compiling it would cost.
#pragma once

#include <string_view>

namespace whycrash {

// False only if the RE2 `expression` can match nowhere in `text`, whether it ignores case or not.
[[nodiscard]] bool holds_required_words(std::string_view text, std::string_view expression);

}  // namespace whycrash
