#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::embedded::detail {

/// Owns the lists that tables point to, on the desktop. Copies share them.
class TableStore {
public:
    template <class T>
    [[nodiscard]] std::span<const T> keep(std::vector<T> list) {
        const auto kept = std::make_shared<const std::vector<T>>(std::move(list));
        lists_.push_back(kept);
        bytes_ += kept->size() * sizeof(T);
        return *kept;
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    std::vector<std::shared_ptr<const void>> lists_;
    std::size_t bytes_ = 0;
};

}  // namespace haarvest::embedded::detail
