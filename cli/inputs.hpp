#pragma once

// The readers of io/training_data.hpp. They show their remarks on the console, and skip a few
// bad entries.

#include <filesystem>
#include <functional>
#include <haarvest/io/positives.hpp>
#include <initializer_list>
#include <vector>

#include "facts.hpp"

namespace cli {

/// Gives `options` the listeners that the readers below have.
haarvest::io::InputOptions withNotes(haarvest::io::InputOptions options);

haarvest::io::Positives readPositives(const std::vector<std::filesystem::path>& paths,
                                      const haarvest::io::InputOptions& options = {});

/// What `given` holds or, if it is empty, the validation splits of `positives`.
haarvest::io::Positives readValidation(const std::vector<std::filesystem::path>& given,
                                       const std::vector<std::filesystem::path>& positives,
                                       const haarvest::io::InputOptions& options);

haarvest::io::ImageFiles readBackgrounds(const std::vector<std::filesystem::path>& paths,
                                         const haarvest::io::InputOptions& options = {});

std::vector<haarvest::io::Scene> readScenes(const std::filesystem::path& path,
                                            const haarvest::io::InputOptions& options = {});

std::vector<std::filesystem::path> picturesNamedBy(const std::filesystem::path& path);

/// The pixels in each sample of a .vec file or a folder of them; 0 for other input, or if the files differ.
int samplePixelsOf(const std::filesystem::path& path);

/// What `haarvest info` says of anything but a model.
Facts datasetFacts(const std::filesystem::path& path, bool check);

/// Calls every reader, and then throws the problems of all as one `InputError`.
void readAll(std::initializer_list<std::function<void()>> readers);

/// The closing line of a command whose readers have skipped something.
void reportSkipped();

}  // namespace cli
