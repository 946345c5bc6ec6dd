#pragma once

// The readers of io/training_data.hpp, compiled once, with their notes shown on the console.

#include <filesystem>
#include <functional>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/positives.hpp>
#include <initializer_list>
#include <vector>

namespace cli {

haarvest::io::Positives readPositives(const std::vector<std::filesystem::path>& paths,
                                      const haarvest::io::InputOptions& options = {});

haarvest::io::ImageFiles readBackgrounds(const std::vector<std::filesystem::path>& paths,
                                         const haarvest::io::InputOptions& options = {});

std::vector<haarvest::io::Scene> readScenes(const std::filesystem::path& path,
                                            const haarvest::io::InputOptions& options = {});

haarvest::io::detail::Dataset readDataset(const std::filesystem::path& path);

/// Calls every reader, and then throws the problems of all as one `InputError`.
void readAll(std::initializer_list<std::function<void()>> readers);

}  // namespace cli
