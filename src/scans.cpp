#include <haarvest/detection/scan/scan_program.hpp>

namespace haarvest::detail {

template ScanProgram::ScanProgram(const ImageCascade<HaarFeature>&);
template ScanProgram::ScanProgram(const ImageCascade<LbpFeature>&);
template ScanProgram::ScanProgram(const ImageCascade<HogFeature>&);
template ScanProgram::ScanProgram(const ImageCascade<ChannelFeature>&);

}  // namespace haarvest::detail
