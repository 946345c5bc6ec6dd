#include <haarvest/training/detail/patch_training.ipp>
#include <haarvest/training/train.ipp>
