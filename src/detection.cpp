#include <haarvest/detection/detector.ipp>
