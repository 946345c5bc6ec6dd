#pragma once

#include <haarvest/core/error.hpp>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::io {

/// Everything that is wrong with some input, so that one run shows all there is to fix. `what()` gives the
/// first problem and the number of others.
class InputError : public Error {
public:
    /// There must be at least one problem.
    explicit InputError(std::vector<std::string> problems)
        : Error(problems.size() == 1
                    ? problems[0]
                    : haarvest::detail::concat(problems.at(0), " (and ", problems.size() - 1, " more)")),
          problems_(std::make_shared<const std::vector<std::string>>(std::move(problems))) {}

    /// One line each, giving the file, the line, the cause and the remedy.
    [[nodiscard]] const std::vector<std::string>& problems() const { return *problems_; }

private:
    std::shared_ptr<const std::vector<std::string>> problems_;
};

}  // namespace haarvest::io
