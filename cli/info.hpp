#pragma once

#include <string>

namespace cli {

struct InfoOptions {
    std::string path;
    std::string format = "text";
    bool check = false;
};

void runInfo(const InfoOptions& options);

}  // namespace cli
