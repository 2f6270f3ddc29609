// Stands in for RE2's util/logging.h, whose streams would bring all of the C++ library's locales into the
// download. The page has nowhere to log to.
#pragma once

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

#include "util/util.h"

#define UTIL_LOGGING_H_

struct Unheard {
  template <typename Value>
  const Unheard& operator<<(const Value& /*value*/) const {
    return *this;
  }
};

#define LOG(severity) \
  while (false) Unheard()
#define CHECK(condition) \
  while (!(condition)) std::abort(), Unheard()
#define CHECK_EQ(left, right) CHECK((left) == (right))
#define DCHECK(condition) static_cast<void>(0)
#define DCHECK_EQ(left, right) DCHECK(true)
#define DCHECK_NE(left, right) DCHECK(true)
#define DCHECK_LE(left, right) DCHECK(true)
#define DCHECK_GE(left, right) DCHECK(true)
