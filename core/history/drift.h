// Two packages in one traceback whose releases lie too far apart to have been tried together.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "events/event.h"
#include "facts/facts.h"
#include "history/history.h"

namespace whycrash {

struct Drift {
  struct Side {
    const History* history = nullptr;
    std::string fact;        // That gives the user's version. Empty, like `month`, if that is unknown.
    std::string_view month;  // Of the user's possible releases, the one nearest to the other side.
    std::optional<std::size_t> partner;  // Its release that would go with the other side.
  };

  Side moved;  // The package that is called. It has a partner.
  Side kept;
};

// `named` is a module or a class that the message names. Its package counts as the innermost.
[[nodiscard]] std::optional<Drift> find_drift(const std::vector<Frame>& frames, std::string_view named,
                                              const Histories& histories, const Facts& facts);

}  // namespace whycrash
