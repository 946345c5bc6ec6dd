#include <haarvest/io/samples.ipp>
#include <haarvest/io/synthetic_samples.ipp>
#include <haarvest/io/training_set.ipp>
