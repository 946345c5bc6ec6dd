#include <haarvest/io/cascade_file.ipp>
#include <haarvest/io/cascade_header.ipp>
#include <haarvest/io/checkpoint.ipp>
#include <haarvest/io/model_file.ipp>
#include <haarvest/io/model_summary.ipp>
