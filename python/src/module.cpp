#include <exception>
#include <haarvest/core/version.hpp>
#include <haarvest/io/input_error.hpp>
#include <stdexcept>

#include "binding.hpp"

namespace binding {
namespace {

void raise(const char* type, nb::handle argument) {
    const nb::object kind = nb::module_::import_("haarvest._errors").attr(type);
    PyErr_SetObject(kind.ptr(), kind(argument).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const haarvest::io::InputError& error) {
        binding::raise("InputError", binding::toTexts(error.problems()));
    } catch (const haarvest::Error& error) {
        binding::raise("Error", binding::toText(error.what()));
    } catch (const std::invalid_argument& error) {
        PyErr_SetObject(PyExc_ValueError, binding::toText(error.what()).ptr());
    }
}

}  // namespace
}  // namespace binding

NB_MODULE(_core, module) {
    // A model that a daemon thread holds at exit is no leak worth a message.
    nanobind::set_leak_warnings(false);
    nanobind::register_exception_translator(binding::translate);
    module.attr("version") = binding::toText(haarvest::version);
    binding::bindGrouping(module);
    binding::bindModels(module);
    binding::bindDetection(module);
    binding::bindEvaluation(module);
    binding::bindDatasets(module);
    binding::bindTraining(module);
}
