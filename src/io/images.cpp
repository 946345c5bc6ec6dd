#include <haarvest/io/frame_reader.ipp>
#include <haarvest/io/image_file.ipp>
