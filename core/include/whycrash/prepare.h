// For a host that has time to spare before its first log, as the page has.
#pragma once

#include "whycrash/whycrash.h"

namespace whycrash {

// Loads now what would otherwise be loaded on first use, and what nearly every failure needs: the tables, the
// markers' expressions, and the rules that are tried on any error. It changes no report.
void prepare(const Knowledge& knowledge);

}  // namespace whycrash
