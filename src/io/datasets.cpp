#include <haarvest/io/coco_file.ipp>
#include <haarvest/io/dataset_summary.ipp>
#include <haarvest/io/training_data.ipp>
