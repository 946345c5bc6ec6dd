#pragma once

// Running a model of a built-in kind, or of your own features. Model and picture files are in
// <haarvest/io.hpp>.

#include <haarvest/detection/any_model.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/model/archive.hpp>
