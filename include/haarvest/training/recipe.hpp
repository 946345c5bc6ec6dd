#pragma once

// Every number that `trainDetector` chooses by, with its reason. They were tuned on validation pictures, and
// may change from one release to the next.

#include <cstddef>
#include <haarvest/training/scenes/recipe.hpp>

namespace haarvest {

/// How far the variants of an object stray from it, either way.
struct Augmentation {
    double shift;             ///< as a share of the window's side
    double scale;             ///< as a share of its size
    double stretch;           ///< of one side, while the other shrinks
    double turn;              ///< in radians, for a square window
    double leastShift = 0.8;  ///< in pixels: a scan's nearest window is up to a pixel away
    double softness = 0.6;    ///< blur or sharpening, as lenses and distances differ
    double tone = 0.45;       ///< bend of the tone curve, as cameras differ
    double sideLight = 0.2;   ///< change of gain from the centre to an edge
    double grain = 0.25;      ///< the most noise, in the window's own deviations; most variants get little
};

struct WindowRecipe {
    double usualSide = 25;  ///< enough for the detail that rectangles can tell
    double leastSide = 12;  ///< below this, too few features differ
    /// The window is no larger than this quantile of the boxes' sizes, since nothing smaller is found.
    double smallShare = 0.1;
    /// In scenes it is also at most this share of the median box, so that the scan has scales on both sides
    /// of it.
    double shareOfUsual = 0.85;
    /// Where even those are large, it grows to this share of them, up to `mostSide`. The scan shrinks without
    /// smoothing, so a larger window is less noisy, and it meets fewer false alarms.
    double shareOfSmall = 0.5;
    double mostSide = 32;
    double mostAspect = 8;  ///< a longer window would pass the limit on its sides
    /// On each side, as a share of the shorter one, so that features see the outline. OpenCV reports the
    /// whole window, which must still overlap the object well.
    double margin = 0.125;
    /// An object with less than this share of the window's box cannot be hit at an overlap of a half.
    double leastArea = 0.5;
    /// Objects keep up to this many pixels for one of the window, so that variants alias as the scan does.
    double mostZoom = 12;
    double keptPixels = 64e6;  ///< but all together no more than this
};

struct StageSchedule {
    int stages = 30;      ///< seldom reached: the false-alarm target ends most trainings
    int stumpStages = 3;  ///< the first meet most windows, so they must be cheap
    int splits = 3;       ///< in later trees, which then see how two parts go together
    /// Stages have more trees than their rates demand, and spend them on recall: one that only just meets its
    /// targets loses the objects that it has not seen.
    int firstTrees = 12;
    int moreTrees = 6;   ///< for each further stage, which fewer windows reach
    int mostTrees = 60;  ///< more would fit the very samples, and cost most of the time
    /// With branches allowed, a stage may stop at this share of its trees, so that siblings can be cheaper.
    double branchingTrees = 0.25;
    double hitRate = 0.99;     ///< of the variants; an object has many windows, so it is lost far more rarely
    double falseAlarm = 0.35;  ///< a stronger stage lowers its threshold until this share passes
    double easing = 1.25;      ///< but not so far that a last stage passes what lies far below all objects
    /// A weaker stage gives up its worst variants to pass no more than this, but keeps `worstHitRate`.
    double worstFalseAlarm = 0.45;
    double worstHitRate = 0.85;
    double uselessFalseAlarm = 0.75;  ///< if it still passes this, more stages cannot help
    double shrinkage = 0.6;           ///< smaller steps carry over better to unseen objects
    double trimming = 0.98;           ///< the lightest samples cost time and change nothing
    std::size_t candidates = 1000;    ///< screened for a split; the climb from the best makes up for more
    /// The false-alarm target is this over the number of distinct objects, within the two limits: with few,
    /// each further stage loses more of those that are unlike them.
    double targetTimesObjects = 1e-2;
    double tightestTarget = 1.5e-6;
    double loosestTarget = 2e-5;
};

struct SampleRecipe {
    /// Of each class, times the root of the number of distinct objects: further variants of one teach little.
    double perRoot = 175;
    std::size_t least = 2000;            ///< fewer are learnt by heart
    std::size_t most = 9000;             ///< more cost time and gain nothing
    std::size_t probe = 200;             ///< negatives that give their pass rate to within a tenth
    std::size_t mostPixels = 8'000'000;  ///< of one class in a stage; time and memory go with them
    std::size_t leastOfLarge = 600;      ///< however large the window
    std::size_t fittedPerHeldOut = 3;    ///< enough to place a threshold at the hundredth part
    std::size_t wantedPerLeast = 40;     ///< with under this part of its negatives, a stage would overfit
    std::size_t fittedPerBranch = 8;     ///< a branch needs this part of the positives
    /// Each stage leaves out one fold of the sources in turn, so that its threshold is set on objects that it
    /// has not seen, and yet the cascade learns from all.
    int folds = 5;
    /// A window that overlaps every object by less is a negative: near misses are the best ones.
    double nearMiss = 0.35;
    double ignoredShare = 0.2;  ///< a window that lies more in an ignored box is none
};

/// The search for wrong boxes: a small stage for each fold scores the objects that it did not fit.
struct StrayRecipe {
    int trees = 24;                 ///< stumps, enough to tell objects from random windows
    std::size_t samples = 800;      ///< of each class
    std::size_t candidates = 1000;  ///< as in the stages
    std::size_t variants = 4;       ///< of each object, whose mean score counts
    /// A stray scores below this quantile of random windows, and this many deviations below the usual object.
    double backgroundShare = 0.9;
    double deviations = 3.5;
    double mostShare = 0.1;  ///< more than these are a kind of object, and no mistakes
};

struct CollageRecipe {
    double enoughPixels = 40e6;   ///< fewer backgrounds than this are eked out with collages
    double mostReuse = 30;        ///< rearranging the same pixels over and over teaches nothing new
    double nearMissShare = 0.05;  ///< of the backgrounds' area, for crops to have near misses
    double mostPixels = 50e6;     ///< of those; each must be drawn and scanned
    std::size_t crops = 1000;     ///< enough for those
};

/// What is kept from training, to measure the model on.
struct HoldOutRecipe {
    double share = 0.2;                   ///< less would make the report a matter of luck
    std::size_t enoughObjects = 300;      ///< they give a recall to within two points
    std::size_t enoughBackgrounds = 100;  ///< they show a false alarm in every tenth
    std::size_t leastSources = 5;         ///< with fewer, none can be spared
};

struct Recipe {
    /// Rises whenever the same data and options would give other stages, so that a checkpoint is not
    /// continued by another recipe.
    static constexpr int version = 2;

    /// A crop has nothing around it, and is moved only as far as the scan's steps and scales demand.
    Augmentation crops{.shift = 0.035, .scale = 0.04, .stretch = 0.03, .turn = 0.08};
    /// Boxes in scenes are drawn more loosely, around objects that vary more.
    Augmentation scenes{.shift = 0.05, .scale = 0.08, .stretch = 0.1, .turn = 0.3};
    WindowRecipe window{};
    StageSchedule schedule{};
    SampleRecipe samples{};
    StrayRecipe strays{};
    CollageRecipe collages{};
    HoldOutRecipe holdOut{};
    SceneRecipe channels{};  ///< for colour features
};

}  // namespace haarvest
