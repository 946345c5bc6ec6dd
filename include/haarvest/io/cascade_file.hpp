#pragma once

#include <filesystem>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/detail/alt_tree.hpp>
#include <haarvest/io/detail/files.hpp>
#include <haarvest/io/detail/model_checks.hpp>
#include <haarvest/io/detail/new_xml.hpp>
#include <haarvest/io/detail/old_xml.hpp>
#include <string>
#include <string_view>
#include <variant>

namespace haarvest::io {

struct LoadOptions {
    Size window{};
    bool restoreAltTree = true;
};

inline AnyCascade loadCascade(const std::filesystem::path& path, const LoadOptions& options = {}) {
    const std::string name = detail::textOf(path);
    const std::string bytes = detail::readFile(path, detail::maxModelBytes);
    const detail::StorageReader file(name, bytes);
    const detail::Element content = file.content();
    AnyCascade any = content.find("size") ? detail::readOldXml(name, content) : detail::readNewXml(content);
    std::visit([&](const auto& model) { detail::checkLoaded(name, model); }, any);
    auto* haar = std::get_if<ImageCascade<HaarFeature>>(&any);
    if (haar != nullptr && options.restoreAltTree && !detail::ourElement(content))
        detail::restoreAltTree(*haar);
    return any;
}

template <detail::BuiltInFeature F>
void saveCascade(const std::filesystem::path& path, const ImageCascade<F>& model) {
    const std::string fault = detail::faultOf(model);
    haarvest::detail::require(fault.empty(), "the model cannot be saved: ", fault);
    haarvest::detail::require(model.cascade.isChain(), "OpenCV's format cannot hold a tree of stages");
    detail::writeFileAtomically(path, detail::newXmlText(model));
}

inline void saveCascade(const std::filesystem::path& path, const AnyCascade& model) {
    std::visit([&](const auto& typed) { io::saveCascade(path, typed); }, model);
}

}  // namespace haarvest::io
