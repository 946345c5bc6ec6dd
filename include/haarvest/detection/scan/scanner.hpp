#pragma once

#include <cstdint>
#include <haarvest/detection/scan/layer_scan.hpp>
#include <haarvest/detection/scan/scan_program.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Finds the windows that a cascade accepts, for detection and for mining alike. It does not refer to the
/// model that it was built from, and copies share one compiled form. Const use is thread-safe.
class Scanner {
public:
    /// One thread's working memory. It may be used with any scanners.
    class Scratch {
        friend class Scanner;

        std::vector<std::uint8_t> pixels_;
        std::vector<std::pair<const void*, std::unique_ptr<AnyTiles>>> tiles_;  ///< by `AnyScan::tileType`
        WalkBuffers buffers_;
    };

    /// Throws `std::invalid_argument` if the model is unsound.
    template <ImageFeature F>
    explicit Scanner(const ImageCascade<F>& model) : program_(std::make_shared<const ScanProgram>(model)) {}

    explicit Scanner(std::shared_ptr<const ScanProgram> program) : program_(std::move(program)) {}

    [[nodiscard]] const ScanProgram& program() const { return *program_; }

    /// Appends the accepted windows of `resize(image, layer)` whose top-left corners lie in `corners`, at
    /// multiples of the step from its own. Their order is not specified, but depends on nothing else.
    /// Outside the layer, its edge pixels repeat. The planes and the step must suit `ScanProgram::needs`.
    void scan(PlanesView image, Size layer, Rect corners, const ScanOptions& options, Scratch& scratch,
              std::vector<Hit>& hits) const {
        if (corners.empty()) return;
        scratch.buffers_.reset(*program_);
        LayerScan{image, layer, *program_, options, scratch.pixels_, tilesOf(scratch), scratch.buffers_, hits}
            .scan(corners);
    }

    void scan(GrayView image, Size layer, Rect corners, const ScanOptions& options, Scratch& scratch,
              std::vector<Hit>& hits) const {
        scan(PlanesView{image}, layer, corners, options, scratch, hits);
    }

    void scan(GrayView image, Size layer, Rect corners, int step, Scratch& scratch,
              std::vector<Hit>& hits) const {
        scan(image, layer, corners, ScanOptions{.step = step}, scratch, hits);
    }

    /// Gives `scratch` all the memory that this scanner can ever ask of it.
    void reserve(Scratch& scratch) const {
        scratch.buffers_.reset(*program_);
        AnyTiles& tiles = tilesOf(scratch);
        const PixelNeeds needs = program_->needs;
        for (const int step : {needs.cell, (std::max)(needs.cell, 2)}) {
            const Size grid{TileView::maxGrid.width, detail::tileRows(program_->window, step)};
            program_->scan->prepare(detail::layOutTile(program_->window, grid, step, scratch.pixels_, needs),
                                    {}, tiles);
        }
        const GridPoint first;
        program_->scan->pack({&first, 1}, tiles);
    }

private:
    AnyTiles& tilesOf(Scratch& scratch) const {
        const void* const type = program_->scan->tileType();
        for (const auto& [known, tiles] : scratch.tiles_) {
            if (known == type) return *tiles;
        }
        return *scratch.tiles_.emplace_back(type, program_->scan->makeTiles()).second;
    }

    std::shared_ptr<const ScanProgram> program_;
};

}  // namespace haarvest::detail
