#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "text/ascii.h"

namespace whycrash {

// Only ASCII letters change.
inline std::string lowered(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), ascii::to_lower);
  return result;
}

}  // namespace whycrash
