#pragma once

// The numbers of training on varied scenes, as colour features do. Sizes are roots of boxes' areas, in
// pixels. A spread is the standard deviation of a bell-shaped draw that ends at three of them.

#include <array>
#include <cstddef>

namespace haarvest {

/// How a picture is varied each time that it is learnt from.
struct SceneVariation {
    double unwarped = 0.45;  ///< the share that is not resampled, and so is as sharp as new pictures will be
    double leastZoom = 0.6;  ///< the others teach how smaller objects look
    double mostZoom = 1.1;
    double leastCrop = 0.7;  ///< of each side, which cuts objects at the border
    double turn = 0.09;      ///< spread in radians; a box fits a more turned object badly
    double stretch = 0.05;   ///< spread of the logarithm, as are the next three
    double gain = 0.15;
    double gamma = 0.15;
    double saturation = 0.15;
    double lift = 6;  ///< spread in grey levels, as is the next
    double cast = 2;
    double ownTint = 0.9;         ///< each sample's further tint, as a share of those spreads
    double pasted = 0.75;         ///< the share of pictures into which objects of others are pasted
    double beside = 0.6;          ///< the share of those objects that crowd one which was there
    double mostHidden = 0.45;     ///< of an object, by a pasted one
    double leastVisible = 0.4;    ///< an object with less inside the picture is neither object nor background
    double leastSize = 6.5;       ///< nor is a smaller one
    double backgrounds = 0.35;    ///< the most of the pictures that have no object
    int mostSide = 640;           ///< a larger picture gives a part
    std::size_t leastCount = 50;  ///< of the pictures in one pass, however large
    std::size_t mostCount = 400;
};

/// How far a sample lies from its object, as spreads.
struct Jitter {
    double shift = 0;    ///< in sides of the box
    double scale = 0;    ///< of the logarithm
    double stretch = 0;  ///< likewise
};

/// The soft cascade.
struct ProposalRecipe {
    double leastObject = 16;           ///< the size of the window's object; less shows too little
    double mostObject = 24;            ///< more costs time and finds no more
    double context = 0.25;             ///< around the object, in its size
    Jitter jitter{0.035, 0.08, 0.03};  ///< what the scan's steps and scales leave
    double overlap = 0.35;             ///< a window that overlaps every object less is a negative
    std::size_t positives = 3000;
    std::size_t negatives = 4000;
    double pixels = 12e6;  ///< of the varied pictures in one pass
    /// Each stage has as many trees as the windows that reach it can afford.
    std::array<int, 8> trees = {8, 12, 20, 32, 48, 64, 96, 96};
    int stages = 8;
    /// No stage is added once so few windows of a scene pass. The second look judges better than later stages
    /// would.
    double enoughPassing = 300;
    /// Thresholds are set by what passes, not by recall, which is far lower on new objects than on learnt
    /// ones.
    double firstPassing = 0.2;  ///< in the first two stages
    double passing = 0.4;
    double hitRate = 0.98;  ///< unless that loses more positives than this allows
    double easing = 1.5;    ///< or lies further below them than this many times their spread
    double shrinkage = 0.45;
    std::size_t candidates = 1500;
};

/// Trees that are grown in rounds, each on new samples.
struct RoundRecipe {
    int rounds = 0;
    int trees = 0;  ///< in each round
    int depth = 0;
    double shrinkage = 1;
    std::size_t samples = 0;  ///< that a round keeps, of those that it draws
    std::size_t candidates = 500;
    double minLeafWeight = 0.003;
};

struct LookRecipe {
    double object = 28;  ///< the size of the window's object; larger ones did no better
    double context = 0.35;
    double pixels = 20e6;  ///< of the varied pictures in one round

    RoundRecipe edges{4, 24, 4, 0.2, 8000};
    Jitter proposed{0.11, 0.16, 0};   ///< half of the edges' samples lie as proposals do
    Jitter fitted{0.06, 0.08, 0.07};  ///< and half as boxes that were fitted once
    double leastOverlap = 0.3;        ///< of a sample and the object that it is to fit
    double huber = 0.05;              ///< larger errors count less, as hidden edges cannot be learnt

    /// Few candidates and heavy leaves keep the trees from fitting single objects.
    RoundRecipe objects{9, 40, 5, 0.16, 10000, 150, 0.018};
    RoundRecipe classes{7, 24, 3, 0.3, 5000, 250, 0.008};
    std::size_t positives =
        6000;  ///< drawn for each round beside the real candidates, with half as many near misses
    std::size_t perPicture = 200;  ///< the most real candidates
    Jitter hit{0.05, 0.07, 0.06};
    Jitter miss{0.25, 0.35, 0.15};
    double missBelow =
        0.4;  ///< between these overlaps a sample is a positive by chance, so that better boxes score more
    double hitFrom = 0.65;
    double backgroundForClasses = 0.6;  ///< the share of the negatives that the classes' trees see
};

struct SceneRecipe {
    SceneVariation variation{};
    ProposalRecipe proposals{};
    LookRecipe look{};
    double passingAlone = 0.25;  ///< in each stage of a soft cascade that has no second look
    double leastSize = 8;        ///< that is searched, at twice the picture's size
    double sizeMargin = 2;       ///< objects this much smaller or larger than any learnt are searched for
    double sizeSpread = 0.25;    ///< of the logarithm, with which the learnt sizes are smoothed
    double rareSizes = 0.1;      ///< the least odds of a size
    double sizeWeight = 0.7;
    double classBalance = 0.75;  ///< an object is drawn as often as its class is rare, to this power
};

}  // namespace haarvest
