#pragma once

// Stumps, trees and boosting on any type of sample, and the saving of their models. It knows no images.

#include <haarvest/learning/boosting.hpp>
#include <haarvest/learning/cart.hpp>
#include <haarvest/learning/early_stopping.hpp>
#include <haarvest/learning/stump.hpp>
#include <haarvest/model/any_of.hpp>
#include <haarvest/model/archive.hpp>
