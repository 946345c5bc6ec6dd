#include <haarvest/io/opencv_trainers.ipp>
