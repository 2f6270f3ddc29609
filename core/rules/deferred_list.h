// A list that may be made only when somebody first goes through it.
#pragma once

#include <functional>
#include <utility>
#include <vector>

namespace whycrash {

template <typename Item>
class DeferredList {
 public:
  DeferredList() = default;
  explicit DeferredList(std::vector<Item> items) : items_(std::move(items)) {}
  explicit DeferredList(std::function<std::vector<Item>()> make) : make_(std::move(make)) {}

  [[nodiscard]] auto begin() const { return items().begin(); }
  [[nodiscard]] auto end() const { return items().end(); }
  [[nodiscard]] const std::vector<Item>& items() const {
    if (make_) {
      items_ = make_();
      make_ = nullptr;
    }
    return items_;
  }

 private:
  mutable std::function<std::vector<Item>()> make_;
  mutable std::vector<Item> items_;
};

}  // namespace whycrash
