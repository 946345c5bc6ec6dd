// Links only the component for model files.

#include <haarvest/io/model_file.hpp>
#include <variant>

int main() {
    haarvest::ImageCascade<haarvest::LbpFeature> model{.cascade = {}, .window = {24, 24}};
    model.cascade.add({.trees = {{.nodes = {{.feature = {{0, 0, 8, 8}}}}, .leaves = {-1, 1}}}});
    haarvest::io::saveModel("model.xml", model);
    return haarvest::io::loadModel("model.xml") == haarvest::AnyModel(model) ? 0 : 1;
}
